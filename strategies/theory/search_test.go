package theory

import (
	"math"
	"slices"
)

// maxSolved is the most pairs on which the game is solved for any memory.
const maxSolved = 5

// A solver finds best play under the memory rule. Every pair takes one turn that
// matches, whenever that is played, so it counts only the misses. It sums them
// over the pairings that a position allows, which keeps every value an integer.
//
// It leaves out only moves that cannot help: to flip a card that is held, to
// forget more than the rule asks, to pass over a mate that is known, and to rule
// nothing out on two turns running. Such a turn only changes what is held, and
// pays only if both of its cards are kept, so it takes a memory of 4 to use two.
type solver struct {
	memory int
	known  map[uint64]value
}

type value struct {
	pairings int32
	misses   int32 // a lower bound, unless exact
	exact    bool
}

const noLimit = math.MaxInt32 / 2

// solve returns the least mean that any player can reach.
func solve(pairs, memory int) float64 {
	s := solver{memory: memory, known: map[uint64]value{}}
	v := s.evaluate(newPosition(pairs), noLimit)
	return float64(int(v.misses)+pairs*int(v.pairings)) / float64(v.pairings)
}

// evaluate returns the value of a position between turns. It may stop at a
// lower bound, once that has reached the limit.
func (s *solver) evaluate(p position, limit int32) value {
	p = p.deduced()
	if p.cards == 0 {
		return value{pairings: 1, exact: true}
	}
	key := p.key()
	v, found := s.known[key]
	if !found {
		v.pairings = int32(p.pairings(p.cards))
		v.exact = v.pairings <= 1
	}
	if v.exact || v.misses >= limit {
		return v
	}
	v.misses = s.best(s.moves(p, v.pairings), limit)
	v.exact = v.misses < limit
	s.known[key] = v
	return v
}

// A move is what may come next: a turn, or forgetting one symbol.
type move struct {
	misses int32    // of its own, and all that follow in the pairings where it finds a pair
	rest   position // where it leads in the other pairings
	others int32    // how many those are
}

func (s *solver) best(moves []move, limit int32) int32 {
	// The sooner a good move is tried, the more of the others are cut short.
	slices.SortFunc(moves, func(a, b move) int { return int(a.others - b.others) })
	least := int32(noLimit)
	for _, m := range moves {
		misses := m.misses
		if m.others > 0 && misses < min(least, limit) {
			misses += s.evaluate(m.rest, min(least, limit)-misses).misses
		}
		least = min(least, misses)
	}
	return least
}

func (s *solver) moves(p position, pairings int32) (moves []move) {
	if p.held.size() > s.memory {
		for card := range p.held.all() {
			rest := p
			rest.held &^= only(card)
			moves = append(moves, move{rest: rest, others: pairings})
		}
		return moves
	}
	for first := range (p.cards &^ p.held).all() {
		m := move{rest: p.holding(first), others: pairings}
		for mate := range (p.mates[first] & p.held).all() {
			v := s.evaluate(p.without(first, mate), noLimit)
			m.misses += v.misses
			m.others -= v.pairings
		}
		if m.others == 0 {
			moves = append(moves, m)
			continue
		}
		for second := range (p.cards &^ m.rest.held).all() {
			turn := s.finish(m, first, second)
			turn.rest.idled = turn.rest.mates == p.mates
			if !p.idled || !turn.rest.idled {
				moves = append(moves, turn)
			}
		}
	}
	return moves
}

// finish adds the second flip to a turn whose first has found no mate.
func (s *solver) finish(m move, first, second int) move {
	p := m.rest
	for mate := range (p.mates[second] & p.held).all() {
		v := s.evaluate(p.without(second, mate), noLimit)
		m.misses += v.misses
		m.others -= v.pairings
		if mate != first {
			m.misses += v.pairings
		}
	}
	m.misses += m.others
	m.rest = p.holding(second)
	return m
}
