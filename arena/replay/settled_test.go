package replay

import (
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

// Some of these games run out of turns, and some stop with a card face up.
func TestTheDeniersReplayIsThatOfADeckThatFits(t *testing.T) {
	for seed := range 200 {
		rules := game.Rules{Pairs: 2 + seed%5, Memory: 1 + seed%3, Dealer: game.Denier, MaxTurns: int64(1 + seed)}
		player := Entrant{Strategy: playFunc(func(b *game.Board) error {
			playAtRandom(b, make([]int, 2*b.Pairs()))
			return nil
		})}
		if seed%50 == 49 {
			player = scripted("", 0, 11, forget(0), forget(1), 1)
		}
		g := Game{Entrants: []Entrant{player}, Rules: resolved(t, rules), Seed: seed}
		_, denied, _ := strings.Cut(written(t, "json", g), `"turns"`)
		_, deck, _ := strings.Cut(denied, `"deck": [`)
		decks, err := game.NewDecks(slices.Values([][]string{strings.Split(strings.Trim(deck, "]}\n"), ",")}))
		if err != nil {
			t.Fatal(err)
		}
		g.Rules.Dealer, g.Rules.Decks = game.Custom, decks
		_, dealt, _ := strings.Cut(written(t, "json", g), `"turns"`)
		expectText(t, denied, dealt)
	}
}
