package strategies

import (
	"slices"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
)

// limited is an explorer with room for so many cards. Before each turn that
// explores he drops the oldest until they fit.
type limited struct {
	explorer
	slots int
}

func limitedFamily() Family {
	return Family{
		Name:    "limited",
		Summary: "Alex's rule, exploring at random and remembering only the latest cards",
		Params:  []Param{{"slots", defaultSlots, "how many cards it remembers, 0 or more" + slotsUnderMemory}},
		New: func(p Params) (Strategy, error) {
			slots, err := p.Int("slots", 0, shuffle.MaxPairs)
			return &limited{slots: slots}, err
		},
		fit: fitSlots,
	}
}

func (l *limited) Play(b *game.Board) error {
	l.start(b)
	for oldest := 0; !b.Done(); l.explore(b) {
		for ; l.held > l.slots; oldest++ {
			l.forget(b, l.learned[oldest])
		}
		if oldest > b.Pairs() { // Keep the queue from growing with the length of the game.
			l.learned, oldest = slices.Delete(l.learned, 0, oldest), 0
		}
	}
	return nil
}
