// Package command is memarena's command line, with a file for each command. A
// command is a function of its arguments and three streams.
package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/parse"
)

const (
	exitFailed   = 1 // a fault, or a failed check
	exitBadInput = 2 // bad settings, or I/O
)

// ExitInterrupted is the exit status after an interrupt.
const ExitInterrupted = 130

// errFailed ends a command that has already shown what failed.
var errFailed = errors.New("failed")

// Streams are a command's stdin, stdout and stderr.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

type app struct {
	Streams
	invokedAs string
	extra     []strategies.Family
	stdout    *checkedWriter          // Out, for commands that leave a failed write to Execute
	abort     context.CancelCauseFunc // ends the command with an error, from any goroutine
	saving    atomic.Bool             // the command has work to save, and must be waited for

	exitMu sync.Mutex
	onExit []func()
}

// Execute runs a command line, the program's name first, and returns the exit status.
func Execute(ctx context.Context, args []string, streams Streams, extra []strategies.Family) int {
	a := &app{Streams: streams, invokedAs: args[0], extra: extra, stdout: &checkedWriter{to: streams.Out}}
	defer a.runAtExit()
	root := a.root()
	root.SetArgs(args[1:])
	if err := checkSlips(root, args[1:]); err != nil {
		a.note(err.Error())
		return exitBadInput
	}
	running, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	a.abort = abort
	done := make(chan error, 1)
	go func() {
		// This stands only if the goroutine is ended under our feet.
		err := errors.New("a strategy called runtime.Goexit")
		defer func() { done <- a.outcome(err) }()
		err = root.ExecuteContext(running)
		if ctx.Err() == nil && running.Err() != nil {
			err = context.Cause(running)
		}
	}()

	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		err = cmp.Or(a.windDown(done), ctx.Err())
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFailed):
		return exitFailed
	case errors.Is(err, context.Canceled), a.readerLeft(err):
		return a.stopped(ctx)
	}
	a.note(err.Error())
	return exitBadInput
}

// atExit has Execute tidy up before it returns, however the command ends.
func (a *app) atExit(tidy func()) {
	a.exitMu.Lock()
	defer a.exitMu.Unlock()
	a.onExit = append(a.onExit, tidy)
}

func (a *app) runAtExit() {
	a.exitMu.Lock()
	defer a.exitMu.Unlock()
	for _, tidy := range slices.Backward(a.onExit) {
		tidy()
	}
}

// windDown waits for an interrupted command, but not for one that is stuck in a
// strategy or on its input.
func (a *app) windDown(done <-chan error) error {
	patience := 500 * time.Millisecond
	if a.saving.Load() {
		patience = time.Minute
	}
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return context.Canceled
	}
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "memarena",
		Short: "Compare strategies for solitaire Memory",
		Long: `memarena compares strategies for solitaire Memory (Concentration). Cards lie face down in pairs.
A turn flips two of them, and takes them off the board if they match. Every strategy plays the same
deals, and the result says which clears the board in fewer turns, and how sure that is.

Exit status:
  0    success
  1    a player had a fault, such as a crash or an illegal flip, or a check failed
  2    bad settings, or a file that could not be read or written
  130  interrupted
  141  stdout or stderr was a closed pipe`,
		Example: `  memarena run                         compare some built-in strategies
  memarena replay --pairs 7 --seed 1   watch one game
  memarena help settings > run.toml    start a file of settings
  memarena run -c run.toml             take the settings from it`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.NoArgs,
		RunE:          func(root *cobra.Command, _ []string) error { return root.Help() },
	}
	root.SetIn(a.In)
	root.SetOut(a.stdout)
	root.SetErr(a.Err)
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(settingsTopic())
	addGroup(root, "Main commands:",
		a.runCommand(), a.replayCommand(), a.reportCommand(), a.checkCommand(), a.strategiesCommand())
	const others = "Other commands:"
	addGroup(root, others, a.submitCommand(), a.theoryCommand(), a.countCommand(), a.numberGameCommand())
	root.SetCompletionCommandGroupID(others)
	root.SetHelpCommandGroupID(others)
	root.InitDefaultCompletionCmd() // Cobra would add these two only after checkSlips.
	root.InitDefaultHelpCmd()
	for _, command := range root.Commands() {
		command.Flags().SortFlags = false
		a.addCompletions(command)
	}
	return root
}

// The help lists commands in the order in which they are added. Cobra has only this one switch for that.
func init() { cobra.EnableCommandSorting = false }

func addGroup(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, command := range commands {
		command.GroupID = heading
		root.AddCommand(command)
	}
}

func explainFlag(command *cobra.Command, err error) error {
	missing, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if short := missing.GetSpecifiedShortnames(); short != "" {
		return unknownFlag(command, "-"+short)
	}
	return unknownFlag(command, "--"+missing.GetSpecifiedName())
}

func unknownFlag(command *cobra.Command, word string) error {
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, "--"+flag.Name)
		}
	})
	return unknown("flag", word, names)
}

// unknown is the error for a word that is none of the names, with the nearest.
func unknown(what, word string, names []string) error {
	name, err := parse.Choice(what, word, names...)
	if err == nil {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, word, name)
	}
	return err
}

// version is that of the module, whether it is the program or a dependency of it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		modules := append(slices.Clone(info.Deps), &info.Main)
		for _, module := range modules {
			if reflect.TypeFor[app]().PkgPath() == module.Path+"/cmd/internal/command" && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}

// note writes one line to stderr.
func (a *app) note(line string) {
	fmt.Fprintln(a.Err, "memarena:", display.Line(line))
}

// quote writes a stack or a program's stderr, indented, to stderr.
func (a *app) quote(text string) {
	if text != "" {
		fmt.Fprintln(a.Err, "    "+strings.ReplaceAll(display.Lines(text), "\n", "\n    "))
	}
}

// A checkedWriter keeps the first error of its writes.
type checkedWriter struct {
	to  io.Writer
	err error
}

func (w *checkedWriter) Write(data []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.to.Write(data)
	}
	return n, w.err
}
