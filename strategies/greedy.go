package strategies

import (
	"cmp"
	"slices"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/mates"
)

// greedy flips the card with the largest share of its possible mates among those
// held. It takes a pair as soon as it is forced, and forgets the held card with
// the most possible mates. This file uses only public names, so that it can be copied.
type greedy struct{ graph mates.Graph }

func (s *greedy) Play(b *game.Board) error {
	g := &s.graph
	if err := g.Start(b); err != nil {
		return err
	}
	memory := cmp.Or(b.Memory(), b.Pairs())
	for !b.Done() {
		for len(g.Held()) > memory {
			g.Forget(s.leastUseful())
		}
		second, known := g.Flip(s.firstFlip())
		if !known {
			second = s.likeliest()
		}
		g.Flip(second)
	}
	return nil
}

func (s *greedy) firstFlip() int {
	if forced := s.graph.Forced(); len(forced) > 0 {
		return forced[0][0]
	}
	return s.likeliest()
}

// likeliest returns the card that is likeliest to match one that is held, which
// the card that is face up is too. Of several, it returns the lowest.
func (s *greedy) likeliest() int {
	g := &s.graph
	best, bestShare := 0, -1.0
	for card := range g.Open().All() {
		if s.holds(card) {
			continue
		}
		if share := float64(s.heldMates(card)) / float64(g.Degree(card)); share > bestShare {
			best, bestShare = card, share
		}
	}
	return best
}

func (s *greedy) holds(location int) bool {
	return slices.ContainsFunc(s.graph.Held(), func(held game.Card) bool { return held.Location == location })
}

// heldMates counts the possible mates of a card that are held.
func (s *greedy) heldMates(location int) (count int) {
	possible := s.graph.Mates(location)
	for _, held := range s.graph.Held() {
		if possible.Has(held.Location) {
			count++
		}
	}
	return count
}

// leastUseful returns the held card with the most possible mates. Of several, it returns the oldest.
func (s *greedy) leastUseful() int {
	byDegree := func(a, b game.Card) int { return s.graph.Degree(a.Location) - s.graph.Degree(b.Location) }
	return slices.MaxFunc(s.graph.Held(), byDegree).Location
}
