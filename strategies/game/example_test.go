package game_test

import (
	"context"
	"fmt"
	"log"

	"example.com/memarena/strategies/game"
)

// A strategy can be tested on a deck written by hand. This one tries the lowest
// card against each of the others.
func Example() {
	tryAll := func(b *game.Board) error {
		for first := 0; !b.Done(); first++ {
			for second := first + 1; !b.Removed(first); second++ {
				if !b.Removed(second) {
					b.Flip(first)
					b.Flip(second)
				}
			}
		}
		return nil
	}

	referee, err := game.NewReferee(game.Rules{Pairs: 2})
	if err != nil {
		log.Fatal(err)
	}
	if err := referee.DealDeck(0, 1, 0, 1); err != nil {
		log.Fatal(err)
	}
	referee.OnFlip = func(card game.Card) { fmt.Print(card.Location, " ") }
	fmt.Println(referee.Play(context.Background(), tryAll))
	// Output: 0 1 0 2 1 3 3 <nil>
}
