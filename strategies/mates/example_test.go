package mates_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/mates"
)

func Example() {
	referee, err := game.NewReferee(game.Rules{Pairs: 2, Memory: 1})
	if err != nil {
		log.Fatal(err)
	}
	if err := referee.DealDeck(0, 1, 1, 0); err != nil {
		log.Fatal(err)
	}
	turns, err := referee.Play(context.Background(), func(b *game.Board) error {
		var g mates.Graph
		if err := g.Start(b); err != nil {
			return err
		}
		g.Flip(0)
		g.Flip(1)
		g.Forget(1)
		fmt.Println("card 0 may go with", slices.Collect(g.Mates(0).All()))

		mate, _ := g.Flip(2) // It differs from card 0, and that settles both pairs.
		fmt.Println("card 2 goes with", mate)
		g.Flip(mate)
		last := g.Forced()[0]
		g.Flip(last[0])
		g.Flip(last[1])
		return nil
	})
	fmt.Println(turns, err)
	// Output:
	// card 0 may go with [2 3]
	// card 2 goes with 1
	// 3 <nil>
}
