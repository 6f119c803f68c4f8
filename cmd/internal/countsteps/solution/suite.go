package solution

import (
	"math/rand/v2"
	"slices"

	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/shuffle"
)

// From these seeds the shuffle's next state is 0, and the largest. Random cases all but never reach either.
const beforeZero, beforeLargest = 2088216195, 230538014

// Suite returns the cases to try, each once, in the order that makes the first failure
// the easiest to debug: the smallest boards, the published examples, the extreme
// seeds, states and sizes, and then so many random ones, the same every time.
func Suite(random int) ([]cases.Case, error) {
	var suite []cases.Case
	has := map[cases.Input]bool{}
	add := func(pairs int, seeds ...int) {
		for _, seed := range seeds {
			in := cases.Input{Pairs: pairs, Seed: seed}
			if !has[in] {
				has[in] = true
				suite = append(suite, cases.Case{Input: in})
			}
		}
	}

	for pairs := 1; pairs <= 8; pairs++ {
		add(pairs, 0, 1, 2, 3, 1_000_003)
	}
	published, err := cases.Published()
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(published, func(a, b cases.Case) int { return a.Pairs - b.Pairs })
	for _, c := range published {
		add(c.Pairs, c.Seed)
	}
	for _, pairs := range []int{1, 26, 1<<7 + 1, 1<<8 + 1, 1<<15 + 1, 1<<16 + 1} { // just past each small integer type
		add(pairs, 0, 1<<30, shuffle.MaxSeed)
	}
	for _, pairs := range []int{4, 26, 1<<8 + 1} {
		add(pairs, beforeZero, beforeLargest)
	}
	add(shuffle.MaxPairs, 0)

	dice := rand.New(rand.NewPCG(16009, 0))
	for total := len(suite) + random; len(suite) < total; {
		scale := min(shuffle.MaxPairs, 2<<dice.IntN(20)) // Every order of magnitude is as likely.
		add(1+dice.IntN(scale), int(dice.Int32()))
	}
	return suite, nil
}
