package arena_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func standings(table arena.Table) string {
	var words []string
	for _, row := range table.Rows {
		words = append(words, fmt.Sprint(row.Rank, " ", row.Strategy))
	}
	for _, v := range table.Versus {
		words = append(words, string(v.Verdict))
	}
	return strings.Join(words, ", ")
}

func TestRanksInventNoCertainty(t *testing.T) {
	for _, c := range []struct {
		dealer             game.Dealer
		pairs              int
		seeds, specs, want string
		intervals, fewNote bool
	}{
		{game.LCG, 26, "0..99", "survey blocks:slots=26 alex", "1 alex, 1 blocks:slots=26, 3 survey, identical, better, better", true, false},
		{game.LCG, 26, "0..99", "alex scan", "1 alex, 1 scan, undecided", true, false},
		{game.LCG, 26, "0..28", "survey blocks:slots=26 alex", "1 alex, 1 blocks:slots=26, 3 survey, identical, undecided, undecided", false, true},
		{game.LCG, 26, "0..29", "survey alex", "1 alex, 2 survey, better", true, false},
		{game.LCG, 26, "5", "survey alex", "1 alex, 2 survey, undecided", false, true},
		{game.LCG, 1, "0..99", "random alex", "1 alex, 1 random, identical", false, false},
		// Against the adversary these never vary: 2n-1 turns, and 2n.
		{game.Adversary, 8, "0..29", "survey alex", "1 alex, 2 survey, better", false, false},
	} {
		plan := planOf(t, nil, c.pairs, c.seeds, strings.Fields(c.specs)...)
		plan.Dealer = c.dealer
		result := run(t, arena.Runner{}, plan)
		table, top := result.Tables[0], result.Tables[0].Rows[0]
		if got := standings(table); got != c.want || (top.CILow != nil) != c.intervals || (len(table.Notes) > 0) != c.fewNote || (top.SD == nil) != (table.Games == 1) {
			t.Errorf("%+v: got %s in %s", c, got, encode(t, result))
		}
	}
}

// The figures are worked out here the textbook way, from the single games.
func TestIntervalsFollowFromTheGames(t *testing.T) {
	turns := map[string][]float64{}
	table := run(t, arena.Runner{OnGame: func(g arena.Game) error {
		turns[g.Strategy] = append(turns[g.Strategy], float64(g.Turns))
		return nil
	}}, planOf(t, nil, 26, "0..9999", "alex", "scan:order=reverse,evens", "survey", "random")).Tables[0]
	check := func(name string, values []float64, critical, mean float64, low, high *float64) {
		var sum, squares float64
		for _, x := range values {
			sum += x
		}
		want := sum / 10000
		for _, x := range values {
			squares += (x - want) * (x - want)
		}
		half := critical * math.Sqrt(squares/9999/10000)
		if math.Abs(mean-want)+math.Abs(*low-(want-half))+math.Abs(*high-(want+half)) > 1e-6 {
			t.Errorf("%s: got %g in %g..%g, want %g ±%g", name, mean, *low, *high, want, half)
		}
	}
	for _, row := range table.Rows {
		games := turns[row.Strategy]
		check(row.Strategy, games, 1.96020126, row.Mean, row.CILow, row.CIHigh)
		if row.MinSeed != slices.Index(games, slices.Min(games)) || row.MaxSeed != slices.Index(games, slices.Max(games)) {
			t.Errorf("%s: the best and worst seeds are %d and %d", row.Strategy, row.MinSeed, row.MaxSeed)
		}
	}
	for _, v := range table.Versus {
		var diffs []float64
		signs := map[bool]int64{}
		for seed, a := range turns[v.A] {
			if diffs = append(diffs, a-turns[v.B][seed]); diffs[seed] != 0 {
				signs[diffs[seed] < 0]++
			}
		}
		check(v.A+" against "+v.B, diffs, 2.80765708, v.MeanDiff, v.CILow, v.CIHigh) // at 5% over ten comparisons
		if v.Wins != signs[true] || v.Losses != signs[false] {
			t.Errorf("%+v, want %v", v, signs)
		}
	}
	if len(table.Versus) != 10 {
		t.Errorf("%d comparisons", len(table.Versus))
	}
}

// On fair shuffles, Alex is equally good in every order.
func TestFalseVerdictsAreAsRareAsPromised(t *testing.T) {
	for _, specs := range [][]string{{"alex", "scan"}, {"alex", "scan:order=reverse,evens,random"}} {
		plan, wrong := planOf(t, strategies.Builtin(), 12, "0", specs...), 0
		plan.Dealer = game.Uniform
		for i := range 1000 {
			plan.Tables[0].Seeds = seedsOf(t, fmt.Sprint(100*i, "..", 100*i+99))
			if strings.Contains(standings(run(t, arena.Runner{Workers: 1}, plan).Tables[0]), "better") {
				wrong++
			}
		}
		t.Logf("%v: %d of 1,000 runs have a false verdict", specs, wrong)
		if wrong > 70 || wrong < 20 { // Too few would mean intervals too wide to find anything.
			t.Fail()
		}
	}
}
