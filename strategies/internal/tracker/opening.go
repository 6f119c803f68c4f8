package tracker

import "slices"

// opening is the policy for big boards.
type opening struct{ choice set }

func (o *opening) firstFlip(p *position) int { return o.likely(p).lowest() }

func (o *opening) secondFlip(p *position) int { return o.likely(p).highest() }

// likely returns the cards that may be the mates of the most held cards, oldest first.
func (o *opening) likely(p *position) set {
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
