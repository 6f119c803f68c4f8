package strategies

import (
	"slices"

	"example.com/memarena/strategies/game"
)

// scan is Alex exploring in another order. On fair shuffles the order cannot
// matter, so a lead for one of them shows the dealer's bias.
type scan struct {
	memory   memory
	route    route
	random   bool
	shuffled []int32
	odds     []int32
}

func scanFamily() Family {
	return Family{
		Name:    "scan",
		Summary: "Alex's rule, exploring in another order",
		Params:  []Param{{"order", "reverse", "reverse (highest first), evens (even locations, then odd) or random"}},
		New: func(p Params) (Strategy, error) {
			order, err := p.Choice("order", "reverse", "evens", "random")
			s := &scan{random: order == "random"}
			s.route.arrange = map[string]func([]int32){"reverse": slices.Reverse[[]int32], "evens": s.evensFirst}[order]
			return s, err
		},
		fit: unbounded(remembersAll),
	}
}

func (s *scan) Play(b *game.Board) error {
	s.memory.start(b)
	unseen := s.route.unseen(b)
	if s.random {
		s.shuffled = append(s.shuffled[:0], unseen...)
		unseen = s.shuffled
		b.Rand().Shuffle(len(unseen), func(i, j int) { unseen[i], unseen[j] = unseen[j], unseen[i] })
	}
	playAlex(b, s.memory, unseen)
	return nil
}

func (s *scan) evensFirst(locations []int32) {
	evens, odds := locations[:0], resized(s.odds, len(locations)/2)[:0]
	for _, location := range locations {
		if location%2 == 0 {
			evens = append(evens, location)
		} else {
			odds = append(odds, location)
		}
	}
	copy(locations[len(evens):], odds)
	s.odds = odds
}
