package bot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/strategies/game"
)

// An opening is a process on its way to its first "ready". It goes on in the
// background, so that all the bots of a run are waited for together.
type opening struct {
	message []byte // that announces its first game
	cancel  context.CancelFunc
	done    chan struct{}

	session *session // nil if no process started
	began   time.Time
	err     error
}

// Announce starts the process, and tells it of the game that Play will be given next.
func (b *bot) Announce(board *game.Board) {
	if b.session == nil && b.opening == nil {
		b.opening = b.open(board.Context(), appendGame(nil, board), board.Memory() > 0)
	}
}

// awaitOpening gets a process that is ready for the game of b.message.
func (b *bot) awaitOpening(ctx context.Context, bounded bool) error {
	if b.opening == nil || !bytes.Equal(b.opening.message, b.message) {
		_ = b.Close() // What it reports belongs to the last game's fault.
		b.opening = b.open(ctx, bytes.Clone(b.message), bounded)
	}
	o := b.opening
	b.opening = nil
	defer o.cancel()
	defer context.AfterFunc(ctx, o.cancel)()
	<-o.done
	b.session = o.session
	if b.session != nil {
		b.session.watch(ctx)
	}
	if o.err == nil {
		b.host.Starts.await(ctx, o.began.Add(settleLimit))
	}
	return o.err
}

func (b *bot) open(ctx context.Context, message []byte, bounded bool) *opening {
	ctx, cancel := context.WithCancel(ctx)
	o := &opening{message: message, cancel: cancel, done: make(chan struct{})}
	b.host.Starts.add(1)
	go func() {
		defer close(o.done)
		defer b.host.Starts.add(-1)
		program, err := b.source.Program(ctx)
		if err != nil {
			o.err = b.blame(ctx, err)
			return
		}
		leave := b.host.Starts.admit(ctx)
		defer leave()
		o.session, o.err = b.start(ctx, program)
		if o.err != nil {
			return
		}
		o.began = time.Now()
		hinting := time.AfterFunc(hintAfter, b.hint)
		defer hinting.Stop()
		o.session.watch(ctx)
		o.session.allow(b.startLimit)
		o.err = o.session.greet(message, bounded)
		o.session.deadline.Stop()
		o.session.process.Rest()
	}()
	return o
}

func (o *opening) abandon() {
	o.cancel()
	<-o.done
	if o.session != nil {
		o.session.end()
	}
}

func (b *bot) start(ctx context.Context, program child.Program) (*session, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	process, err := program.Start(b.host.Stderr)
	flaw, ok := errors.AsType[*child.FileError](err)
	if ok {
		return nil, &game.Fault{Kind: game.FaultCrash, Message: "could not start: " + flaw.Error()}
	}
	if err != nil {
		return nil, b.blame(ctx, fmt.Errorf("cannot start another bot: %w; try fewer workers", err))
	}
	return newSession(process), nil
}

// blame stops the run for an error that is not the bot's.
func (b *bot) blame(ctx context.Context, err error) error {
	_, isFault := errors.AsType[*game.Fault](err)
	if !isFault && ctx.Err() == nil {
		b.host.Abort(err)
	}
	return err
}
