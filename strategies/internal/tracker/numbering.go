package tracker

import (
	"math"

	"example.com/memarena/strategies/mates"
)

// A numbering counts the last cards of a game from 0, so that a set of them is one word.
type numbering struct {
	location [surveyed]int
	number   [2 * mates.MaxPairs]uint8 // by location
}

func (n *numbering) renumber(open mates.Set) {
	if len(open) == 1 { // On so small a board, the locations serve as they are.
		open = mates.Set{math.MaxUint64}
	}
	card := 0
	for location := range open.All() {
		n.location[card], n.number[location] = location, uint8(card)
		card++
	}
}

// word returns the cards of a set of locations.
func (n *numbering) word(locations mates.Set) (cards uint64) {
	for location := range locations.All() {
		cards |= bit(int(n.number[location]))
	}
	return cards
}

// ruledOut returns a card and the open cards that cannot be its mate, which are mostly fewer than those that can.
func (n *numbering) ruledOut(g *mates.Graph, card int) (cards uint64) {
	open, possible := g.Open(), g.Mates(n.location[card])
	if len(open) == 1 {
		return open[0] &^ possible[0]
	}
	for i := range open {
		for offset := range members(open[i] &^ possible[i]) {
			cards |= bit(int(n.number[64*i+offset]))
		}
	}
	return cards
}

func bit(card int) uint64 { return 1 << (card & 63) }
