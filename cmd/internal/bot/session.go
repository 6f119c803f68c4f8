package bot

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/gamelog"
	"example.com/memarena/strategies/game"
)

// A session is the protocol with one process.
type session struct {
	process  *child.Process
	confined bool
	lines    *lineReader
	reply    []byte
	moves    *gamelog.Moves // gets all that the bot sends in a game, unless it is nil

	games       int  // that it has finished
	turn        int  // of the game in progress; 0 until it is ready
	playing     bool // still true after a game that did not finish
	stopped     bool // that game was stopped by the budget or an interrupt, and not by a fault
	bounded     bool // the game is under the memory rule
	forgotEarly bool // it wrote "forget" before this game's "ready"
	left        int  // pairs on the board
	misses      int  // turns since its last match

	last  []byte    // the last line of this game that made sense
	heard time.Time // when that came

	watched  context.Context
	unwatch  func() bool
	limit    time.Duration
	deadline *child.Deadline
}

func newSession(process *child.Process, confined bool) *session {
	lines := newLineReader(process.Stdout)
	return &session{process: process, confined: confined, lines: lines, deadline: process.NewDeadline()}
}

// appendGame appends the lines that announce a game.
func appendGame(message []byte, board *game.Board) []byte {
	known := board.Known()
	message = fmt.Appendf(message, "game %d %d %d", board.Pairs(), len(known), board.Rand().Int32())
	if board.Memory() > 0 {
		message = fmt.Appendf(message, " %d", board.Memory())
	}
	message = append(message, '\n')
	for _, card := range known {
		message = fmt.Appendf(message, "%d %d\n", card.Location, card.Symbol)
	}
	return message
}

// greet announces a game, and waits until the bot is ready.
func (s *session) greet(message []byte, bounded bool) error {
	s.playing = true
	s.turn = 0
	s.bounded = bounded
	s.forgotEarly = false
	s.hear(nil)
	s.send(message)
	for {
		line, err := s.lines.next()
		if err == nil && isReady(line) {
			s.hear(line)
			return nil
		}
		_, isForget := parseForget(line)
		if err != nil || !isForget || !bounded {
			return s.fault(line, err)
		}
		s.forgotEarly = true
		s.hear(line)
	}
}

func (s *session) hear(line []byte) { s.last, s.heard = append(s.last[:0], line...), time.Now() }

func (s *session) play(board *game.Board) error {
	defer s.explainReferee()
	s.left, s.misses = board.Pairs(), 0
	for !board.Done() {
		s.turn++
		err := s.playTurn(board)
		if err != nil {
			return err
		}
	}
	if s.deadline.Stop() {
		return s.timedOut("")
	}
	s.games++
	s.playing = false
	return nil
}

func (s *session) playTurn(board *game.Board) error {
	for _, outcome := range [...]string{" open\n", " miss\n"} {
		location, err := s.nextLocation(board)
		if err != nil {
			return err
		}
		symbol := board.Flip(location)
		if symbol < 0 { // Under a budget, that has ended the turn.
			s.misses++
			s.send([]byte("-1 illegal\n"))
			return nil
		}
		if board.Removed(location) {
			outcome = " match\n"
			s.left, s.misses = s.left-1, 0
		} else if outcome == " miss\n" {
			s.misses++
		}
		if board.Done() {
			outcome = " done\n"
		}
		s.reply = append(strconv.AppendInt(s.reply[:0], int64(symbol), 10), outcome...)
		s.send(s.reply)
	}
	return nil
}

// nextLocation reads up to the bot's next flip, and forgets what it says on the way.
func (s *session) nextLocation(board *game.Board) (int, error) {
	for {
		line, err := s.lines.next()
		location, isLocation := parseNumber(line)
		if err == nil && isLocation {
			s.hear(line)
			if s.moves != nil {
				s.moves.Flips = append(s.moves.Flips, int32(location))
			}
			return location, nil
		}
		label, isForget := parseForget(line)
		if err != nil || !isForget || !s.bounded {
			return 0, s.fault(line, err)
		}
		s.hear(line)
		if s.moves != nil {
			s.moves.Forgets = append(s.moves.Forgets, [2]int32{int32(len(s.moves.Flips)), int32(label)})
		}
		board.Forget(label)
	}
}

// send leaves a failure for the next read to find. A bot that writes nonsense
// and exits thus gets the same fault whether or not our write came first.
func (s *session) send(message []byte) { _, _ = s.process.Stdin.Write(message) }

func (s *session) allow(limit time.Duration) {
	s.limit = limit
	s.deadline.Start(limit)
}

// watch kills the process when the run is cancelled, even between games, while
// its worker may be stuck in another strategy.
func (s *session) watch(ctx context.Context) {
	if s.watched == ctx {
		return
	}
	if s.watched != nil {
		s.unwatch()
	}
	s.watched, s.unwatch = ctx, context.AfterFunc(ctx, s.process.Kill)
}

// end gives a bot that is between games the time to exit, and then kills it.
func (s *session) end() {
	if !s.playing {
		s.process.Stdin.Close()
		s.deadline.Start(exitLimit)
		s.process.Exit(exitLimit)
		s.deadline.Stop()
	}
	s.process.Kill()
	s.unwatch()
}
