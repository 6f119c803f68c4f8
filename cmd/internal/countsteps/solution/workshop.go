package solution

import (
	"context"
	"fmt"
	"os"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/child/toolchain"
	"example.com/memarena/strategies/parse"
)

// A Workshop makes solutions ready.
type Workshop struct {
	*toolchain.Workshop
	Answers string // a file that no confined solution may read
}

// A Recipe makes a solution. If a source is at fault, its error is a *[toolchain.Error].
type Recipe func(context.Context) (Solution, error)

// Source reads a source file, and finds the tools of its language. Only a copy is
// built, so a confined one can read nothing that lies beside the file.
func (w *Workshop) Source(ctx context.Context, path string, confined bool) (Recipe, error) {
	s, err := openSource(path)
	if err != nil {
		return nil, err
	}
	tools, err := w.Tools(ctx, s.language, confined, w.Answers)
	return func(ctx context.Context) (Solution, error) {
		folder, err := os.MkdirTemp(w.Dir, "source-")
		if err != nil {
			return Solution{}, err
		}
		job := toolchain.Job{Dir: folder}
		if confined {
			job.Scratch = w.Dir
		}
		return s.build(ctx, tools, job)
	}, err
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
	if _, err := w.Tools(ctx, nil, true, w.Answers); err != nil {
		return child.Program{}, err
	}
	empty, err := os.MkdirTemp(w.Dir, "command-") // The folder in which it runs may hold the answers.
	if err != nil {
		return child.Program{}, err
	}
	return toolchain.Confine(ctx, words, "", empty, w.Dir)
}
