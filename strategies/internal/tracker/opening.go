package tracker

import (
	"math/bits"
	"slices"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/mates"
)

// opening is the policy for big boards. It compares each flip with as many held
// cards as it can, and follows those cards until it finds their mates.
//
// A turn also compares its own two cards. They come from opposite ends, because
// the low cards are followed first, so a comparison with one is seldom wasted.
type opening struct{ choice mates.Set }

func (o *opening) firstFlip(g *mates.Graph) int {
	open, i := o.open(g), 0
	for open[i] == 0 {
		i++
	}
	return 64*i + bits.TrailingZeros64(open[i])
}

func (o *opening) secondFlip(g *mates.Graph) int {
	open := o.open(g)
	i := len(open) - 1
	for open[i] == 0 {
		i--
	}
	return 64*i + bits.Len64(open[i]) - 1
}

// open returns the cards that may be the mates of all that are held, or else of the oldest.
func (o *opening) open(g *mates.Graph) mates.Set {
	o.choice = append(o.choice[:0], g.Open()...)
	for _, card := range g.Held() {
		narrow(o.choice, g.Mates(card.Location))
	}
	return o.choice
}

// narrow keeps the cards of a set that are also in another, unless there are none.
func narrow(s, other mates.Set) {
	for i := range s {
		if s[i]&other[i] != 0 {
			for j := range s {
				s[j] &= other[j]
			}
			return
		}
	}
}

// leastUseful returns the held card with the most possible mates.
func (*opening) leastUseful(g *mates.Graph) int {
	byDegree := func(a, b game.Card) int { return g.Degree(a.Location) - g.Degree(b.Location) }
	return slices.MaxFunc(g.Held(), byDegree).Location
}
