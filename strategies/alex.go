package strategies

import "example.com/memarena/strategies/game"

// Alex remembers all that he has seen and deduces nothing. If he has seen both
// cards of a pair, he takes it, lower location first. Otherwise he flips the
// lowest unseen card, then its mate if he has seen it, else the next lowest
// unseen card.
type alex struct {
	memory memory // where he has seen each symbol
	route  route  // the order in which he explores: lowest first
}

func alexFamily() Family {
	return Family{
		Name:    "alex",
		Summary: "remembers everything, takes a known pair, else flips the lowest unseen card; the canonical rule",
		New:     func(Params) (Strategy, error) { return new(alex), nil },
		fit:     unbounded(remembersAll),
	}
}

func (a *alex) Play(b *game.Board) error {
	a.memory.start(b)
	playAlex(b, a.memory, a.route.unseen(b))
	return nil
}

// playAlex is his rule, for any order of the unseen cards. He takes each pair
// as soon as he knows it, so the board is done when he has seen them all.
func playAlex(b *game.Board, memory memory, unseen []int32) {
	for next := 0; next < len(unseen); next++ {
		first := int(unseen[next])
		symbol := b.Flip(first)
		if mate, seen := memory.find(symbol); seen {
			b.Flip(mate)
			continue
		}

		next++
		second := int(unseen[next])
		other := b.Flip(second)
		if mate, seen := memory.find(other); seen {
			// He has now seen both cards, and taking them is a turn of its own.
			takePair(b, mate, second)
		}
		// A symbol that has left the board never shows again, so noting it does no harm.
		memory.put(symbol, first)
		memory.put(other, second)
	}
}
