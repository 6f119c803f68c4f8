package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

func decksOf(lines ...string) (*game.Decks, error) {
	var decks [][]string
	for _, line := range lines {
		decks = append(decks, strings.Fields(line))
	}
	return game.NewDecks(slices.Values(decks))
}

func TestOwnDecksAreDealtInRotation(t *testing.T) {
	decks, err := decksOf("2 0 1 1 0 2", "cat cat dog 7 dog 7")
	if err != nil {
		t.Fatal(err)
	}
	firsts := map[int]int{}
	for seed := range 600 {
		deck := newReferee(t, game.Rules{Pairs: 3, Decks: decks}, seed).Deck()
		if seed%2 == 0 && fmt.Sprint(deck) != "[2 0 1 1 0 2]" || seed%2 == 1 && (deck[0] != deck[1] || deck[2] != deck[4] || deck[3] != deck[5]) {
			t.Fatalf("seed %d deals %v", seed, deck)
		}
		firsts[deck[0]] += seed % 2
	}
	// Were words numbered as they come, or by the alphabet, the first would always be 0.
	if min(firsts[0], firsts[1], firsts[2]) < 70 {
		t.Errorf("cat's symbols over 300 games: %v", firsts)
	}
}

func TestTheHashIsOfTheDeals(t *testing.T) {
	hash := func(lines ...string) string {
		decks, err := decksOf(lines...)
		if err != nil {
			t.Fatal(err)
		}
		return decks.Hash
	}
	if hash("a b a b") != hash("y x y x") {
		t.Error("other words for the same pairs give another hash")
	}
	hashes := []string{hash("a b a b"), hash("0 1 0 1"), hash("1 0 1 0"), hash("a b b a"), hash("a b a b", "a b b a"), hash("a b b a", "a b a b")}
	if len(slices.Compact(slices.Sorted(slices.Values(hashes)))) != len(hashes) {
		t.Errorf("different deals share a hash: %q", hashes)
	}
}

func TestBadDecksAndTheirRules(t *testing.T) {
	for want, lines := range map[string][]string{
		"there are no decks":                     {},
		`the card "b" stands once`:               {"a b a"},
		`the card "a" stands 4 times`:            {"a a a a"},
		"this deck has 2 cards, and the first 4": {"a b a b", "a a"},
	} {
		if _, err := decksOf(lines...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", lines, err, want)
		}
	}
	decks, _ := decksOf("a b a b")
	for want, rules := range map[string]game.Rules{
		"pairs is 3, but the decks have 2": {Pairs: 3, Decks: decks},
		"dealer cannot be uniform":         {Pairs: 2, Decks: decks, Dealer: game.Uniform},
		"the decks have no cards":          {Pairs: 2, Decks: &game.Decks{Pairs: 2, Count: 1, Hash: decks.Hash}},
	} {
		referee, err := game.NewReferee(rules)
		if err == nil {
			err = referee.Deal(0)
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
