package solution

import (
	"math/rand/v2"
	"slices"

	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/shuffle"
)

// From these seeds the shuffle's next state is 0, and the largest. Random cases all but never reach either.
const beforeZero, beforeLargest = 2088216195, 230538014

// Suite returns the inputs to try, each once, in the order that makes the first
// failure the easiest to debug: the smallest boards, the published examples, the
// extreme seeds, states and sizes, and then so many random ones, the same every time.
func Suite(random int) ([]cases.Input, error) {
	var suite inputSet
	for pairs := 1; pairs <= 8; pairs++ {
		suite.add(pairs, 0, 1, 2, 3, 1_000_003)
	}
	published, err := cases.Published()
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(published, func(a, b cases.Case) int { return a.Pairs - b.Pairs })
	for _, c := range published {
		suite.add(c.Pairs, c.Seed)
	}
	for _, pairs := range []int{1, 26, 1<<7 + 1, 1<<8 + 1, 1<<15 + 1, 1<<16 + 1} { // just past each small integer type
		suite.add(pairs, 0, 1<<30, shuffle.MaxSeed)
	}
	for _, pairs := range []int{4, 26, 1<<8 + 1} {
		suite.add(pairs, beforeZero, beforeLargest)
	}
	suite.add(shuffle.MaxPairs, 0)

	dice := rand.New(rand.NewPCG(16009, 0))
	for total := len(suite.inputs) + random; len(suite.inputs) < total; {
		scale := min(shuffle.MaxPairs, 2<<dice.IntN(20)) // Every order of magnitude is as likely.
		suite.add(1+dice.IntN(scale), int(dice.Int32()))
	}
	return suite.inputs, nil
}

// InputsOf returns the inputs of some cases, each once, in their order.
func InputsOf(all []cases.Case) []cases.Input {
	var set inputSet
	for _, c := range all {
		set.add(c.Pairs, c.Seed)
	}
	return set.inputs
}

type inputSet struct {
	inputs []cases.Input
	has    map[cases.Input]bool
}

func (s *inputSet) add(pairs int, seeds ...int) {
	if s.has == nil {
		s.has = map[cases.Input]bool{}
	}
	for _, seed := range seeds {
		in := cases.Input{Pairs: pairs, Seed: seed}
		if !s.has[in] {
			s.has[in] = true
			s.inputs = append(s.inputs, in)
		}
	}
}
