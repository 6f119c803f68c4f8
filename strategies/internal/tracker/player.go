// Package tracker is the strongest player of the game with bounded memory.
//
// All that it knows is a [mates.Graph]. Every flip compares one card with all that
// are held, so it either finds a pair or takes edges out of the graph.
//
// A turn has three choices: the first flip, the second, and what to forget. While
// the board is big a quick rule makes them (opening.go). On the last 32 pairs each
// candidate is measured (survey.go, features.go) and scored by a small network
// (network.go). The program in the folder fit makes weights for the networks.
package tracker

import (
	"cmp"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/mates"
)

// A policy makes a turn's choices, as locations. It never flips a card that is held,
// and its second flip may be the mate of one that is, so every turn makes progress.
type policy interface {
	firstFlip(*mates.Graph) int
	secondFlip(*mates.Graph) int
	leastUseful(*mates.Graph) int
}

// A Player plays one game at a time. The zero value is ready.
type Player struct {
	// Choose, if set, takes the place of the networks. It returns a candidate's index.
	Choose func(*mates.Graph, *Choice) int

	graph   mates.Graph
	policy  policy
	opening opening
	fitted  fitted
}

// Play plays a game to its end.
func (p *Player) Play(b *game.Board) error {
	g := &p.graph
	if err := g.Start(b); err != nil {
		return err
	}
	memory := cmp.Or(b.Memory(), b.Pairs())
	p.policy = &p.opening
	for pairsLeft := b.Pairs(); pairsLeft > 0; {
		if 2*(pairsLeft-len(g.Forced())) <= surveyed && p.policy != &p.fitted {
			p.fitted.start(g, memory, p.Choose)
			p.policy = &p.fitted
		}
		for len(g.Held()) > memory {
			g.Forget(p.policy.leastUseful(g))
		}
		if b.Removed(p.turn()) {
			pairsLeft--
		}
	}
	return nil
}

// turn plays a turn, and returns the location of its first flip.
func (p *Player) turn() (first int) {
	g := &p.graph
	if forced := g.Forced(); len(forced) > 0 {
		first = forced[0][0]
	} else {
		first = p.policy.firstFlip(g)
	}
	second, known := g.Flip(first)
	if !known {
		second = p.policy.secondFlip(g)
	}
	g.Flip(second)
	return first
}
