package replay_test

import (
	"context"
	"log"
	"os"

	"example.com/memarena/arena/replay"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func Example() {
	alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
	if err != nil {
		log.Fatal(err)
	}
	g := replay.Game{
		Entrants: []replay.Entrant{{Name: "alex", Strategy: alex}},
		Rules:    game.Rules{Pairs: 2},
		Seed:     42,
	}
	if _, err := replay.Write(context.Background(), os.Stdout, "text", g); err != nil {
		log.Fatal(err)
	}
	// Output:
	// alex, 2 pairs, lcg seed 42
	// deck: 0 1 0 1
	//
	// TURN  LOCATIONS  SYMBOLS  KIND
	//    1  (0,1)      0 1      rule_out
	//    2  (2,0)      0 0      match
	//    3  (3,1)      1 1      match
	//
	// match     takes a pair that it shows in the same turn
	// rule_out  misses, but learns that some cards differ
	//
	// Done in 3 turns.
}
