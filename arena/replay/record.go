package replay

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/arena/display"
)

// These bound the memory that a recorded game takes.
const (
	maxRecordedTurns = 1_000_000
	maxRecordedHeld  = 10_000_000 // symbols, summed over its turns
)

// A turn is what a game is recorded as. It has two flips, unless an illegal one
// ended it, or it is the last, which the end of the game leaves with one or none.
type turn struct {
	number  int64    // from 1
	before  *holding // nil if memory has no bound
	flips   []labelled
	verdict     // if it is over
	refused int // the location of an illegal turn's illegal flip
}

// A labelled is a card, and the label that it showed.
type labelled struct{ label, location int }

// A holding is what a player takes into a turn. The first flip settles it, as the player may forget until then.
type holding struct {
	cards   []labelled   // in the order of their labels
	forgets []forgetting // since the last holding
	ignored int          // how many were of a label that was not held; not all are listed
}

// A forgetting is a label that the player gave up, with the card last flipped under it.
type forgetting struct {
	labelled
	between bool // the flips of a turn
}

func (f forgetting) ignored() bool { return f.location == nowhere }

func (t turn) whole() bool { return len(t.flips) == 2 }

func (t turn) over() bool { return t.whole() || t.kind == illegal }

// locations are those that it flipped, or tried to.
func (t turn) locations() []int {
	locations := mapped(t.flips, func(card labelled) int { return card.location })
	if t.kind == illegal {
		locations = append(locations, t.refused)
	}
	return locations
}

func (t turn) match() bool { return t.whole() && (t.kind == collect || t.kind == match) }

// relabelled is true of a match whose second card showed another label than the first.
func (t turn) relabelled() bool { return t.match() && t.flips[0].label != t.flips[1].label }

// effects returns the forgets that freed a label, in no order.
func (h *holding) effects() map[forgetting]bool {
	effects := map[forgetting]bool{}
	for i := 0; h != nil && i < len(h.forgets); i++ {
		if !h.forgets[i].ignored() {
			effects[h.forgets[i]] = true
		}
	}
	return effects
}

// A parting is where two entrants first differ. It is zero if they have not.
type parting struct {
	row      int64
	inMemory bool // in what they forgot before the row's turn, and not in its flips
}

// turn counts a forget with the turn before it, as the replay shows it there.
func (p parting) turn() int64 {
	if p.inMemory {
		return max(1, p.row-1)
	}
	return p.row
}

func partingOf(a, b turn) parting {
	row := max(a.number, b.number)
	switch {
	case !maps.Equal(a.before.effects(), b.before.effects()):
		return parting{row, true}
	case !slices.Equal(a.flips, b.flips) || !slices.Equal(a.locations(), b.locations()):
		return parting{row, false}
	}
	return parting{}
}

// eachRow plays the game, and shows the turn of each number: one for each entrant,
// and the zero turn for one whose game is over. One entrant's turns are not kept.
// Two are recorded first, since a bot's clock would run on while it waited for the other.
// So is a game whose deck is not settled until it is over.
func (r *replay) eachRow(ctx context.Context, show func(number int64, row []turn) error) error {
	if !r.paired() && !r.Rules.Facts().Revises {
		return r.players[0].play(ctx, func(t turn) error { return show(t.number, []turn{t}) })
	}
	games, length := make([][]turn, len(r.players)), 0
	for i, p := range r.players {
		turns, err := r.record(ctx, p)
		if err != nil {
			return err
		}
		games[i], length, p.symbols = turns, max(length, len(turns)), p.referee.Deck()
	}
	for i := range length {
		number, row := int64(i+1), mapped(games, func(turns []turn) turn { return turnAt(turns, i) })
		if r.paired() && r.parted.row == 0 {
			r.parted = partingOf(row[0], row[1])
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

func (r *replay) record(ctx context.Context, p *player) (turns []turn, err error) {
	const tooLong = "%s a game may have up to %s %s, and that of %s has more; %s"
	when, remedy := "beside another entrant", "replay it alone"
	if !r.paired() {
		when, remedy = "against this dealer", "set a budget to see its start"
	}
	held := 0
	err = p.play(ctx, func(t turn) error {
		if t.before != nil {
			held += len(t.before.cards) + len(t.before.forgets)
		}
		switch {
		case t.over() && t.number > maxRecordedTurns:
			return fmt.Errorf(tooLong, when, display.Number(maxRecordedTurns), "turns", p.Name, remedy)
		case held > maxRecordedHeld:
			return fmt.Errorf(tooLong,
				when, display.Number(maxRecordedHeld), "symbols held or forgotten in all", p.Name, remedy)
		}
		turns = append(turns, t)
		return nil
	})
	return turns, err
}
