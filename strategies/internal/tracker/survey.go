package tracker

import (
	"iter"
	"math"
	"math/bits"

	"example.com/memarena/strategies/mates"
)

// surveyed is the most cards that a survey takes, so that a set of them is a word.
const surveyed = 64

// A survey is figures about a small graph, from which the chance that two cards
// are mates is estimated. Between two pairs it is brought up to date by the few
// cards whose edges have changed.
type survey struct {
	numbering
	all    uint64
	size   int
	mates  [surveyed]uint64
	degree [surveyed]int
	ends   int                  // the sum of the degrees
	below  [surveyed + 1]uint64 // the cards whose degree is below each number

	// Sums of shareOf, which are integers so that no rounding builds up.
	shares int32           // over all cards
	apart  [surveyed]int32 // over a card itself and those that cannot be its mate
}

// whole is 1 in the units of shareOf.
const whole = 1 << 22

// shareOf is the chance of each edge of a card, were they all alike.
func shareOf(degree int) int32 { return whole / int32(degree) }

func members(cards uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := cards; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest) & (surveyed - 1)) {
				return
			}
		}
	}
}

func count(cards uint64) int { return bits.OnesCount64(cards) }

// update catches up with a graph. Since the last call, either a pair has
// left it, or only the cards that are now held have lost edges.
func (s *survey) update(g *mates.Graph) {
	size := 0
	for _, word := range g.Open() {
		size += count(word)
	}
	if s.size != size {
		s.restart(g)
		return
	}
	for _, held := range g.Held() {
		if card := int(s.number[held.Location]); s.degree[card] != g.Degree(held.Location) {
			s.narrow(card, s.all&^s.ruledOut(g, card))
		}
	}
}

// restart begins with a graph that has every edge.
func (s *survey) restart(g *mates.Graph) {
	s.all = s.word(g.Open())
	s.size = count(s.all)
	degree := s.size - 1
	s.ends, s.shares = s.size*degree, int32(s.size)*shareOf(degree)
	clear(s.below[:])
	s.below[s.size] = s.all
	for card := range members(s.all) {
		s.mates[card], s.degree[card], s.apart[card] = s.all&^bit(card), degree, shareOf(degree)
	}
	for card := range members(s.all) {
		s.narrow(card, s.all&^s.ruledOut(g, card))
	}
}

// narrow takes some of a card's possible mates away.
func (s *survey) narrow(card int, mates uint64) {
	before, after := s.degree[card], count(mates)
	oldShare, newShare := shareOf(before), shareOf(after)
	for other := range members(s.all &^ s.mates[card]) {
		s.apart[other] += newShare - oldShare
	}
	for other := range members(s.mates[card] &^ mates) {
		s.apart[other] += newShare
	}
	for degree := after + 1; degree <= before; degree++ {
		s.below[degree] |= bit(card)
	}
	s.shares += newShare - oldShare
	s.ends += after - before
	s.mates[card], s.degree[card] = mates, after
}

// scale is what weight needs of the whole graph.
func (s *survey) scale() float32 {
	return float32(math.Sqrt(float64(s.shares) * float64(s.size-1) * whole / float64(s.size)))
}

// weight is 1 in a graph with every edge. Two possible mates are mates with a
// chance near the product of their weights, over the number of other cards.
// This is the second step of Sinkhorn's scaling, and shareOf the first.
func (s *survey) weight(card int, scale float32) float32 {
	return scale / float32(s.shares-s.apart[card])
}

// narrowest returns so many cards of a set, those of the lowest degree.
func (s *survey) narrowest(cards uint64, wanted int) uint64 {
	if count(cards) <= wanted {
		return cards
	}
	fits, tooMany := 0, s.size
	for tooMany-fits > 1 {
		middle := (fits + tooMany) / 2
		if count(cards&s.below[middle]) <= wanted {
			fits = middle
		} else {
			tooMany = middle
		}
	}
	chosen := cards & s.below[fits]
	tied := cards & s.below[tooMany] &^ chosen
	for range wanted - count(chosen) {
		chosen |= tied & -tied
		tied &= tied - 1
	}
	return chosen
}
