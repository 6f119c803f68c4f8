package strategies

import "example.com/memarena/strategies/game"

// cautious is Alex, except that when his first card is new he spends the second
// flip on an unmatched card that he knew before, if he has one. That is sound
// in the two-player game, where a new card may help the opponent.
type cautious struct {
	memory  memory
	route   route
	singles []int32 // where he has seen cards alone, latest last; some have since left
}

func cautiousFamily() Family {
	return Family{
		Name:    "cautious",
		Summary: "Alex's rule, but after a new first card it flips a card that it already knows",
		New:     func(Params) (Strategy, error) { return new(cautious), nil },
		fit:     unbounded(remembersAll),
	}
}

func (c *cautious) Play(b *game.Board) error {
	c.memory.start(b)
	unseen := queue{locations: c.route.unseen(b)}
	singles := resized(c.singles, b.Pairs())[:0]
	for _, card := range b.Known() {
		singles = append(singles, int32(card.Location))
	}
	for !b.Done() {
		first := unseen.next()
		symbol := b.Flip(first)
		if mate, seen := c.memory.find(symbol); seen {
			b.Flip(mate)
			continue
		}

		for len(singles) > 0 && b.Removed(int(singles[len(singles)-1])) {
			singles = singles[:len(singles)-1]
		}
		c.memory.put(symbol, first)
		if singles = append(singles, int32(first)); len(singles) > 1 {
			b.Flip(int(singles[len(singles)-2]))
			continue
		}
		// He knew no card on the board, so the next one is lucky or new.
		second := unseen.next()
		c.memory.put(b.Flip(second), second)
		singles = append(singles, int32(second))
	}
	c.singles = singles
	return nil
}
