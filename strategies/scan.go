package strategies

import (
	"slices"

	"example.com/memarena/strategies/game"
)

// scan is Alex exploring in another order. On fair shuffles the order cannot
// matter, so a lead for one of them shows the dealer's bias.
type scan struct {
	alex
	order string
}

func scanFamily() Family {
	return Family{
		Name:    "scan",
		Summary: "Alex's rule, exploring in another order",
		Params:  []Param{{"order", "reverse", "reverse (highest first), evens (even locations, then odd) or random"}},
		New: func(p Params) (Strategy, error) {
			order, err := p.Choice("order", "reverse", "evens", "random")
			return &scan{order: order}, err
		},
	}
}

func (s *scan) Play(b *game.Board) error {
	s.memory.start(b)
	s.unseen.start(b)
	locations := s.unseen.locations
	switch s.order {
	case "reverse":
		slices.Reverse(locations)
	case "evens":
		s.unseen.evensFirst()
	case "random":
		b.Rand().Shuffle(len(locations), func(i, j int) { locations[i], locations[j] = locations[j], locations[i] })
	}
	s.clear(b)
	return nil
}

// evensFirst queues each odd location again behind the rest.
func (u *unseen) evensFirst() {
	count, evens := len(u.locations), 0
	locations := u.locations
	for i := range count {
		if location := locations[i]; location%2 == 0 {
			locations[evens] = location
			evens++
		} else {
			locations = append(locations, location)
		}
	}
	u.locations = slices.Delete(locations, evens, count)
}
