package command

import (
	"cmp"
	"context"
	"errors"
	"syscall"

	"example.com/memarena/cmd/internal/files"
)

// exitClosedPipe is what a shell shows for a program that SIGPIPE has ended.
const exitClosedPipe = 141

// readerLeft reports whether an error only says that nobody reads stdout or stderr any more, as after head.
func (a *app) readerLeft(err error) bool {
	return errors.Is(err, syscall.EPIPE) && (files.IsClosedPipe(a.Out) || files.IsClosedPipe(a.Err))
}

// outcome returns a failed write to stdout in place of a command's own error. But a
// closed pipe is passed over in silence, so it must not hide that a file was not written.
func (a *app) outcome(err error) error {
	if a.readerLeft(a.stdout.err) && err != nil && !errors.Is(err, errFailed) {
		return err
	}
	return cmp.Or(a.stdout.err, err)
}

// stopped returns the exit status of a command that a signal or a closed pipe has cut short.
func (a *app) stopped(ctx context.Context) int {
	if ctx.Err() == nil || a.readerLeft(context.Cause(ctx)) {
		return exitClosedPipe
	}
	a.note("interrupted")
	return ExitInterrupted
}
