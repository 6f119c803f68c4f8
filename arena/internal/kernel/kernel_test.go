package kernel

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// refereed sets turns[i] to what Alex takes under the referee on seed first+i.
func refereed(t *testing.T, pairs, first int, turns []int64) {
	t.Helper()
	referee, err := game.NewReferee(game.Rules{Pairs: pairs})
	if err != nil {
		t.Fatal(err)
	}
	alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
	for i := 0; i < len(turns) && err == nil; i++ {
		if err = referee.Deal(first + i); err == nil {
			turns[i], err = referee.Play(t.Context(), alex.Play)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

type namedCounter struct {
	*Counter
	name string
}

// counters returns what New chooses for a board, and its portable twin if that
// is another path.
func counters(pairs int) []namedCounter {
	var all []namedCounter
	for _, c := range []*Counter{New(pairs), {newPortable(pairs)}} {
		name := fmt.Sprintf("%T", c.path)[len("*kernel."):]
		if len(all) == 0 || all[0].name != name {
			all = append(all, namedCounter{c, name})
		}
	}
	return all
}

// check holds the counters to the referee on some seeds, and to their slice.
func check(t *testing.T, all []namedCounter, pairs, first, games int) {
	t.Helper()
	const margin, untouched = 64, -1
	blank := slices.Repeat([]int64{untouched}, margin+games+margin)
	want := slices.Clone(blank)
	refereed(t, pairs, first, want[margin:margin+games])
	for _, c := range all {
		got := slices.Clone(blank)
		c.Count(first, got[margin:margin+games])
		for i := range got {
			if got[i] != want[i] {
				t.Fatalf("%s, %d pairs, %d games from seed %d: turns[%d] = %d, want %d",
					c.name, pairs, games, first, i-margin, got[i], want[i])
			}
		}
	}
}

// checkSeeds checks the first seeds, the last and some between. It reuses the
// counters, so anything that a game leaves behind shows in the next.
func checkSeeds(t *testing.T, pairs, games int) {
	t.Helper()
	all := counters(pairs)
	last := shuffle.MaxSeed - games + 1
	random := rand.New(rand.NewPCG(uint64(pairs), uint64(games)))
	for _, first := range []int{0, last, random.IntN(last)} {
		check(t, all, pairs, first, games)
	}
}

func TestEverySmallBoard(t *testing.T) {
	// This passes the end of the laned path, and every remainder of the widths
	// that the vector paths work in.
	for pairs := 1; pairs <= 140; pairs++ {
		checkSeeds(t, pairs, 300)
	}
}

func TestAroundBlocksAndPathChanges(t *testing.T) {
	for _, edge := range []int{1024, 2048, maxScalarPairs, maxScalarPairs + 512} {
		for pairs := edge - 4; pairs <= edge+4; pairs++ {
			checkSeeds(t, pairs, 3)
		}
	}
}

func TestLargestBoard(t *testing.T) {
	checkSeeds(t, shuffle.MaxPairs, 1)
}

func TestRaggedCounts(t *testing.T) {
	for _, pairs := range []int{1, 7, 26, 129} {
		for games := 1; games <= 97; games++ {
			checkSeeds(t, pairs, games)
		}
	}
	checkSeeds(t, 26, 32_767)
	checkSeeds(t, 26, 32_768)
	check(t, counters(26), 26, 0, 0)
}

func TestReferenceTotals(t *testing.T) {
	type summary struct{ total, least, most int64 }
	for pairs, want := range map[int]summary{
		8:   {123_298, 10, 14},
		26:  {413_352, 37, 45},
		100: {1_604_058, 154, 168},
	} {
		for _, c := range counters(pairs) {
			turns := make([]int64, 10_000)
			c.Count(0, turns)
			got := summary{least: slices.Min(turns), most: slices.Max(turns)}
			for _, game := range turns {
				got.total += game
			}
			if got != want {
				t.Errorf("%s, %d pairs: got %+v, want %+v", c.name, pairs, got, want)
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

func TestCountDoesNotAllocate(t *testing.T) {
	turns := make([]int64, 33)
	for _, pairs := range []int{26, maxScalarPairs + 1} {
		for _, c := range counters(pairs) {
			if allocations := testing.AllocsPerRun(3, func() { c.Count(5, turns) }); allocations != 0 {
				t.Errorf("%s, %d pairs: %v allocations", c.name, pairs, allocations)
			}
		}
	}
}

func TestLargestCounterIsSmall(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	c := New(shuffle.MaxPairs)
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(c)
	if size := after.TotalAlloc - before.TotalAlloc; size > 10e6 {
		t.Errorf("New allocated %d bytes, want at most 10 MB", size)
	}
}

func BenchmarkCount(b *testing.B) {
	for _, pairs := range []int{8, 26, 100, 1000, 100_000, shuffle.MaxPairs} {
		turns := make([]int64, max(1, 100_000/pairs))
		for _, c := range counters(pairs) {
			b.Run(fmt.Sprintf("pairs=%d/path=%s", pairs, c.name), func(b *testing.B) {
				games := 0
				for b.Loop() {
					c.Count(games%(1<<30), turns)
					games += len(turns)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(games), "ns/game")
			})
		}
	}
}
