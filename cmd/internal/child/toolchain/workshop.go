package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"example.com/memarena/cmd/internal/child/sandbox"
)

// A Workshop is a temporary folder to build in, and the tools that have been found.
// What it builds is all confined, or none is. It is for one goroutine at a time.
type Workshop struct {
	Dir      string
	tools    map[*Language]*Tools // They are slow to find.
	canStart func() error         // reports what the sandbox lacks here
}

// NewWorkshop returns a workshop, which the caller must close.
func NewWorkshop() (*Workshop, error) {
	dir, err := os.MkdirTemp("", "memarena-")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("programs need a temporary folder: %w", err)
	}
	return &Workshop{dir, map[*Language]*Tools{}, sync.OnceValue(sandbox.Check)}, nil
}

// Close removes all that was built or written.
func (w *Workshop) Close() error { return sandbox.Remove(w.Dir) }

// Tools finds those of a language, or returns a *[MissingError]. With no language it returns
// none. For a confined program, it sees that the sandbox works and hides the private paths.
func (w *Workshop) Tools(ctx context.Context, language *Language, confined bool, private ...string) (*Tools, error) {
	if confined && w.canStart() != nil {
		return nil, refused(w.canStart())
	}
	if language != nil && w.tools[language] == nil {
		tools, err := Find(ctx, language)
		if err == nil && confined {
			err = tools.tryConfined(ctx, w.Dir)
		}
		if err != nil {
			return nil, err
		}
		w.tools[language] = tools
	}
	var policy sandbox.Policy
	if language != nil {
		policy = w.tools[language].policy(w.Dir)
	}
	for _, path := range append(private, w.Dir) {
		if open := policy.Exposing(path); confined && open != "" {
			return nil, refused(fmt.Errorf("%s is inside %s, which every confined program may read", path, open))
		}
	}
	return w.tools[language], nil
}

func refused(cause error) error {
	return fmt.Errorf("it cannot be confined here: %w; --sandbox=false runs it unconfined, with all your rights", cause)
}
