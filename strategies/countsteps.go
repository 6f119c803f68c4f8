package strategies

import (
	"fmt"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
)

// CountSteps returns the turns that Alex takes on the LCG shuffle of a seed,
// which is the answer to TopCoder problem 16009, MemoryGame. It counts straight
// from the deck, so it and Alex under the referee are a check on each other.
func CountSteps(pairs, seed int) (int, error) {
	if _, err := (game.Rules{Pairs: pairs}).Resolve(); err != nil {
		return 0, err
	}
	if seed < 0 || seed > shuffle.MaxSeed {
		return 0, fmt.Errorf("seed must be from 0 to %d, not %d", shuffle.MaxSeed, seed)
	}
	deck, seen := make([]int32, 2*pairs), make([]bool, pairs)
	shuffle.LCG(deck, seed)
	turns := 0
	for ; len(deck) > 0; turns++ {
		if seen[deck[0]] {
			deck = deck[1:]
			continue
		}
		if seen[deck[1]] {
			turns++
		}
		seen[deck[0]], seen[deck[1]] = true, true
		deck = deck[2:]
	}
	return turns, nil
}
