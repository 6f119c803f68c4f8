package kernel

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func allPlays() []Play { return []Play{Alex, Reverse, Evens, Cautious, Survey} }

// allEntrants is in the order of allPlays.
func allEntrants(t testing.TB) []strategies.Entrant {
	t.Helper()
	entrants, err := strategies.Builtin().Expand("alex", "scan:order=reverse,evens", "cautious", "survey")
	if err != nil {
		t.Fatal(err)
	}
	return entrants
}

func lcg(pairs int) game.Rules { return game.Rules{Pairs: pairs, Dealer: game.LCG} }

func rows(plays, games int) [][]int64 {
	turns := make([][]int64, plays)
	for p := range turns {
		turns[p] = make([]int64, games)
	}
	return turns
}

// refereed returns what every play takes under the referee, on the seeds from first on.
func refereed(t *testing.T, rules game.Rules, first, games int) [][]int64 {
	t.Helper()
	referee, err := game.NewReferee(rules)
	if err != nil {
		t.Fatal(err)
	}
	var players []strategies.Strategy
	for _, entrant := range allEntrants(t) {
		player, err := strategies.Builtin().New(entrant)
		if err != nil {
			t.Fatal(err)
		}
		players = append(players, player)
	}
	turns := rows(len(players), games)
	for i := range games {
		if err := referee.Deal(first + i); err != nil {
			t.Fatal(err)
		}
		for p, player := range players {
			turns[p][i], err = referee.Play(t.Context(), player.Play)
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return turns
}

// counters returns a counter for the LCG without vectors, and one with them if it can run.
func counters(pairs int, plays []Play) []*Counter {
	all := []*Counter{newCounter(lcg(pairs), plays, false)}
	if hasVectors() {
		all = append(all, New(lcg(pairs), plays))
	}
	return all
}

func pathOf(c *Counter) string {
	if c.lanes != nil {
		return "laned"
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", c.single), "*kernel.")
}

// bins are the bins of a run, joined. A score's key has the same play twice.
type bins map[binKey]Bin

type binKey struct {
	a, b  int
	value int64
}

func (all bins) AddScores(play int, bin Bin) { all.AddDifferences(play, play, bin) }

func (all bins) AddDifferences(a, b int, bin Bin) {
	key := binKey{a, b, bin.Value}
	if earlier, found := all[key]; found {
		bin.Games += earlier.Games
		bin.Seed = earlier.Seed
	}
	all[key] = bin
}

func binsOf(first int, turns [][]int64) bins {
	all := bins{}
	for b := range turns {
		for i, score := range turns[b] {
			all.AddScores(b, Bin{score, 1, first + i})
			for a := range b {
				all.AddDifferences(a, b, Bin{turns[a][i] - score, 1, first + i})
			}
		}
	}
	return all
}

// check holds the counters to the referee on some seeds, and to their rows.
func check(t *testing.T, all []*Counter, first, games int) {
	t.Helper()
	const margin = 64
	pairs := all[0].pairs
	want := refereed(t, lcg(pairs), first, games)
	for _, c := range all {
		name := fmt.Sprintf("%s, %d pairs, %d games from seed %d", pathOf(c), pairs, games, first)
		padded, got := rows(len(want), games+margin), rows(len(want), 0)
		for p := range got {
			got[p] = padded[p][:games]
		}
		c.Count(first, got)
		for p := range want {
			for i, turns := range append(want[p], make([]int64, margin)...) {
				if padded[p][i] != turns {
					t.Fatalf("%s: turns[%d][%d] = %d, want %d", name, p, i, padded[p][i], turns)
				}
			}
		}
		if !c.CanSum() {
			continue
		}
		summed := bins{}
		c.Sum(first, games, summed)
		if wanted := binsOf(first, want); !maps.Equal(summed, wanted) {
			t.Fatalf("%s: the bins are %v, want %v", name, summed, wanted)
		}
	}
}

// checkSeeds checks the first seeds, the last and some between. It reuses the
// counters, so anything that a game leaves behind shows in the next.
func checkSeeds(t *testing.T, pairs, games int) {
	t.Helper()
	all := counters(pairs, allPlays())
	last := shuffle.MaxSeed - max(games-1, 0)
	random := rand.New(rand.NewPCG(uint64(pairs), uint64(games)))
	for _, first := range []int{0, last, random.IntN(last)} {
		check(t, all, first, games)
	}
}

func TestEverySmallBoard(t *testing.T) {
	// This passes the end of the laned path, and every remainder of the widths
	// that the vector paths work in.
	for pairs := 1; pairs <= maxLanedPairs+33; pairs++ {
		checkSeeds(t, pairs, 70)
	}
}

func TestAroundChangesOfMethod(t *testing.T) {
	for _, edge := range []int{256, maxScalarPairs / 2, maxScalarPairs, maxScalarPairs + 512} {
		for pairs := edge - 1; pairs <= edge+2; pairs++ {
			checkSeeds(t, pairs, max(1, 10_000/pairs))
		}
	}
}

func TestLargestBoard(t *testing.T) {
	check(t, counters(shuffle.MaxPairs, allPlays()), shuffle.MaxSeed, 1)
}

func TestRaggedCounts(t *testing.T) {
	for _, games := range []int{0, 1, 31, 32, 33, 255, 256, 257, 8191, 8192, 16_385} {
		checkSeeds(t, 5, games)
	}
	checkSeeds(t, maxLanedPairs, 600)
}

// A count that starts where the last one ended may take up its state.
func TestConsecutiveCounts(t *testing.T) {
	all, first := counters(26, allPlays()), 1000
	for _, games := range []int{256, 512, 100, 156, 1, 256} {
		for _, c := range all {
			got := rows(len(c.plays), games)
			c.Count(first, got)
			if !slices.EqualFunc(got, refereed(t, lcg(26), first, games), slices.Equal) {
				t.Fatalf("%s differs from the referee on %d games from seed %d", pathOf(c), games, first)
			}
		}
		first += games
	}
}

func TestDecksOfOtherDealers(t *testing.T) {
	for _, rules := range []game.Rules{
		{Pairs: 1, Dealer: game.Exhaustive},
		{Pairs: 2, Dealer: game.Exhaustive},
		{Pairs: 5, Dealer: game.Exhaustive},
		{Pairs: 26, Dealer: game.Uniform, Salt: "pepper"},
		{Pairs: 301, Dealer: game.Uniform},
	} {
		games := min(rules.LastSeed(), 999) + 1
		referee, err := game.NewReferee(rules)
		if err != nil {
			t.Fatal(err)
		}
		c, got := New(rules, allPlays()), rows(len(allPlays()), games)
		for seed := range games {
			if err := referee.Deal(seed); err != nil {
				t.Fatal(err)
			}
			c.CountDeck(referee.AppendDeck(nil), got, seed)
		}
		if c.Deals() || !slices.EqualFunc(got, refereed(t, rules, 0, games), slices.Equal) {
			t.Errorf("%+v: the counts are not the referee's", rules)
		}
	}
}

// The totals were computed apart from this project's code.
func TestReferenceTotals(t *testing.T) {
	for pairs, want := range map[int][]int64{
		8:   {123_298, 123_595, 124_129, 148_452, 154_718},
		26:  {413_352, 413_769, 412_406, 509_669, 514_855},
		100: {1_604_058, 1_605_180, 1_598_067, 1_989_923, 1_995_073},
	} {
		for _, c := range counters(pairs, allPlays()) {
			turns, got := rows(len(want), 10_000), make([]int64, len(want))
			c.Count(0, turns)
			for p := range turns {
				for _, score := range turns[p] {
					got[p] += score
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s, %d pairs: got %v, want %v", pathOf(c), pairs, got, want)
			}
		}
	}
}

// A reciprocal errs most on the largest states, and an error shows first next
// to a multiple of the divisor.
func TestRemainderIsExact(t *testing.T) {
	for location, reciprocal := range newScalar(maxScalarPairs).reciprocals {
		divisor := uint32(location + 1)
		multiple := shuffle.MaxSeed / divisor * divisor
		for _, state := range []uint32{0, multiple - 1, multiple, shuffle.MaxSeed} {
			if got := remainder(state, uint64(divisor), reciprocal); got != uint64(state%divisor) {
				t.Fatalf("%d %% %d = %d, want %d", state, divisor, got, state%divisor)
			}
		}
	}
}

// ignored is Sums that cost nothing.
type ignored struct{}

func (ignored) AddScores(int, Bin)           {}
func (ignored) AddDifferences(int, int, Bin) {}

// countOrSum counts in the quickest way that a run could.
func countOrSum(c *Counter, first int, turns [][]int64) {
	if c.CanSum() {
		c.Sum(first, len(turns[0]), ignored{})
	} else {
		c.Count(first, turns)
	}
}

func TestCountingDoesNotAllocate(t *testing.T) {
	turns := rows(len(allPlays()), 2)
	for _, pairs := range []int{26, maxScalarPairs + 1} {
		for _, c := range counters(pairs, allPlays()) {
			allocations := testing.AllocsPerRun(3, func() {
				c.Count(5, turns)
				countOrSum(c, 5, turns)
			})
			if allocations != 0 {
				t.Errorf("%s, %d pairs: %v allocations", pathOf(c), pairs, allocations)
			}
		}
	}
}

func TestLargestCounterIsSmall(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	c := New(lcg(shuffle.MaxPairs), allPlays())
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(c)
	if size := after.TotalAlloc - before.TotalAlloc; size > 10e6 {
		t.Errorf("New allocated %d bytes, want at most 10 MB", size)
	}
}

// BenchmarkCount gives the time of a seed, for Alex alone and for all five plays.
// It takes the fastest round, which is the one that the machine disturbed least.
func BenchmarkCount(b *testing.B) {
	for _, plays := range [][]Play{{Alex}, allPlays()} {
		for _, pairs := range []int{8, 26, 100, 1000, 100_000, shuffle.MaxPairs} {
			turns := rows(len(plays), max(1, 100_000/pairs))
			for _, c := range counters(pairs, plays) {
				b.Run(fmt.Sprintf("plays=%d/pairs=%d/path=%s", len(plays), pairs, pathOf(c)), func(b *testing.B) {
					seeds, fastest := 0, time.Hour
					for b.Loop() {
						began := time.Now()
						countOrSum(c, seeds%(1<<30), turns)
						fastest = min(fastest, time.Since(began))
						seeds += len(turns[0])
					}
					b.ReportMetric(float64(fastest)/float64(len(turns[0])), "ns/seed")
				})
			}
		}
	}
}
