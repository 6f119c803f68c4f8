package strategies_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/internal/tracker"
	"example.com/memarena/strategies/strategytest"
	"example.com/memarena/strategies/theory"
)

// greedyMeans are those of a simpler player on 26 pairs, by memory, from an
// independent simulation. It flips the card with the largest share of its
// possible mates among those held, and forgets the one with the most.
var greedyMeans = []struct {
	memory int
	mean   float64
}{{1, 148.6}, {2, 100.8}, {4, 68.8}, {8, 50.3}, {12, 44.2}}

func trackerTurns(t testing.TB, rules game.Rules, games int) []int64 {
	t.Helper()
	return turnsOf(t, new(tracker.Player), rules, games)
}

// turnsOf plays the first seeds on one instance.
func turnsOf(t testing.TB, player strategies.Strategy, rules game.Rules, games int) (turns []int64) {
	t.Helper()
	referee, err := game.NewReferee(rules)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range games {
		if err := referee.Deal(seed); err != nil {
			t.Fatal(err)
		}
		score, err := referee.Play(t.Context(), player.Play)
		if err != nil {
			t.Fatalf("%+v, seed %d: %v", rules, seed, err)
		}
		turns = append(turns, score)
	}
	return turns
}

func meanAndError(turns []int64) (mean, standardError float64) {
	var sum, squares float64
	for _, score := range turns {
		sum += float64(score)
		squares += float64(score * score)
	}
	games := float64(len(turns))
	mean = sum / games
	return mean, math.Sqrt((squares/games - mean*mean) / games)
}

func TestTrackerConformsUnderMemory(t *testing.T) {
	family := strategies.Builtin()[slices.IndexFunc(strategies.Builtin(), func(f strategies.Family) bool { return f.Name == "tracker" })]
	for _, memory := range []int{1, 2, 3, 7, 100} {
		if err := strategytest.CheckUnderMemory(t.Context(), family, memory); err != nil {
			t.Error(err)
		}
	}
}

func TestTrackerIsNearTheOptimum(t *testing.T) {
	for pairs := 1; pairs <= 5; pairs++ {
		for memory := 1; memory <= pairs; memory++ {
			rules := game.Rules{Pairs: pairs, Memory: memory, Dealer: game.Exhaustive}
			best, _, _ := theory.BestMean(rules)
			mean, _ := meanAndError(trackerTurns(t, rules, rules.LastSeed()+1))
			if mean < best-1e-9 || mean > 1.01*best {
				t.Errorf("%d pairs, memory %d: the mean is %.4f, and the optimum %.4f", pairs, memory, mean, best)
			}
		}
	}
}

// The totals are the tracker's own. They hold it to the same flips on every
// platform and in every release, on which saved results and checkpoints rest.
func TestTrackerBeatsGreedyPlay(t *testing.T) {
	const games = 400
	totals := map[int]int64{1: 58016, 2: 39694, 4: 27112, 8: 19781, 12: 17442}
	for _, greedy := range greedyMeans {
		var total int64
		for _, turns := range trackerTurns(t, game.Rules{Pairs: 26, Memory: greedy.memory, Dealer: game.Uniform}, games) {
			total += turns
		}
		if float64(total) >= games*greedy.mean || total != totals[greedy.memory] {
			t.Errorf("memory %d: %d turns, want %d; greedy play takes %g a game", greedy.memory, total, totals[greedy.memory], greedy.mean)
		}
	}
}

// With room for all pairs but one, nothing is lost, whatever was shown before play.
func TestTrackerPlaysBestWithEnoughMemory(t *testing.T) {
	for _, rules := range []game.Rules{
		{Pairs: 26}, {Pairs: 26, Memory: 25}, {Pairs: 50, Known: 20}, {Pairs: 8, Memory: 7, Known: 4}, {Pairs: 8, Memory: 7, Known: 8},
	} {
		rules.Dealer = game.Uniform
		best, _, _ := theory.BestMean(rules)
		mean, standardError := meanAndError(trackerTurns(t, rules, 400))
		if math.Abs(mean-best) > 3.5*standardError+1e-9 {
			t.Errorf("%+v: the mean is %.3f, and the best %.3f", rules, mean, best)
		}
	}
}

