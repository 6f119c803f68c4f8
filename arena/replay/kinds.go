package replay

import (
	"slices"

	"example.com/memarena/strategies/game"
)

// A kind says what a turn was spent on. A turn is of the first that fits.
type kind int

const (
	collect kind = iota
	match
	pass
	find
	ruleOut
	wasted
	illegal // only under a budget
)

type kindKey struct{ Name, Meaning string }

// kinds is the key. A pair is shown from the flip that finds its two cards equal until it is taken.
var kinds = [...]kindKey{
	collect: {"collect", "takes a pair that an earlier turn had shown"},
	match:   {"match", "takes a pair that it shows in the same turn"},
	pass:    {"pass", "misses, though the first card's mate had been shown"},
	find:    {"find", "misses, but the second card shows a pair"},
	ruleOut: {"rule_out", "misses, but learns that some cards differ"},
	wasted:  {"wasted", "misses, and compares nothing new"},
	illegal: {"illegal", "ends at a flip that is not allowed"},
}

// kindsUnder returns the kinds that some rules allow.
func kindsUnder(rules game.Rules) []kindKey {
	if rules.Budget == 0 {
		return kinds[:illegal]
	}
	return kinds[:]
}

func (k kind) String() string { return kinds[k].Name }

// A verdict is what a classifier makes of a whole turn.
type verdict struct {
	kind        kind
	comparisons int64 // the new ones
	// knew is where the player had been shown a mate: that of a pass's first
	// card, or of a wasted turn's second. Otherwise it is nowhere.
	knew int
}

const nowhere = -1

// A classifier follows the moves of one game, and gives each turn its kind. It
// goes by locations and labels alone, since a dealer may revise the symbols.
type classifier struct {
	bounded bool
	held    []int // by label: the card last flipped under it, or nowhere
	mates   []int // by location: the other card of a shown pair, or nowhere

	// The cards in a circle have all been compared with each other. They are the
	// known ones and, if memory has no bound, every card seen.
	inCircle []bool
	singles  int64             // those of the circle that are in no shown pair
	compared map[uint64]uint64 // the other comparisons, as a sparse matrix of bits

	up          int  // the card that is face up, or nowhere
	wasShown    bool // its pair, before the turn
	comparisons int64
}

func newClassifier(rules game.Rules, known []game.Card) *classifier {
	c := &classifier{
		bounded: rules.Memory > 0, mates: slices.Repeat([]int{nowhere}, 2*rules.Pairs),
		inCircle: make([]bool, 2*rules.Pairs), singles: int64(len(known)), compared: map[uint64]uint64{}, up: nowhere,
	}
	for _, card := range known { // They are in the order of their labels.
		c.held, c.inCircle[card.Location] = append(c.held, card.Location), true
	}
	return c
}

// follow returns the verdict on the turn that a move ends, if it ends one.
func (c *classifier) follow(move game.Move) (v verdict, ended bool) {
	if move.Forget {
		c.free(move.Label)
		return verdict{}, false
	}
	location, first := move.Location, c.up
	if first == nowhere {
		c.comparisons = 0
	}
	if move.Illegal {
		c.up = nowhere
		return verdict{kind: illegal, comparisons: c.comparisons, knew: nowhere}, true
	}
	if first == nowhere {
		c.wasShown = c.isShown(location)
		c.flip(location, move.Label)
		c.up = location
		return verdict{}, false
	}

	v.knew = nowhere
	mate := c.mates[location]
	c.flip(location, move.Label)
	switch {
	case move.Match && c.wasShown:
		v.kind = collect
	case move.Match:
		v.kind = match
	case c.isShown(first):
		v.kind, v.knew = pass, c.mates[first]
	case mate == nowhere && c.isShown(location):
		v.kind = find
	case c.comparisons > 0:
		v.kind = ruleOut
	default:
		v.kind, v.knew = wasted, mate
	}
	if move.Match {
		c.free(move.Label)
	}
	v.comparisons, c.up = c.comparisons, nowhere
	return v, true
}

func (c *classifier) isShown(location int) bool { return c.mates[location] != nowhere }

// under returns the card last flipped under a label, or nowhere if that is not held.
func (c *classifier) under(label int) int {
	if label < 0 || label >= len(c.held) {
		return nowhere
	}
	return c.held[label]
}

func (c *classifier) free(label int) {
	if c.under(label) != nowhere {
		c.held[label] = nowhere
	}
}

func (c *classifier) flip(location, label int) {
	if c.bounded {
		c.compare(location, c.up)
		for _, other := range c.held {
			c.compare(location, other)
		}
	} else if !c.inCircle[location] {
		c.comparisons += c.singles
		c.inCircle[location] = true
		c.singles++
	}
	if other := c.under(label); other != nowhere && other != location && !c.isShown(location) {
		c.mates[location], c.mates[other] = other, location
		c.singles -= 2
	}
	for len(c.held) <= label {
		c.held = append(c.held, nowhere)
	}
	c.held[label] = location
}

// compare counts a comparison if it is new.
func (c *classifier) compare(a, b int) {
	if b == nowhere || a == b || c.isShown(a) || c.isShown(b) || c.inCircle[a] && c.inCircle[b] {
		return
	}
	index := uint64(min(a, b))<<32 | uint64(max(a, b))
	if word, bit := index/64, uint64(1)<<(index%64); c.compared[word]&bit == 0 {
		c.compared[word] |= bit
		c.comparisons++
	}
}
