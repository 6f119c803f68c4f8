package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// These bound the memory that a recorded game takes.
const (
	maxRecordedTurns = 1_000_000
	maxRecordedHeld  = 10_000_000 // symbols, summed over its turns
)

// A turn is what a game is recorded as. Every turn has two flips but the last,
// which the end of the game leaves with one or none.
type turn struct {
	number int64    // from 1
	before *holding // nil if memory has no bound
	flips  []flip
}

// A flip is a card, and the label that it showed under a bound on memory.
type flip struct {
	game.Card
	label int
}

// A holding is what a player takes into a turn. The first flip settles it, as the player may forget until then.
type holding struct {
	Symbols []int `json:"held"` // in the order of their labels
	Labels  []int `json:"held_labels"`
	Forgot  []int `json:"forgot"` // symbols, since the last holding

	forgotAt []int // where each of those had last shown
}

func (t turn) whole() bool { return len(t.flips) == 2 }

func (t turn) match() bool { return t.whole() && t.flips[0].Symbol == t.flips[1].Symbol }

// flipsAs ignores labels: two players may hold one symbol under different ones.
func (t turn) flipsAs(other turn) bool {
	return slices.EqualFunc(t.flips, other.flips, func(a, b flip) bool { return a.Card == b.Card })
}

// eachRow plays the game, and shows the turn of each number: one for each entrant,
// and the zero turn for one whose game is over. One entrant's turns are not kept.
// Two are recorded first, since a bot's clock would run on while it waited for the other.
// So is a game whose deck is not settled until it is over.
func (r *replay) eachRow(ctx context.Context, show func(number int64, row []turn) error) error {
	if r.players[0].revised {
		return eachSettledRow(ctx, r.players[0], show)
	}
	if !r.paired() {
		return r.players[0].play(ctx, func(t turn) error { return show(t.number, []turn{t}) })
	}
	first, err := record(ctx, r.players[0])
	if err != nil {
		return err
	}
	second, err := record(ctx, r.players[1])
	if err != nil {
		return err
	}
	for i := range max(len(first), len(second)) {
		number, row := int64(i+1), []turn{turnAt(first, i), turnAt(second, i)}
		if r.parted == 0 && !row[0].flipsAs(row[1]) {
			r.parted = number
		}
		if err := cmp.Or(show(number, row), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func turnAt(turns []turn, i int) turn {
	if i >= len(turns) {
		return turn{}
	}
	return turns[i]
}

func record(ctx context.Context, p *player) (turns []turn, err error) {
	const tooLong = "%s a game may have up to %s %s, and that of %s has more; %s"
	when, remedy := "beside another entrant", "replay it alone"
	if p.revised {
		when, remedy = "against this dealer", "set a lower max-turns to see its start"
	}
	held := 0
	err = p.play(ctx, func(t turn) error {
		if t.before != nil {
			held += len(t.before.Symbols)
		}
		switch {
		case t.whole() && t.number > maxRecordedTurns:
			return fmt.Errorf(tooLong, when, display.Number(maxRecordedTurns), "turns", p.Name, remedy)
		case held > maxRecordedHeld:
			return fmt.Errorf(tooLong,
				when, display.Number(maxRecordedHeld), "symbols held, summed over its turns", p.Name, remedy)
		}
		turns = append(turns, t)
		return nil
	})
	return turns, err
}
