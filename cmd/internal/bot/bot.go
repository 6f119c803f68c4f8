// Package bot makes a strategy of any program that speaks the line protocol of
// docs/bots.md on its stdin and stdout.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"sync"
	"syscall"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

const (
	startLimit = 30 * time.Second // until a process's first "ready"
	hintAfter  = 5 * time.Second
	exitLimit  = time.Second // after its stdin closes
)

// A Host is what bots need from the command that runs them.
type Host struct {
	Stderr io.Writer    // gets all of theirs, unless it is nil
	Note   func(string) // tells the user something
	Abort  func(error)  // cancels the run, for a failure that is the machine's and no bot's
}

// Family returns the family whose one member is a bot. Making an instance only
// checks that the command exists; the process starts with the first game.
func Family(spec arena.Bot, host Host) strategies.Family {
	hint := sync.OnceFunc(func() {
		host.Note(fmt.Sprintf(`still waiting, for up to %v, for %s to say "ready"; does it flush stdout?`, startLimit, spec.Name))
	})
	return strategies.Family{
		Name:    spec.Name,
		Summary: "a bot: " + display.Command(spec.Command...),
		New: func(strategies.Params) (strategies.Strategy, error) {
			program, err := child.Find(spec.Command, spec.Dir)
			return &bot{program: program, timeout: spec.Timeout, startLimit: startLimit, host: host, hint: hint}, err
		},
	}
}

type bot struct {
	program    child.Program
	timeout    time.Duration // 0 for the default
	startLimit time.Duration
	host       Host
	hint       func() // for a slow start

	process  *child.Process // nil before the first game
	lines    *lineReader
	message  []byte
	games    int  // that this process has finished
	turn     int  // of the game in progress; 0 until it is ready
	playing  bool // still true after a game that did not finish
	watched  context.Context
	unwatch  func() bool
	limit    time.Duration
	deadline *child.Deadline
}

func (b *bot) Play(board *game.Board) (err error) {
	if b.process == nil || b.playing {
		if err := b.start(); err != nil {
			return err
		}
	}
	b.watch(board.Context())
	b.playing, b.turn = true, 0
	defer b.deadline.Stop()

	gameLimit := cmp.Or(b.timeout, max(10*time.Second, time.Duration(board.Pairs())*10*time.Millisecond))
	if b.games == 0 {
		b.allow(b.startLimit)
		hinting := time.AfterFunc(hintAfter, b.hint)
		err = b.announce(board)
		hinting.Stop()
		b.allow(gameLimit)
	} else {
		b.allow(gameLimit)
		err = b.announce(board)
	}
	if err != nil {
		return err
	}
	for !board.Done() {
		b.turn++
		if err := b.playTurn(board); err != nil {
			return err
		}
	}
	if b.deadline.Stop() {
		return b.timedOut(nil)
	}
	b.games, b.playing = b.games+1, false
	return nil
}

func (b *bot) announce(board *game.Board) error {
	known := board.Known()
	b.message = fmt.Appendf(b.message[:0], "game %d %d %d\n", board.Pairs(), len(known), board.Rand().Int32())
	for _, card := range known {
		b.message = fmt.Appendf(b.message, "%d %d\n", card.Location, card.Symbol)
	}
	b.send()
	line, err := b.lines.next()
	if err != nil || !isReady(line) {
		return b.fault(line, err)
	}
	return nil
}

func (b *bot) playTurn(board *game.Board) error {
	for _, outcome := range [...]string{" open\n", " miss\n"} {
		line, err := b.lines.next()
		location, ok := parseLocation(line)
		if err != nil || !ok {
			return b.fault(line, err)
		}
		symbol := board.Flip(location)
		if board.Done() {
			outcome = " done\n"
		} else if board.Removed(location) {
			outcome = " match\n"
		}
		b.message = append(strconv.AppendInt(b.message[:0], int64(symbol), 10), outcome...)
		b.send()
	}
	return nil
}

// send leaves a failure for the next read to find. A bot that writes nonsense
// and exits thus gets the same fault whether or not our write came first.
func (b *bot) send() { _, _ = b.process.Stdin.Write(b.message) }

func (b *bot) start() error {
	_ = b.Close() // What it reports belongs to the last game's fault.
	process, err := b.program.Start(b.host.Stderr)
	if errors.Is(err, syscall.ENOEXEC) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return &game.Fault{Kind: game.FaultCrash, Message: fmt.Sprintf(
			"could not start: %v; a script needs a #! line that names an installed interpreter", cmp.Or(errors.Unwrap(err), err))}
	}
	if err != nil {
		b.host.Abort(fmt.Errorf("cannot start another bot: %w; try fewer workers", err))
		return err
	}
	b.process, b.lines, b.deadline, b.games = process, newLineReader(process.Stdout), process.NewDeadline(), 0
	return nil
}

func (b *bot) allow(limit time.Duration) {
	b.limit = limit
	b.deadline.Start(limit)
}

// watch kills the process when the run is cancelled, even between games, while
// its worker may be stuck in another strategy.
func (b *bot) watch(ctx context.Context) {
	if b.watched == ctx {
		return
	}
	if b.watched != nil {
		b.unwatch()
	}
	b.watched, b.unwatch = ctx, context.AfterFunc(ctx, b.process.Kill)
}

// Close ends the process. After a game that did not finish, its error is the
// bot's last stderr.
func (b *bot) Close() error {
	process := b.process
	if process == nil {
		return nil
	}
	if !b.playing {
		process.Stdin.Close()
		process.Exit(exitLimit)
	}
	process.Kill()
	b.unwatch()
	cancelled := b.watched.Err() != nil
	b.process, b.watched = nil, nil
	if stderr := process.Stderr(); b.playing && !cancelled && b.host.Stderr == nil && stderr != "" {
		return fmt.Errorf("its last stderr:\n%s", stderr)
	}
	return nil
}
