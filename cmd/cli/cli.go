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
	"example.com/memarena/strategies"
)

// Main runs the command line, with the extra families added to the catalog and
// to the default roster, and exits.
func Main(extra ...strategies.Family) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// If saving is slow, a further signal kills. Not at once, since some senders signal twice.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	status := command.Execute(ctx, os.Args, command.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, extra)
	stop()
	os.Exit(status)
}
