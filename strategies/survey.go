package strategies

import "example.com/memarena/strategies/game"

// survey flips the unseen cards two by two in order, and only then collects the
// pairs that are left. A last odd card goes with its mate.
type survey struct {
	memory memory // the first card seen of each symbol
	mates  memory // and the second
	route  route
}

func surveyFamily() Family {
	return Family{
		Name:    "survey",
		Summary: "looks at every card two by two, then collects the pairs",
		New:     func(Params) (Strategy, error) { return new(survey), nil },
		fit:     unbounded(remembersAll),
	}
}

func (s *survey) Play(b *game.Board) error {
	s.memory.start(b)
	s.mates.startBlank(b.Pairs())
	unseen := queue{locations: s.route.unseen(b)}
	for unseen.left() >= 2 {
		s.look(b, unseen.next())
		s.look(b, unseen.next())
	}
	if unseen.left() == 1 {
		mate, _ := s.memory.find(s.look(b, unseen.next()))
		b.Flip(mate)
	}
	for symbol := range b.Pairs() {
		if one, _ := s.memory.find(symbol); !b.Removed(one) {
			other, _ := s.mates.find(symbol)
			takePair(b, one, other)
		}
	}
	return nil
}

func (s *survey) look(b *game.Board, location int) (symbol int) {
	symbol = b.Flip(location)
	if _, seen := s.memory.find(symbol); seen {
		s.mates.put(symbol, location)
	} else {
		s.memory.put(symbol, location)
	}
	return symbol
}
