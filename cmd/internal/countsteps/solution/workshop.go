package solution

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/child/sandbox"
	"example.com/memarena/cmd/internal/child/toolchain"
	"example.com/memarena/strategies/parse"
)

// A Workshop makes solutions ready, in a temporary folder that [Workshop.Close] removes.
type Workshop struct {
	dir     string
	private []string                                 // files and folders that no confined solution may read
	tools   map[*toolchain.Language]*toolchain.Tools // They are slow to find.
}

// A Recipe makes a solution. If a source is at fault, its error is a *[toolchain.Error].
type Recipe func(context.Context) (Solution, error)

// NewWorkshop returns a workshop that keeps some files, such as one of answers, from confined solutions.
func NewWorkshop(private ...string) (*Workshop, error) {
	dir, err := os.MkdirTemp("", "memarena-check-")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("solutions need a temporary folder: %w", err)
	}
	return &Workshop{dir: dir, private: append([]string{dir}, private...), tools: map[*toolchain.Language]*toolchain.Tools{}}, nil
}

// Close removes all that was built or written.
func (w *Workshop) Close() error { return sandbox.Remove(w.dir) }

// Source reads a source file, and finds the tools of its language. A workshop's
// sources are all confined, or none is. Only a copy is built, so a confined one
// can read nothing that lies beside the file.
func (w *Workshop) Source(ctx context.Context, path string, confined bool) (Recipe, error) {
	s, err := openSource(path)
	if err != nil {
		return nil, err
	}
	if w.tools[s.language] == nil {
		w.tools[s.language], err = w.findTools(ctx, s.language, confined)
	}
	return func(ctx context.Context) (Solution, error) {
		folder, err := os.MkdirTemp(w.dir, "source-")
		if err != nil {
			return Solution{}, err
		}
		job := toolchain.Job{Dir: folder}
		if confined {
			job.Scratch = w.dir
		}
		return s.build(ctx, w.tools[s.language], job)
	}, err
}

func (w *Workshop) findTools(ctx context.Context, language *toolchain.Language, confined bool) (*toolchain.Tools, error) {
	tools, err := toolchain.Find(ctx, language)
	if err != nil || !confined {
		return tools, err
	}
	err = w.canConfine(tools.Policy(w.dir))
	if err != nil {
		return nil, err
	}
	return tools, tools.TryConfined(ctx, w.dir)
}

func (w *Workshop) canConfine(policy sandbox.Policy) error {
	err := sandbox.Check()
	if err != nil {
		return fmt.Errorf("it cannot be confined here: %w; --sandbox=false runs it unconfined, with all your rights", err)
	}
	for _, path := range w.private {
		open := policy.Exposing(path)
		if open != "" {
			return fmt.Errorf("it could read %s, since the sandbox leaves %s open; move that, or give --sandbox=false",
				path, open)
		}
	}
	return nil
}

// Command finds a command. A confined one may read only what its words name.
func (w *Workshop) Command(ctx context.Context, command string, confined bool) (Recipe, error) {
	words, err := parse.Command("the command", command)
	if err != nil {
		return nil, err
	}
	program, err := child.Find(words, "")
	if err != nil && len(words) == 1 && toolchain.LanguageOf(words[0]) != nil {
		return nil, fmt.Errorf("%w; a class MemoryGame goes with --source", err)
	}
	if err == nil && confined {
		program, err = w.confine(ctx, words)
	}
	return func(context.Context) (Solution, error) { return Solution{program: program}, nil }, err
}

func (w *Workshop) confine(ctx context.Context, words []string) (child.Program, error) {
	err := w.canConfine(sandbox.Policy{})
	if err != nil {
		return child.Program{}, err
	}
	empty, err := os.MkdirTemp(w.dir, "command-") // The folder in which it runs may hold the answers.
	if err != nil {
		return child.Program{}, err
	}
	return toolchain.Confine(ctx, words, "", empty, w.dir)
}
