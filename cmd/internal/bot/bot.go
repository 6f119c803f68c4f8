// Package bot makes a strategy of any program that speaks the line protocol of
// docs/bots.md on its stdin and stdout.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/gamelog"
	"example.com/memarena/cmd/internal/shell"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A shutdown goes in one order, and each wait ends as soon as it can:
//
//  1. A bot that is between games has its stdin closed, and exitLimit to end. So has one that closed its
//     stdout, so that its fault can give its exit status. A cancelled run skips this.
//  2. [child.Process.Kill] kills its group, and waits for it to end and for the last of its stderr.
//  3. A bot that ended on SIGTERM waits signalLimit before it is blamed, in case the run is being stopped too.
//  4. Its scratch folder is removed in the background, and what is left of it when its workshop closes.
//
// After an interrupt the arena and the command wait less long than these. That loses nothing, since the
// cancellation itself kills every group.
const (
	exitLimit   = time.Second
	signalLimit = 2 * time.Second
)

const (
	startLimit = 30 * time.Second // until a process's first "ready"
	hintAfter  = 5 * time.Second
)

// A Host is what bots need from the command that runs them.
type Host struct {
	Stderr io.Writer       // gets all of theirs, unless it is nil
	Note   func(string)    // tells the user something
	Abort  func(error)     // cancels the run, for a failure that is the machine's and no bot's
	Starts *Starts         // shared by the bots of a run; it may be nil
	Log    *gamelog.Keeper // it may be nil
}

// A Source is where a bot's program comes from. Its functions may be called from many goroutines.
type Source struct {
	// Check finds, before any game, what this machine lacks.
	Check func() error
	// Program may take long. If its error is a *[game.Fault], that is the bot's.
	Program func(context.Context) (child.Program, error)
}

// Command returns the source of a bot that has a command, and runs unconfined.
func Command(spec arena.Bot) Source {
	program, err := child.Find(spec.Command, spec.Dir)
	return Source{
		Check:   func() error { return err },
		Program: func(context.Context) (child.Program, error) { return program, nil },
	}
}

// Family returns the family whose one member is a bot. Making an instance
// only checks its source; the process starts with the first game.
func Family(spec arena.Bot, source Source, host Host) strategies.Family {
	host.Starts = cmp.Or(host.Starts, NewStarts(1))
	hint := sync.OnceFunc(func() {
		const hint = `still waiting, for up to %v, for %s to say "ready"; does it flush stdout?`
		host.Note(fmt.Sprintf(hint, startLimit, spec.Name))
	})
	return strategies.Family{
		Name:    spec.Name,
		Summary: "a bot: " + shell.Command(spec.Command...),
		New: func(strategies.Params) (strategies.Strategy, error) {
			b := &bot{spec: spec, source: source, startLimit: startLimit, host: host, hint: hint}
			if host.Log != nil {
				b.moves = new(gamelog.Moves)
			}
			return b, source.Check()
		},
	}
}

// A bot is one instance, which has at most one process at a time.
type bot struct {
	spec       arena.Bot
	source     Source
	startLimit time.Duration
	host       Host
	hint       func() // for a slow start

	opening *opening // a process that has been asked for, and has not played
	session *session // nil before the first game
	message []byte
	moves   *gamelog.Moves // of the game in progress; nil without a log
}

func (b *bot) Play(board *game.Board) error {
	err := b.play(board)
	if err == nil {
		b.session.process.Rest()
		return nil
	}
	if fault, isFault := errors.AsType[*game.Fault](err); isFault && fault.Kind.MayPass() {
		fault.Message += b.advice()
	}
	if b.session == nil || !b.spec.Entry && !b.spec.Sandbox {
		return err
	}
	b.session.process.Kill()
	trouble := b.session.process.Trouble()
	excess, isExcess := errors.AsType[*child.LimitError](trouble)
	switch {
	case isExcess:
		return &game.Fault{Kind: game.FaultCrash, Message: excess.Error()}
	case trouble != nil:
		return b.blame(board.Context(), trouble)
	}
	return err
}

func (b *bot) play(board *game.Board) error {
	b.message = appendGame(b.message[:0], board)
	isFresh := b.session == nil || b.session.playing
	if isFresh {
		err := b.awaitOpening(board.Context(), board.Memory() > 0)
		if err != nil {
			return err
		}
	}
	s := b.session
	s.watch(board.Context())
	s.allow(b.spec.TimeLimit(board.Pairs()))
	defer s.deadline.Stop()
	if !isFresh {
		err := s.greet(b.message, board.Memory() > 0)
		if err != nil {
			return err
		}
	}
	s.moves = b.moves
	return s.play(board)
}

// Close ends the process. After a game that did not finish, its error is the
// bot's last stderr.
func (b *bot) Close() error {
	if b.opening != nil {
		b.opening.cancel()
		<-b.opening.done
		b.session, b.opening = b.opening.session, nil
	}
	s := b.session
	if s == nil {
		return nil
	}
	b.session = nil
	s.end()
	if !s.playing || s.stopped || s.watched.Err() != nil {
		return nil
	}
	return s.lastWords(b.spec.Entry)
}
