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
	players   []player      // by entrant; zero for one that is carried or counted
	newcomers map[int]bot   // by entrant: those that have yet to play a game
	referee   *game.Referee // nil if nobody needs it, even to deal
	counter   *counter      // nil if it has no entrant
}

// A bot stands for another program. It is trusted with the referee, since a log needs the deal.
type bot interface {
	// Announce tells it of its first game ahead of its turn, so that slow starters are waited for together.
	Announce(context.Context, *game.Referee)
	PlayDeal(context.Context, *game.Referee) (turns int64, err error)
}

// A player is an entrant's instance, ready to play.
type player struct {
	play func(*game.Board) error
	bot  bot // nil for a strategy in Go
}

func (p player) playDeal(ctx context.Context, referee *game.Referee) (turns int64, err error) {
	if p.bot != nil {
		return p.bot.PlayDeal(ctx, referee)
	}
	return referee.Play(ctx, p.play)
}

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
	if err := c.table.deal(w.referee, seed); err != nil {
		return err
	}
	if w.counter != nil && !w.counter.kernel.Deals() {
		w.counter.readDeck(w.referee, i)
	}
	if len(w.newcomers) > 0 {
		w.announce(ctx, seed)
	}
	for e, player := range w.players {
		if player.play == nil || !c.table.plays(e, seed) {
			continue
		}
		c.playing.Store(int32(e))
		if c.table.OnDeal != nil {
			c.table.OnDeal(c.table.Roster[e].Name, seed, w.referee)
		}
		turns, err := player.playDeal(ctx, w.referee)
		c.turns[e][i] = turns
		if budget := c.table.Rules.Budget; err == nil && budget > 0 && turns > budget {
			w.instances.remove(c.table.Roster[e].Entrant) // It was stopped in the middle of whatever it was doing.
			err = w.seat(e)
		}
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
			bot.Announce(ctx, w.referee)
		}
	}
	clear(w.newcomers)
}

// seat makes an entrant's instance its player.
func (w *worker) seat(e int) error {
	entrant := w.table.Roster[e]
	instance, fresh, err := w.instances.get(entrant.Entrant)
	if err != nil {
		return err
	}
	w.players[e] = player{play: instance.Play}
	if bot, ok := instance.(bot); ok && entrant.Bot {
		w.players[e].bot = bot
		if fresh {
			w.newcomers[e] = bot
		}
	}
	return nil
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
	w.table, w.referee, w.newcomers = t, nil, map[int]bot{}
	w.players = make([]player, len(t.Roster))
	w.counter = newCounter(w.instances.catalog, t)
	needsReferee := w.counter != nil && !w.counter.kernel.Deals()
	for e, entrant := range t.Roster {
		if entrant.Saved != nil || w.counter != nil && slices.Contains(w.counter.entrants, e) {
			continue
		}
		if err := w.seat(e); err != nil {
			return err
		}
		needsReferee = true
	}
	if needsReferee {
		w.referee, err = game.NewReferee(t.Rules)
	}
	return err
}
