package arena_test

import (
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func TestABudgetThatNoGameReachesChangesNoFigure(t *testing.T) {
	for _, dealer := range []game.Dealer{game.LCG, game.Uniform, game.Adversary} {
		plan := planOf(t, nil, 8, "0..199", "alex", "cautious", "limited:slots=2", "random")
		plan.Dealer = dealer
		want := run(t, arena.Runner{}, plan)
		plan.Budget = want.Tables[0].Rows[3].Max // A game that ends on the last turn is finished.
		got := run(t, arena.Runner{}, plan)
		for i, row := range got.Tables[0].Rows {
			if *row.Matched != 1 {
				t.Errorf("%s: %s matched %v", dealer, row.Strategy, *row.Matched)
			}
			got.Tables[0].Rows[i].Matched = nil
		}
		if got.Plan = want.Plan; encode(t, got) != encode(t, want) {
			t.Errorf("%s: got %s\nwant %s", dealer, encode(t, got), encode(t, want))
		}
	}
}

// tidyAtTheEnd plays as Alex, but only if its last game came to an end.
type tidyAtTheEnd struct {
	alex    strategies.Strategy
	playing bool
}

func (s *tidyAtTheEnd) Play(b *game.Board) error {
	if s.playing {
		return nil
	}
	s.playing = true
	err := s.alex.Play(b)
	s.playing = false
	return err
}

func TestStoppedGames(t *testing.T) {
	catalog := append(strategies.Builtin(), strategies.Family{
		Name: "tidy",
		New: func(strategies.Params) (strategies.Strategy, error) {
			alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
			return &tidyAtTheEnd{alex: alex}, err
		},
	})
	// On 2 pairs, Alex needs 2 turns for one of the 3 pairings. In the others he has one pair left by then.
	plan := planOf(t, catalog, 2, "0..2", "alex", "tidy")
	plan.Dealer, plan.Budget = game.Exhaustive, 2
	result := run(t, arena.Runner{Catalog: catalog, Workers: 1, KeepScores: true}, plan)
	reopened, err := arena.ParseResult([]byte(encode(t, result)))
	if err != nil || encode(t, reopened) != encode(t, result) {
		t.Fatalf("it does not open as it was saved: %v", err)
	}
	for _, name := range []string{"alex", "tidy"} {
		row := rowOf(t, result.Tables[0], name)
		if row.TotalTurns != 2+3+3 || *row.Matched != 4.0/6 || !result.Tables[0].Stopped() {
			t.Errorf("got %s", encode(t, row))
		}
	}
}
