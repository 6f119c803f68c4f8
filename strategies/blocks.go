package strategies

import (
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
)

// blocks has a bounded memory and only compares symbols. It plays Alex's rule
// in passes. A pass remembers the first slots different symbols that it shows,
// and ends when those have left the board; it never reuses a slot.
type blocks struct {
	pass
	slots, used int
}

func blocksFamily() Family {
	return Family{
		Name:    "blocks",
		Summary: "bounded memory, only comparing symbols: each pass clears the first symbols that it shows",
		Params:  []Param{{"slots", defaultSlots, "how many symbols a pass remembers, 1 or more" + slotsUnderMemory}},
		New: func(p Params) (Strategy, error) {
			slots, err := p.Int("slots", 1, shuffle.MaxPairs)
			return &blocks{slots: slots}, err
		},
		fit: fitSlots,
	}
}

func (s *blocks) Play(b *game.Board) error {
	s.start(b)
	for !b.Done() {
		s.rewind(b)
		for s.used = 0; !b.Done() && (s.used < s.slots || s.held > 0); {
			s.explore(b, s.claimSlot)
		}
	}
	return nil
}

func (s *blocks) claimSlot(int) bool {
	if s.used == s.slots {
		return false
	}
	s.used++
	return true
}
