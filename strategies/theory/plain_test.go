package theory

import (
	"math"
	"slices"
	"testing"
)

// plainOptimum is the solver's plain twin. It knows no graph, no symmetry and
// no move that cannot help: a state is the pairings still possible and the cards
// held, every flip and every way to forget is tried, and the values are iterated.
func plainOptimum(pairs, memory int) float64 {
	g := plainGame{memory: memory, cards: 2 * pairs, turns: map[plainState]float64{}}
	g.list(make([]int, g.cards), 1<<g.cards-1)
	start := plainState{left: 1<<g.cards - 1}
	for i := range g.mates {
		start.possible[i] = true
	}
	g.value(start)
	for changed := true; changed; {
		changed = false
		for _, state := range slices.Backward(g.states) {
			before := len(g.states)
			turns := g.bestTurn(state)
			changed = changed || turns > g.turns[state] || len(g.states) > before
			g.turns[state] = turns
		}
	}
	return g.turns[start] / float64(len(g.mates))
}

type plainGame struct {
	memory, cards int
	mates         [][]int // each pairing, as every card's mate
	states        []plainState
	turns         map[plainState]float64 // summed over the possible pairings
}

type plainState struct {
	possible   [15]bool
	left, held cardSet
}

func (g *plainGame) list(mates []int, left cardSet) {
	if left == 0 {
		g.mates = append(g.mates, append([]int(nil), mates...))
		return
	}
	first := left.lowest()
	for mate := range (left &^ only(first)).all() {
		mates[first], mates[mate] = mate, first
		g.list(mates, left&^only(first)&^only(mate))
	}
}

func (g *plainGame) value(s plainState) float64 {
	turns, seen := g.turns[s]
	if !seen && s.left != 0 {
		g.turns[s] = 0
		g.states = append(g.states, s)
	}
	return turns
}

// flip returns a state for each thing that a card may show: the card held that is its mate, or -1.
func (g *plainGame) flip(s plainState, card int) map[int]plainState {
	outcomes := map[int]plainState{}
	for i, mates := range g.mates {
		if !s.possible[i] {
			continue
		}
		mate := mates[card]
		if s.held&only(mate) == 0 {
			mate = -1
		}
		next := outcomes[mate]
		next.possible[i], next.left, next.held = true, s.left, s.held
		if mate < 0 {
			next.held |= only(card)
		}
		outcomes[mate] = next
	}
	return outcomes
}

func (g *plainGame) bestTurn(s plainState) float64 {
	best := math.Inf(1)
	for first := range s.left.all() {
		turns := 0.0
		for _, shown := range g.flip(s, first) {
			least := math.Inf(1)
			for second := range (s.left &^ only(first)).all() {
				least = min(least, g.secondFlip(shown, first, second))
			}
			turns += least
		}
		best = min(best, turns)
	}
	return best
}

func (g *plainGame) secondFlip(s plainState, first, second int) (turns float64) {
	for _, shown := range g.flip(s, second) {
		matched := false // The same in every pairing left, since the first symbol is held.
		for i, mates := range g.mates {
			if shown.possible[i] {
				turns++
				matched = mates[first] == second
			}
		}
		if matched {
			shown.left &^= only(first) | only(second)
			shown.held &= shown.left
		}
		least := math.Inf(1)
		for kept := range shown.held + 1 {
			if kept&^shown.held == 0 && kept.size() <= g.memory {
				least = min(least, g.value(plainState{shown.possible, shown.left, kept}))
			}
		}
		turns += least
	}
	return turns
}

func TestTheSolverAgreesWithBruteForce(t *testing.T) {
	boards := []board{{2, 1}}
	if *slow {
		boards = append(boards, board{3, 1})
	}
	for _, b := range boards {
		if got, want := solve(b.pairs, b.memory), plainOptimum(b.pairs, b.memory); got != want {
			t.Errorf("%+v: got %v, want %v", b, got, want)
		}
	}
}
