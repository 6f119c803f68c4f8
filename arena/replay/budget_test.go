package replay

import (
	"fmt"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

// On the deck 0 1 2 0 1 2, it flips a card twice, takes a pair, flips one that is gone, and misses.
var clumsy = scripted("clumsy", 1, 1, 0, 3, 0, 1, 2, 4, 1)

func TestAStoppedGameWithIllegalTurns(t *testing.T) {
	g := onDeck(t, 0, clumsy)
	g.Rules.MaxTurns, g.Rules.Budget = 0, 4
	for format, wanted := range map[string][]string{
		"text": {
			"clumsy, 3 pairs, budget 4,", "   1  (1,1)      1 -      illegal\n", "   3  (0)        -        illegal\n",
			"Stopped after 4 turns with 2 pairs left, which scores 6.",
		},
		"json": {
			`{"locations":[1,1],"symbols":[1],"match":false,"kind":"illegal"}`,
			`{"locations":[0],"symbols":[],"match":false,"kind":"illegal"}`, `"score": 6,`, `"fault": null`,
		},
	} {
		for _, want := range wanted {
			if text := written(t, format, g); !strings.Contains(text, want) {
				t.Errorf("%q is not in\n%s", want, text)
			}
		}
	}
	frames := framesOf(t, g)
	expectText(t, fmt.Sprint(len(frames), frames[3].Bad, frames[3].Kind), "6 [0]illegal")
	expectText(t, frames[3].Status, "Turn 3 of 4: location 0 cannot be flipped, which ends the turn. Pairs left: 2.")
	expectText(t, boardAfter(frames), "gone seen seen gone unseen unseen")
}

func TestTheAccountUnderABudget(t *testing.T) {
	s := seriesOf(game.Rules{Pairs: 3}, 2, clumsy.Strategy, "own")
	s.plan.Decks, s.plan.Budget = onDeck(t, 0).Rules.Decks, 4
	account, text := accountOf(t, s)
	f := account.Account[0].figures
	if *f.Score != 6 || f.Turns != 4 || *f.Illegal != 2 || f.Match != 1 || f.RuleOut != 1 {
		t.Errorf("got\n%s", text)
	}
}
