// Package play plays the seeds of some tables. A [Session] hands chunks of them
// to its workers, and folds the chunks into each table's sums in the order
// handed out. So the sums always hold a prefix of the seeds.
package play

import (
	"context"
	"errors"
	"time"

	"example.com/memarena/arena/internal/tally"
	"example.com/memarena/strategies"
)

const (
	tickEvery = 100 * time.Millisecond
	// salvageTime is how long OnGame has, after a cancellation, to hear of the games that were finished.
	salvageTime = 50 * time.Millisecond
)

// A Session is the play of some tables. Open it, and then run Feed beside its Work.
// The hooks are called one at a time, by Feed and Salvage.
type Session struct {
	Catalog strategies.Catalog
	Tables  []*Table
	OnGame  func(t *Table, seed int, entrant string, turns int64) error // may be nil
	OnTick  func() error
	OnNote  func(string)

	queue  chan *chunk
	window []*chunk // handed out and not yet folded, oldest first
	broken bool     // a chunk was folded only in part, so no later one may be
	slow   map[string]bool
}

// Open makes a window that bounds memory, and has the slack to keep so many workers busy.
func (s *Session) Open(workers int) {
	s.queue, s.slow = make(chan *chunk, 2*workers+4), map[string]bool{}
}

// Feed keeps the window full until every seed is folded.
func (s *Session) Feed(ctx context.Context) error {
	defer close(s.queue)
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	var spare []*chunk
	for range cap(s.queue) {
		spare = append(spare, &chunk{done: make(chan struct{}, 1)})
	}
	for tables := s.Tables; ; {
		for len(tables) > 0 && len(spare) > 0 {
			if len(tables[0].Waiting) == 0 {
				tables = tables[1:]
				continue
			}
			if tables[0].awaitsLook() {
				break
			}
			s.handOut(tables[0], spare[len(spare)-1])
			spare = spare[:len(spare)-1]
		}
		if len(s.window) == 0 {
			return nil
		}

		var err error
		select {
		case <-s.window[0].done:
			c := s.window[0]
			s.window = append(s.window[:0], s.window[1:]...)
			spare = append(spare, c)
			c.table.pace(c)
			err = s.fold(ctx, c, &c.sums)
		case now := <-ticker.C:
			s.noteSlowGames(now)
			err = s.OnTick()
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
		if err != nil {
			return err
		}
	}
}

func (s *Session) handOut(t *Table, c *chunk) {
	t.cut(c, cap(s.queue))
	c.wantsTurns = s.OnGame != nil || t.Sums.Scores != nil
	s.window = append(s.window, c)
	s.queue <- c
}

// fold adds the sums of a chunk, or of its first seeds, to its table's. If
// OnGame is cut short, it adds just the seeds that OnGame took whole.
func (s *Session) fold(ctx context.Context, c *chunk, sums *tally.Sums) error {
	t := c.table
	if t.over() {
		return nil
	}
	seeds, err := s.tell(ctx, c, int(sums.Games))
	if err != nil {
		s.broken = true
		if seeds == 0 {
			return err
		}
		sums = c.count(new(tally.Sums), seeds)
	}
	t.keepScores(c, seeds)
	t.Sums.Add(sums)
	t.review()
	return err
}

// tell gives OnGame the games of a chunk's first seeds, and returns how many seeds it took.
func (s *Session) tell(ctx context.Context, c *chunk, seeds int) (int, error) {
	t := c.table
	for i := 0; i < seeds && s.OnGame != nil; i++ {
		if ctx.Err() != nil {
			return i, context.Cause(ctx)
		}
		for e, entrant := range t.Roster {
			untold := entrant.Saved != nil && entrant.Saved.Untold
			if untold || t.Sums.Drops[e] != nil || t.faultBy(e, c.first+i) != nil {
				continue
			}
			if err := s.OnGame(t, c.first+i, entrant.Name, c.turns[e][i]); err != nil {
				return i, err
			}
		}
	}
	return seeds, nil
}

// Salvage folds what an interrupted session has finished, up to the first seed that it has not.
func (s *Session) Salvage() error {
	defer s.noteUnsavedFaults()
	outOfTime := errors.New("out of time")
	ctx, cancel := context.WithTimeoutCause(context.Background(), salvageTime, outOfTime)
	defer cancel()
	var sums tally.Sums
	for _, c := range s.window {
		played := int(c.played.Load())
		if played == 0 || s.broken {
			return nil
		}
		err := s.fold(ctx, c, c.count(&sums, played))
		if errors.Is(err, outOfTime) {
			return nil
		}
		if err != nil || played < c.size {
			return err
		}
	}
	return nil
}
