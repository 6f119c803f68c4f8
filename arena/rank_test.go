package arena_test

import (
	"fmt"
	"math"
	"math/rand/v2"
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

// The figures are worked out here the textbook way, from the single games. The
// critical values are Student's for 9,999 degrees, alone and over ten comparisons.
func TestIntervalsFollowFromTheGames(t *testing.T) {
	turns := map[string][]float64{}
	result := run(t, arena.Runner{OnGame: func(g arena.Game) error {
		turns[g.Strategy] = append(turns[g.Strategy], float64(g.Turns))
		return nil
	}}, planOf(t, nil, 26, "0..9999", "alex", "scan:order=reverse,evens", "survey", "random"))

	for confidence, critical := range map[float64][2]float64{0.95: {1.96020126, 2.80765708}, 0.5: {0.67451429, 1.96020126}, 0.995: {2.80765708, 3.48189817}} {
		reranked, err := result.Rerank("", confidence)
		if err != nil {
			t.Fatal(err)
		}
		table := reranked.Tables[0]
		for _, row := range table.Rows {
			games := turns[row.Strategy]
			checkInterval(t, games, critical[0], row.Mean, *row.CILow, *row.CIHigh)
			if row.MinSeed != slices.Index(games, slices.Min(games)) || row.MaxSeed != slices.Index(games, slices.Max(games)) {
				t.Errorf("%s: the best and worst seeds are %d and %d", row.Strategy, row.MinSeed, row.MaxSeed)
			}
			for _, rival := range table.Rows {
				if v, found := table.Compare(row.Strategy, rival.Strategy); found {
					checkVersus(t, v, games, turns[rival.Strategy], critical[1])
				} else if rival.Strategy != row.Strategy {
					t.Errorf("%s is not compared with %s", row.Strategy, rival.Strategy)
				}
			}
		}
	}
}

func checkInterval(t *testing.T, values []float64, critical, mean, low, high float64) {
	t.Helper()
	var sum, squares float64
	for _, x := range values {
		sum += x
	}
	want := sum / 10000
	for _, x := range values {
		squares += (x - want) * (x - want)
	}
	half := critical * math.Sqrt(squares/9999/10000)
	if math.Abs(mean-want)+math.Abs(low-(want-half))+math.Abs(high-(want+half)) > 1e-6 {
		t.Errorf("got %g in %g..%g, want %g ±%g", mean, low, high, want, half)
	}
}

func checkVersus(t *testing.T, v arena.Versus, a, b []float64, critical float64) {
	t.Helper()
	var diffs []float64
	var wins, losses int64
	for seed := range a {
		diffs = append(diffs, a[seed]-b[seed])
		if a[seed] < b[seed] {
			wins++
		} else if a[seed] > b[seed] {
			losses++
		}
	}
	checkInterval(t, diffs, critical, v.MeanDiff, *v.CILow, *v.CIHigh)
	var worst *arena.Loss
	if losses > 0 {
		worst = &arena.Loss{Seed: slices.Index(diffs, slices.Max(diffs)), Turns: int64(slices.Max(diffs))}
	}
	if v.Wins != wins || v.Losses != losses || fmt.Sprint(v.AWorst) != fmt.Sprint(worst) || (v.Verdict == arena.Worse) != (*v.CILow > 0) {
		t.Errorf("got %s, want %d wins, %d losses and the worst %v", encode(t, v), wins, losses, worst)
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

// These are the figures of docs/statistics.md. An interval that holds its 95% misses in 10 blocks of 200.
func TestConsecutiveLCGSeedsAreNoSampleAtFourPairs(t *testing.T) {
	t.Parallel()
	for pairs, within := range map[int][2]int{3: {0, 20}, 4: {40, 80}, 5: {0, 20}, 8: {0, 20}} {
		mean := func(seeds string) arena.Row {
			return run(t, arena.Runner{}, planOf(t, nil, pairs, seeds, "alex")).Tables[0].Rows[0]
		}
		whole, missed := mean(fmt.Sprint("0..", 1<<22-1)).Mean, 0
		starts := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			first := starts.IntN(1<<31 - 1 - 10_000)
			if row := mean(fmt.Sprint(first, "..", first+9999)); whole < *row.CILow || whole > *row.CIHigh {
				missed++
			}
		}
		if t.Logf("%d pairs: %d of 200 intervals miss", pairs, missed); missed < within[0] || missed > within[1] {
			t.Errorf("want from %d to %d", within[0], within[1])
		}
	}
}