// A referee ends the game on any illegal flip or label too many, so to finish is
// the test. The sizes lie on both sides of those at which the tracker's method changes.
func TestTrackerFinishesEveryKindOfGame(t *testing.T) {
	for _, pairs := range []int{31, 32, 33, 64, 65} {
		for _, memory := range []int{0, 1, 2, 5, 31, 40} {
			for _, rules := range []game.Rules{
				{Dealer: game.LCG}, {Dealer: game.Adversary}, {Dealer: game.Uniform, Known: 7}, {Dealer: game.Uniform, Known: pairs},
			} {
				rules.Pairs, rules.Memory = pairs, memory
				trackerTurns(t, rules, 2)
			}
		}
	}
}

func TestTrackerOnABigBoard(t *testing.T) {
	const pairs, memory = 1000, 4
	// One card at a time takes n²/2 comparisons to find every mate, and a turn makes 2K+1.
	const expected = pairs*pairs/2/(2*memory+1) + pairs
	turns := trackerTurns(t, game.Rules{Pairs: pairs, Memory: memory, Dealer: game.Uniform}, 1)[0]
	if turns > expected*110/100 {
		t.Errorf("it took %d turns, not about %d", turns, expected)
	}
}

func TestAGraphRefusesABoardPastItsLimit(t *testing.T) {
	for _, name := range []string{"tracker", "greedy"} {
		entrant := strategies.Entrant{Name: name, Family: name}
		if _, err := strategies.Builtin().Fit(entrant, game.Rules{Pairs: 2000, Memory: 2}); err != nil {
			t.Error(err)
		}
		tooBig := game.Rules{Pairs: 2001}
		_, beforePlay := strategies.Builtin().Fit(entrant, tooBig)
		player, referee := setUp(t, name, tooBig, 0)
		_, inPlay := referee.Play(t.Context(), player.Play)
		for _, err := range []error{beforePlay, inPlay} {
			if err == nil || !strings.Contains(err.Error(), "at most 2000 pairs, not 2001") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

// The totals are greedy's own, and hold it to the same flips in every release.
func TestGreedyIsAsGoodAsItsReference(t *testing.T) {
	t.Parallel()
	const games = 2000
	totals := map[int]int64{1: 295339, 2: 200109, 4: 137150, 8: 100504, 12: 88222}
	for _, reference := range greedyMeans {
		rules := game.Rules{Pairs: 26, Memory: reference.memory, Dealer: game.Uniform}
		player, _ := setUp(t, "greedy", rules, 0)
		var total int64
		for _, turns := range turnsOf(t, player, rules, games) {
			total += turns
		}
		if float64(total) > 1.003*games*reference.mean || total != totals[reference.memory] {
			t.Errorf("%+v: %d turns, want %d", reference, total, totals[reference.memory])
		}
	}
}

// BenchmarkTracker also gives the mean, and by how much it is below greedy play's.
func BenchmarkTracker(b *testing.B) {
	for _, greedy := range greedyMeans {
		b.Run(fmt.Sprintf("pairs=26/memory=%d", greedy.memory), func(b *testing.B) {
			mean, _ := meanAndError(trackerTurns(b, game.Rules{Pairs: 26, Memory: greedy.memory, Dealer: game.Uniform}, b.N))
			b.ReportMetric(mean, "turns")
			b.ReportMetric(greedy.mean-mean, "below-greedy")
		})
	}
	for _, memory := range []int{1, 16, 1000} {
		b.Run(fmt.Sprintf("pairs=1000/memory=%d", memory), func(b *testing.B) {
			b.ReportAllocs()
			trackerTurns(b, game.Rules{Pairs: 1000, Memory: memory, Dealer: game.Uniform}, b.N)
		})
	}
}
