package tracker

import "slices"

// opening is the policy for big boards. It compares each flip with as many held
// cards as it can, and follows those cards until it finds their mates.
//
// A turn also compares its own two cards. They come from opposite ends, because
// the low cards are followed first, so a comparison with one is seldom wasted.
type opening struct{ choice set }

func (o *opening) firstFlip(p *position) int { return o.open(p).lowest() }

func (o *opening) secondFlip(p *position) int { return o.open(p).highest() }

// open returns the cards that may be the mates of all that are held, or else of the oldest.
func (o *opening) open(p *position) set {
	o.choice = append(o.choice[:0], p.cards...)
	for _, card := range p.held {
		o.choice.narrow(p.mates(card))
	}
	return o.choice
}

// leastUseful returns the held card with the most possible mates.
func (*opening) leastUseful(p *position) int {
	return slices.MaxFunc(p.held, func(a, b int) int { return p.degree[a] - p.degree[b] })
}
