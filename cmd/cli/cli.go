// Package cli is the whole memarena tool, for a program that adds its own
// strategies. Call [Main] from your main function.
package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.com/memarena/cmd/internal/command"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/strategies"
)

// How a command stops. A signal or a closed pipe cancels the context. Each layer
// then waits a while for the one inside it, and goes on without it:
//
//  1. The arena gives its workers 350 ms (stopGrace), and then OnGame 50 ms
//     (salvageTime) to hear of the games that they had finished.
//  2. A per-game pipe has the same 400 ms to take those rows (pipeGrace, in
//     checkpoint). The save that follows is never cut short, nor is one under way.
//  3. Execute waits a minute for a run, which has to save and show its result,
//     and half a second for any other command (windDown).
//  4. From one second after the first signal, another exits at once (exitOnAnother).
//
// Whichever way it ends, drafts are removed, so a checkpoint or a report is the old one or the new.

// Main runs the command line, with the extra families added to the catalog and
// to the default roster, and exits.
func Main(extra ...strategies.Family) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { exitOnAnother(signals) })
	streams := command.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	status := command.Execute(untilPipeCloses(ctx), os.Args, streams, extra)
	files.DiscardDrafts()
	stop()
	os.Exit(status)
}

// untilPipeCloses makes a write to a closed stdout or stderr an interrupt, where
// it would end the process with no clean-up. The write may be a strategy's own.
func untilPipeCloses(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancelCause(ctx)
	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	go func() {
		for range broken { // A bot that has ended causes one too.
			if files.IsClosedPipe(os.Stdout) || files.IsClosedPipe(os.Stderr) {
				cancel(syscall.EPIPE)
			}
		}
	}()
	return ctx
}

// exitOnAnother lets a further signal end a slow save. Not at once, since some senders signal twice.
func exitOnAnother(signals []os.Signal) {
	time.Sleep(time.Second)
	another := make(chan os.Signal, 1)
	signal.Notify(another, signals...)
	<-another
	files.DiscardDrafts()
	os.Exit(command.ExitInterrupted)
}
