package class

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/child/sandbox"
	"example.com/memarena/cmd/internal/child/toolchain"
	"example.com/memarena/strategies/game"
)

// A Workshop makes programs ready, in a temporary folder that [Workshop.Close] removes.
//
// Nothing is built until a game needs it, so a refused or finished run builds
// nothing. Then all the entries are built together, and no game starts before
// the last is done: a compiler would take the processors from it.
type Workshop struct {
	*toolchain.Workshop
	note   func(string)
	ctx    context.Context
	cancel context.CancelFunc

	mu   sync.Mutex
	jobs []*job // of the entries that play

	begin sync.Once
	built chan struct{}
}

// A job is the build of one entry.
type job struct {
	Entry
	confined bool
	tools    *toolchain.Tools // nil for an executable
	program  child.Program
	err      error
}

// NewWorkshop returns a workshop that tells the user things through note.
func NewWorkshop(note func(string)) (*Workshop, error) {
	shop, err := toolchain.NewWorkshop()
	if err != nil {
		return nil, err
	}
	w := &Workshop{Workshop: shop, note: note, built: make(chan struct{})}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	return w, nil
}

// Close stops any build, and removes all that was built or written.
func (w *Workshop) Close() error {
	w.cancel()
	w.begin.Do(func() { close(w.built) })
	<-w.built
	return w.Workshop.Close()
}

// Command returns the source of a bot that has a command, and is to be confined.
func (w *Workshop) Command(spec arena.Bot) bot.Source {
	program := sync.OnceValues(func() (child.Program, error) {
		if _, err := w.Tools(w.ctx, nil, true); err != nil {
			return child.Program{}, err
		}
		return toolchain.Confine(w.ctx, spec.Command, spec.Dir, spec.Dir, w.Dir)
	})
	return bot.Source{
		Check: func() error {
			_, err := program()
			return err
		},
		Program: func(context.Context) (child.Program, error) { return program() },
	}
}

// Entry returns the source of an entry. It is built only if its Check is called before the first game.
func (w *Workshop) Entry(entry Entry, confined bool) bot.Source {
	j := &job{Entry: entry, confined: confined}
	return bot.Source{
		Check: sync.OnceValue(func() error { return w.accept(j) }),
		Program: func(ctx context.Context) (child.Program, error) {
			w.begin.Do(func() { go w.buildAll() })
			select {
			case <-w.built:
				return j.program, j.err
			case <-ctx.Done():
				return child.Program{}, ctx.Err()
			}
		},
	}
}

// accept finds what this machine lacks for a job, or else puts it on the list.
func (w *Workshop) accept(j *job) (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var language *toolchain.Language
	if j.flaw == "" {
		language = toolchain.LanguageOf(j.Source)
	}
	j.tools, err = w.Tools(w.ctx, language, j.confined, j.Dir)
	_, missing := errors.AsType[*toolchain.MissingError](err)
	if missing {
		return fmt.Errorf("%w; install it, or leave out %s", err, j.Dir)
	}
	if err != nil {
		return err
	}
	w.jobs = append(w.jobs, j)
	return nil
}

func (w *Workshop) buildAll() {
	defer close(w.built)
	w.mu.Lock()
	jobs := w.jobs
	w.mu.Unlock()
	waiting := time.AfterFunc(5*time.Second, func() {
		w.note("still building, with " + display.Count(len(jobs), "hand-in") + " in all")
	})
	defer waiting.Stop()

	var building errgroup.Group
	building.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		building.Go(func() error {
			j.program, j.err = w.build(j)
			// Or a set of strings has another order in each process.
			j.program = j.program.WithEnv("PYTHONHASHSEED=0")
			return nil
		})
	}
	_ = building.Wait() // Each job keeps its own error.
}

// build returns a *game.Fault if the entry is to blame.
func (w *Workshop) build(j *job) (child.Program, error) {
	if j.flaw != "" {
		return child.Program{}, &game.Fault{Kind: game.FaultBuild, Message: j.flaw}
	}
	if w.ctx.Err() != nil {
		return child.Program{}, w.ctx.Err()
	}
	source := filepath.FromSlash(j.Source)
	if j.tools == nil {
		return w.executable(j, filepath.Join(j.folder, source))
	}
	out, err := os.MkdirTemp(w.Dir, "built-")
	if err != nil {
		return child.Program{}, err
	}
	order := toolchain.Job{Dir: j.folder, Source: source, Others: j.others, Out: out}
	if j.confined {
		order.Scratch = w.Dir
	}
	program, err := j.tools.Build(w.ctx, order)
	failure, ok := errors.AsType[*toolchain.Error](err)
	if ok {
		_ = sandbox.Remove(out) // This frees its room for the others. Close tries again.
		log := fmt.Sprintf("%.4000s", failure.Output)
		message := j.Source + " " + failure.Reason
		return program, &game.Fault{Kind: game.FaultBuild, Message: message, Detail: log, Log: log}
	}
	return program, err
}

func (w *Workshop) executable(j *job, path string) (program child.Program, err error) {
	command := []string{"./" + filepath.Base(path)}
	if j.confined {
		program, err = toolchain.Confine(w.ctx, command, filepath.Dir(path), j.folder, w.Dir)
	} else {
		program, err = child.Find(command, filepath.Dir(path))
	}
	if err != nil && !errors.Is(err, os.ErrPermission) {
		return program, &game.Fault{Kind: game.FaultBuild, Message: err.Error()}
	}
	return program, err
}
