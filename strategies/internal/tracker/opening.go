package tracker

import "slices"

func (p *Player) firstFlip() int { return p.likely().lowest() }

func (p *Player) secondFlip(int) int { return p.likely().highest() }

// likely returns the cards that may be the mates of the most held cards, oldest first.
func (p *Player) likely() set {
	p.choice = append(p.choice[:0], p.cards...)
	for _, card := range p.held {
		p.choice.narrow(p.mates(card))
	}
	return p.choice
}

// leastUseful returns the held card with the most possible mates.
func (p *Player) leastUseful() int {
	return slices.MaxFunc(p.held, func(a, b int) int { return p.degree[a] - p.degree[b] })
}
