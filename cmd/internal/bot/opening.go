package bot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/strategies/game"
)

// Starts is the semaphore of the bots that are starting, which bounds the memory that they need at once.
type Starts struct {
	places *semaphore.Weighted
	all    int64
}

// NewStarts returns the Starts of a run in which so many workers each start every bot.
func NewStarts(workers int) *Starts {
	const perCore = 6 // A start is mostly waiting.
	all := int64(perCore * max(workers, runtime.GOMAXPROCS(0)))
	return &Starts{semaphore.NewWeighted(all), all}
}

// An opening is a process on its way to its first "ready". It goes on in the
// background, so that all the bots of a run are waited for together.
type opening struct {
	message []byte // that announces its first game
	cancel  context.CancelFunc
	done    chan struct{}

	session *session // nil if no process started
	err     error
}

// Announce starts the process, and tells it of the game that Play will be given next.
func (b *bot) Announce(ctx context.Context, referee *game.Referee) {
	if b.session != nil || b.opening != nil || !b.willPlay(referee) {
		return
	}
	_, _ = referee.Play(ctx, func(board *game.Board) error { // It is no game, so it has no outcome.
		b.opening = b.open(ctx, appendGame(nil, board), board.Memory() > 0)
		return nil
	})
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
	// Only Linux's clock is fair under load, so a first game waits for the starts that are under way.
	starts := b.host.Starts
	if o.err == nil && starts.places.Acquire(ctx, starts.all) == nil {
		starts.places.Release(starts.all)
	}
	return o.err
}

func (b *bot) open(ctx context.Context, message []byte, bounded bool) *opening {
	ctx, cancel := context.WithCancel(ctx)
	o := &opening{message: message, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(o.done)
		o.session, o.err = b.start(ctx, message, bounded)
	}()
	return o
}

// start returns a session if a process started, even if it did not get ready.
func (b *bot) start(ctx context.Context, message []byte, bounded bool) (*session, error) {
	program, err := b.source.Program(ctx)
	if err == nil {
		err = b.host.Starts.places.Acquire(ctx, 1)
	}
	if err != nil {
		return nil, b.blame(ctx, err)
	}
	defer b.host.Starts.places.Release(1)

	process, err := program.Start(b.host.Stderr)
	flaw, ok := errors.AsType[*child.FileError](err)
	if ok {
		return nil, &game.Fault{Kind: game.FaultCrash, Message: "could not start: " + flaw.Error()}
	}
	if errors.Is(err, fs.ErrPermission) {
		return nil, b.blame(ctx, err)
	}
	if err != nil {
		return nil, b.blame(ctx, fmt.Errorf("cannot start another bot: %w; try fewer workers", err))
	}
	defer process.Rest()
	hinting := time.AfterFunc(hintAfter, b.hint)
	defer hinting.Stop()
	s := newSession(process, b.spec.Sandbox)
	s.watch(ctx)
	s.allow(b.startLimit)
	defer s.deadline.Stop()
	return s, s.greet(message, bounded)
}

// blame stops the run for an error that is not the bot's.
func (b *bot) blame(ctx context.Context, err error) error {
	_, isFault := errors.AsType[*game.Fault](err)
	if !isFault && ctx.Err() == nil {
		b.host.Abort(err)
	}
	return err
}
