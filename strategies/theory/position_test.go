package theory

import (
	"iter"
	"math/bits"
)

// maxCards is the size of the largest position, whose key fills most of 64 bits.
const maxCards = 2 * maxSolved

// cardSet has a bit for each card.
type cardSet uint16

func only(card int) cardSet { return 1 << card }

func (s cardSet) size() int   { return bits.OnesCount16(uint16(s)) }
func (s cardSet) lowest() int { return bits.TrailingZeros16(uint16(s)) }

func (s cardSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.lowest()) {
				return
			}
		}
	}
}

// A position is all that a player knows under the memory rule. On fair
// shuffles, every pairing that it allows is as likely as any other.
type position struct {
	mates       [maxCards]cardSet // each card's possible mates
	cards, held cardSet
	idled       bool // the last turn ruled nothing out
}

func newPosition(pairs int) position {
	p := position{cards: only(2*pairs) - 1}
	for card := range p.cards.all() {
		p.mates[card] = p.cards &^ only(card)
	}
	return p
}

// without returns the position once two cards are known to be mates.
func (p position) without(a, b int) position {
	pair := only(a) | only(b)
	p.cards &^= pair
	p.held &^= pair
	for card := range p.mates {
		p.mates[card] &^= pair
	}
	p.idled = false
	return p
}

// holding returns the position once a card has shown a symbol that was not held.
func (p position) holding(card int) position {
	for other := range p.held.all() {
		p.mates[other] &^= only(card)
	}
	p.mates[card] &^= p.held
	p.held |= only(card)
	return p
}

// deduced returns the position without the cards that have one possible mate.
func (p position) deduced() position {
	for card := range p.cards.all() {
		if p.mates[card].size() == 1 {
			return p.without(card, p.mates[card].lowest()).deduced()
		}
	}
	return p
}

// pairings counts the ways to pair up some of the cards.
func (p *position) pairings(cards cardSet) int {
	if cards == 0 {
		return 1
	}
	first := cards.lowest()
	cards &^= only(first)
	mates := p.mates[first] & cards
	if cards.size() == 1 {
		return mates.size()
	}
	count := 0
	for mate := range mates.all() {
		count += p.pairings(cards &^ only(mate))
	}
	return count
}

// key spells a position out in full, so two that share a key differ only in the
// order of their cards. The cards are sorted by their place in the graph, which
// gives most such positions one key.
func (p *position) key() uint64 {
	var color [maxCards]uint32
	for card := range p.cards.all() {
		color[card] = mix(uint32(p.mates[card].size())<<1 | uint32(p.held>>card&1))
	}
	for range 2 {
		last := color
		for card := range p.cards.all() {
			sum := 3 * last[card]
			for other := range (p.cards &^ p.mates[card]).all() {
				sum += last[other]
			}
			color[card] = mix(sum)
		}
	}

	var order [maxCards]int
	size := 0
	for card := range p.cards.all() {
		i := size
		for ; i > 0 && color[order[i-1]] > color[card]; i-- {
			order[i] = order[i-1]
		}
		order[i] = card
		size++
	}

	key := uint64(2) // The leading bit tells the sizes apart.
	if p.idled {
		key++
	}
	for i, card := range order[:size] {
		key = key<<1 | uint64(p.held>>card&1)
		for _, other := range order[:i] {
			key = key<<1 | uint64(p.mates[card]>>other&1)
		}
	}
	return key
}

func mix(x uint32) uint32 {
	x *= 0x9e3779b1
	return (x ^ x>>15) * 0x85ebca6b >> 3
}
