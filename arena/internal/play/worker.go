package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A worker plays chunks, with instances of the strategies that are its own.
type worker struct {
	instances instances

	table     *Table
	players   []func(*game.Board) error // by entrant; nil for one that is carried or counted
	newcomers map[int]announcer         // by entrant: the bots that have yet to play a game
	referee   *game.Referee             // nil if nobody needs it, even to deal
	counter   *counter                  // nil if it has no entrant
}

// An announcer is a bot that can be told of its first game ahead of its turn,
// so that slow starters are waited for together.
type announcer interface{ Announce(*game.Board) }

// Work is one worker. It plays until every seed is handed out, or the session is stopped.
func (s *Session) Work(ctx context.Context, stop context.CancelCauseFunc) (err error) {
	w := &worker{instances: instances{s.Catalog, map[instanceKey]strategies.Strategy{}}}
	// This stands only if the goroutine is ended under our feet.
	err = errors.New("a strategy called runtime.Goexit, as t.Fatal does")
	defer func() {
		if err != nil {
			stop(err)
		}
		err = errors.Join(err, w.instances.close(func(string) bool { return true }))
	}()
	for c := range s.queue {
		began := time.Now()
		if err := w.play(ctx, c); err != nil {
			return err
		}
		c.took = time.Since(began)
		c.done <- struct{}{}
	}
	return nil
}

// play plays a chunk, and sums it.
func (w *worker) play(ctx context.Context, c *chunk) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := w.enter(c.table); err != nil {
		return err
	}
	if w.counter != nil && w.counter.canSum(c) {
		w.counter.sum(c)
		return nil
	}
	if w.counter != nil {
		w.counter.start(c)
	}
	if err := w.playSeeds(ctx, c); err != nil {
		return err
	}
	c.count(&c.sums, c.size)
	return nil
}

func (w *worker) playSeeds(ctx context.Context, c *chunk) error {
	if w.referee == nil {
		c.played.Store(int32(c.size))
		return nil
	}
	defer c.playing.Store(nobody)
	for i := range c.size {
		if err := w.playSeed(ctx, c, i); err != nil {
			return err
		}
		c.played.Store(int32(i + 1))
	}
	return nil
}

// playSeed deals the chunk's i-th seed, once for every entrant that still needs it.
func (w *worker) playSeed(ctx context.Context, c *chunk, i int) error {
	seed := c.first + i
	if err := w.referee.Deal(seed); err != nil {
		return err
	}
	if w.counter != nil && !w.counter.kernel.Deals() {
		w.counter.readDeck(w.referee, i)
	}
	if len(w.newcomers) > 0 {
		w.announce(ctx, seed)
	}
	for e, player := range w.players {
		if player == nil || !c.table.plays(e, seed) {
			continue
		}
		c.playing.Store(int32(e))
		if c.table.OnDeal != nil {
			c.table.OnDeal(c.table.Roster[e].Name, seed, w.referee)
		}
		turns, err := w.referee.Play(ctx, player)
		c.turns[e][i] = turns
		if err == nil {
			continue
		}
		cause, isFault := errors.AsType[*game.Fault](err)
		if !isFault {
			return err
		}
		c.table.record(e, w.instances.discard(c.table.Roster[e].Entrant, seed, cause))
	}
	return nil
}

// announce shows the new bots the board that has just been dealt.
func (w *worker) announce(ctx context.Context, seed int) {
	for e, bot := range w.newcomers {
		if w.table.plays(e, seed) {
			_, _ = w.referee.Play(ctx, func(b *game.Board) error { // It is no game, so it has no outcome.
				bot.Announce(b)
				return nil
			})
		}
	}
	clear(w.newcomers)
}

// enter gets ready for the chunks of a table.
func (w *worker) enter(t *Table) (err error) {
	if w.table == t {
		return nil
	}
	err = w.instances.close(func(name string) bool {
		return slices.ContainsFunc(t.Roster, func(e Entrant) bool { return e.Name == name && e.Afresh })
	})
	if err != nil {
		return err
	}
	w.table, w.referee, w.newcomers = t, nil, map[int]announcer{}
	w.players = make([]func(*game.Board) error, len(t.Roster))
	w.counter = newCounter(w.instances.catalog, t)
	needsReferee := w.counter != nil && !w.counter.kernel.Deals()
	for e, entrant := range t.Roster {
		if entrant.Saved != nil || w.counter != nil && slices.Contains(w.counter.entrants, e) {
			continue
		}
		instance, fresh, err := w.instances.get(entrant.Entrant)
		if err != nil {
			return err
		}
		w.players[e], needsReferee = instance.Play, true
		if bot, ok := instance.(announcer); ok && fresh && entrant.Bot {
			w.newcomers[e] = bot
		}
	}
	if needsReferee {
		w.referee, err = game.NewReferee(t.Rules)
	}
	return err
}
