package game_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/memarena/strategies/game"
)

// pairing gives each location the first location that has its symbol.
func pairing(deck []int) []int {
	var firsts []int
	for _, symbol := range deck {
		firsts = append(firsts, slices.Index(deck, symbol))
	}
	return firsts
}

// scanning tries the lowest card against each of the others, and holds nothing.
func scanning(b *game.Board) error {
	for first := 0; !b.Done(); first++ {
		for second := 2*b.Pairs() - 1; !b.Removed(first); second-- {
			if !b.Removed(second) {
				one, other := b.Flip(first), b.Flip(second)
				b.Forget(one)
				b.Forget(other)
			}
		}
	}
	return nil
}

func TestEachDealerIsAsItsFactsSay(t *testing.T) {
	for _, dealer := range game.Dealers() {
		rules := game.Rules{Pairs: 9, Memory: 2, Dealer: dealer}
		facts := rules.Facts()
		referee := newReferee(t, rules, 7)
		dealt := referee.Deck()
		turns, err := referee.Play(t.Context(), scanning)
		if err != nil || turns < facts.Floor {
			t.Errorf("%s: got %d, %v, and the floor is %d", dealer, turns, err, facts.Floor)
		}
		if changed := !slices.Equal(dealt, referee.Deck()); changed != facts.Adaptive {
			t.Errorf("%s dealt %v and ended with %v", dealer, dealt, referee.Deck())
		}

		salted := rules
		salted.Salt = "pepper"
		if _, err := salted.Resolve(); (err == nil) != facts.TakesSalt {
			t.Errorf("%s with a salt: %v", dealer, err)
		}
		if facts.Shuffled {
			public := !facts.TakesSalt || slices.Equal(pairing(dealt), pairing(newReferee(t, salted, 7).Deck()))
			if public != facts.Public {
				t.Errorf("%s: its deals are public: %t", dealer, public)
			}
		}

		rules.Pairs = 3
		pairings := map[string]bool{}
		for seed := range 15 {
			pairings[fmt.Sprint(pairing(newReferee(t, rules, seed).Deck()))] = true
		}
		if every := len(pairings) == 15 && rules.Facts().Games == 15; every != facts.EveryPairing {
			t.Errorf("%s deals %d of the 15 pairings", dealer, len(pairings))
		}
	}
}
