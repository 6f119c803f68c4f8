package arena_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func TestOneNameWithOtherParametersInEachTable(t *testing.T) {
	table := func(pairs int, slots string) arena.TablePlan {
		entrant := strategies.Entrant{Name: "mine", Family: "limited", Params: strategies.Params{"slots": slots}}
		return arena.TablePlan{Pairs: pairs, Seeds: seedsOf(t, "0..999"), Roster: []strategies.Entrant{entrant}}
	}
	result := run(t, arena.Runner{Workers: 1}, arena.Plan{Tables: []arena.TablePlan{table(4, "2"), table(26, "13")}})
	if got := fmt.Sprintf("%.2f", result.Tables[1].Rows[0].Mean); got != "43.55" {
		t.Errorf("with 13 slots the mean is %s", got)
	}
}

func TestAResultSharesNothingWithItsCaller(t *testing.T) {
	plan := planOf(t, nil, 8, "0..49", "limited")
	plan.Bots = []arena.Bot{{Name: "limited", Command: []string{"a"}}}
	first := run(t, arena.Runner{}, plan)
	before := encode(t, first)

	plan.Tables[0].Roster[0].Params["slots"], plan.Tables[0].Seeds = "2", seedsOf(t, "50..99")
	if _, err := arena.Merge(first, run(t, arena.Runner{}, plan)); !strings.Contains(fmt.Sprint(err), "with the parameters") {
		t.Errorf("two strategies merged: %v", err)
	}
	plan.Bots[0].Command[0] = "b"
	merged, err := arena.Merge(first)
	if err != nil {
		t.Fatal(err)
	}
	merged.Plan.Tables[0].Roster[0].Params["slots"] = "3"
	clear(merged.Tables[0].Rows[0].Histogram)
	if encode(t, first) != before {
		t.Error("the first result has changed")
	}
}

func TestPlansThatWouldPlayOtherGamesAreRefused(t *testing.T) {
	salted := planOf(t, nil, 4, "0..9", "alex")
	salted.Dealer, salted.Salt = game.Uniform, "pepper"
	decks, err := game.NewDecks(slices.Values([][]string{{"a", "b", "a", "b"}}))
	if err != nil {
		t.Fatal(err)
	}
	own := planOf(t, nil, 2, "0", "alex")
	own.Decks = decks
	bounded := planOf(t, nil, 4, "0..9", "limited", "alex")
	bounded.Tables[0].Memory = 2

	for _, c := range []struct {
		plan arena.Plan
		want string
	}{
		{planOf(t, with(strategies.Builtin(), "random", failingOn(t)), 4, "0..9", "random"), `"random" is your own, but this catalog has only the built-in one`},
		{run(t, arena.Runner{}, salted).Plan, "does not hold the salt"},
		{saved(t, run(t, arena.Runner{}, salted)).Plan, "does not hold the salt"},
		{run(t, arena.Runner{}, own).Plan, "the decks have no cards"},
		{bounded, `"alex" cannot play under memory = 2`},
	} {
		if result, err := (arena.Runner{}).Run(t.Context(), c.plan); result != nil || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestATableForEachBound(t *testing.T) {
	plan := planOf(t, nil, 10, "0..199", "limited", "blocks")
	plan.Tables = append(plan.Tables, plan.Tables[0])
	plan.Tables[0].Memory, plan.Tables[1].Memory = 4, 2
	result := saved(t, run(t, arena.Runner{}, plan))
	for i, memory := range []int{2, 4} {
		spec := fmt.Sprint("limited:slots=", memory)
		free := run(t, arena.Runner{}, planOf(t, nil, 10, "0..199", spec))
		row, _ := result.Tables[i].Row("limited")
		if result.Tables[i].Memory != memory || row.TotalTurns != free.Tables[0].Rows[0].TotalTurns {
			t.Errorf("memory %d: got %s", memory, encode(t, result))
		}
	}
}

func TestRemainingCountsAShardsOwnSeeds(t *testing.T) {
	plan, shard := planOf(t, nil, 4, "0..99", "alex"), arena.Shard{Number: 2, Of: 4}
	begun := run(t, arena.Runner{}, planOf(t, nil, 4, "25..34", "alex"))
	for want, resume := range map[int64]*arena.Result{25: nil, 15: begun, 0: run(t, arena.Runner{Shard: shard}, plan)} {
		if got, err := (arena.Runner{Shard: shard, Resume: resume}).Remaining(plan); got != want || err != nil {
			t.Errorf("got %d, %v, want %d", got, err, want)
		}
	}
}
