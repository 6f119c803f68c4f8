package strategies

import (
	"fmt"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/internal/tracker"
	"example.com/memarena/strategies/mates"
)

// The tracker keeps the graph of the pairs of locations that it has not ruled
// out. It takes a pair that is forced, and chooses its flips and what to forget
// by what they would rule out. It holds as many symbols as the board allows.
func trackerFamily() Family {
	return Family{
		Name: "tracker",
		Summary: "the strongest under --memory: tracks which locations may still be mates, " +
			"and chooses its last flips with small neural networks",
		New:      func(Params) (Strategy, error) { return new(tracker.Player), nil },
		fit:      fitGraph,
		refitted: tracker.IsRefitted,
	}
}

// The family stands here so that greedy.go can be copied as it is.
func greedyFamily() Family {
	return Family{
		Name:    "greedy",
		Summary: "for --memory, and short enough to copy: flips the card that is likeliest to match one that it holds",
		New:     func(Params) (Strategy, error) { return new(greedy), nil },
		fit:     fitGraph,
	}
}

func fitGraph(_ Entrant, rules game.Rules) error {
	if rules.Pairs > mates.MaxPairs {
		return fmt.Errorf("plays at most %d pairs, not %d: its graph grows as their square; "+
			"blocks and limited play any size", mates.MaxPairs, rules.Pairs)
	}
	return nil
}
