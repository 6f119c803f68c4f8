package strategies

import (
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
)

// ranges has a bounded memory and treats symbols as integers. It plays Alex's
// rule in passes. Pass p remembers only the symbols s with s/slots = p, and
// ends when it holds nothing and fewer than two cards lie ahead.
type ranges struct {
	pass
	slots int
}

func rangesFamily() Family {
	return Family{
		Name:    "ranges",
		Summary: "bounded memory, with symbols as integers: each pass clears one range of symbols",
		Params:  []Param{{"slots", "8", "how many symbols are in a range, 1 or more"}},
		New: func(p Params) (Strategy, error) {
			slots, err := p.Int("slots", 1, shuffle.MaxPairs)
			return &ranges{slots: slots}, err
		},
		fit: unbounded("it needs the symbols' values, and would see only labels"),
	}
}

func (s *ranges) Play(b *game.Board) error {
	s.start(b)
	for low := 0; !b.Done(); low += s.slots {
		inRange := func(symbol int) bool { return low <= symbol && symbol < low+s.slots }
		for s.rewind(b); s.held > 0 || s.ahead.left() >= 2; {
			s.explore(b, inRange)
		}
	}
	return nil
}
