package theory

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"example.com/memarena/strategies/game"
)

// A plainCounter is the floor's plain twin. It counts pairings by turns, in exact integers.
type plainCounter struct {
	memory int
	known  map[[3]int]*big.Int
	counts map[[2]int]*big.Int // of allPairings
}

// allPairings counts the pairings in which the cards held all belong to different pairs.
func allPairings(open, held int) *big.Int {
	if held > open {
		return new(big.Int)
	}
	count := new(big.Int).MulRange(int64(2*open-2*held+1), int64(2*open-held))
	for odd := 2*(open-held) - 1; odd > 1; odd -= 2 {
		count = times(odd, count)
	}
	return count
}

func (c plainCounter) all(open, held int) *big.Int {
	key := [2]int{open, held}
	if c.counts[key] == nil {
		c.counts[key] = allPairings(open, held)
	}
	return c.counts[key]
}

// finished bounds how many of those a player can finish within some turns.
func (c plainCounter) finished(open, held, turns int) *big.Int {
	switch {
	case turns < open || held < 0 || held > open:
		return new(big.Int)
	case open == 0:
		return big.NewInt(1)
	}
	key := [3]int{open, held, turns}
	if c.known[key] == nil {
		k := min(held, c.memory)
		second := plus(c.finished(open-1, k, turns-1), times(k, c.finished(open-1, k, turns-2)))
		second = plus(second, c.finished(open, k+2, turns-1))
		either := plus(times(k, c.finished(open-1, k-1, turns-1)), lesser(c.all(open, k+1), second))
		c.known[key] = lesser(c.all(open, held), either)
	}
	return c.known[key]
}

func plus(a, b *big.Int) *big.Int      { return new(big.Int).Add(a, b) }
func times(k int, a *big.Int) *big.Int { return new(big.Int).Mul(big.NewInt(int64(k)), a) }

func lesser(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func plainFloor(pairs, memory int) *big.Rat {
	c := plainCounter{memory, map[[3]int]*big.Int{}, map[[2]int]*big.Int{}}
	all, total := allPairings(pairs, 0), new(big.Int)
	for turns := 0; c.finished(pairs, 0, turns).Cmp(all) < 0; turns++ {
		total.Add(total, all).Sub(total, c.finished(pairs, 0, turns))
	}
	return new(big.Rat).SetFrac(total, all)
}

func TestTheBoundsAreTheReference(t *testing.T) {
	for _, row := range reference(t, "bounds.csv") {
		var got string
		if row[0] == "floor" {
			got = fmt.Sprintf("%.6f", floorOf(board{int(number(t, row[1])), int(number(t, row[2]))}))
		} else {
			_, played := play(t, row[0], fmt.Sprintf("pairs=%s memory=%s dealer=denier games=2", row[1], row[2]))
			got = fmt.Sprint(played.Mean)
		}
		if got != row[3] {
			t.Errorf("%v: got %s", row, got)
		}
	}
}

func floorOf(b board) float64 {
	floor, _ := Floor(game.Rules{Pairs: b.pairs, Memory: b.memory})
	return floor
}

func TestTheFloorIsJustUnderItsPlainTwin(t *testing.T) {
	boards := []board{{26, 1}, {26, 4}, {26, 12}, {26, 24}, {40, 2}}
	for pairs := 3; pairs <= 12; pairs++ {
		for memory := 1; memory < pairs-1; memory++ {
			boards = append(boards, board{pairs, memory})
		}
	}
	if *slow { // This has shares that are too small for a float64.
		boards = append(boards, board{170, 8})
	}
	for _, b := range boards {
		got := floorOf(b)
		under, _ := new(big.Rat).Sub(plainFloor(b.pairs, b.memory), new(big.Rat).SetFloat64(got)).Float64()
		if under < 0 || under > 1e-10*got {
			t.Errorf("%+v: %v is under the exact floor by %g", b, got, under)
		}
	}
}

func TestTheFloorIsNeverAboveAnOptimum(t *testing.T) {
	for b, optimum := range optima {
		if floor := floorOf(b); floor > optimum {
			t.Errorf("%+v: the floor is %v, and the optimum %v", b, floor, optimum)
		}
	}
}

func TestTheFloorFallsToTheMeanOfPerfectMemory(t *testing.T) {
	for _, pairs := range []int{2, 3, 8, 26, maxFloor} {
		perfect, _ := moments(pairs, 0)
		for _, got := range []float64{
			countFloor(pairs, pairs-1), floorOf(board{pairs, pairs - 1}), floorOf(board{pairs, 1_000_000}),
		} {
			if !(math.Abs(got-perfect) < 1e-9) {
				t.Errorf("%d pairs: got %v, want %v", pairs, got, perfect)
			}
		}
	}
}

func TestWhereTheFloorCannotAllowForMemory(t *testing.T) {
	if floor, allows := Floor(game.Rules{Pairs: 300, Memory: 1}); !allows || floor < 10*perfectMean(300, 0) {
		t.Errorf("300 pairs are not counted: got %v", floor)
	}
	for rules, slack := range map[game.Rules]float64{
		{Pairs: 8, Known: 3, Memory: 1}:                 1e-9,
		{Pairs: maxFloor + 1, Memory: 1}:                1e-9,
		{Pairs: maxMoments + 1, Memory: 1}:              1e-6,
		{Pairs: maxMoments + 1, Known: 4000, Memory: 1}: 2,
	} {
		floor, allows := Floor(rules)
		if under := perfectMean(rules.Pairs, rules.Known) - floor; allows || !(under >= 0 && under < slack) {
			t.Errorf("%+v: the floor is under the mean of perfect memory by %g, %t", rules, under, allows)
		}
	}
}

func TestTheWorstDealFloor(t *testing.T) {
	for b, want := range map[board]int64{
		{1, 1}: 1, {26, 1}: 217, {26, 2}: 130, {26, 4}: 73, {26, 6}: 51, {26, 25}: 51, {1_000_000, 1}: 333_333_000_000,
	} {
		if got := Of(game.Rules{Pairs: b.pairs, Memory: b.memory}).WorstDealFloor; got != want {
			t.Errorf("%+v: got %d, want %d", b, got, want)
		}
	}
}

func BenchmarkFloor(b *testing.B) {
	for _, size := range []board{{26, 4}, {200, 1}, {200, 16}, {200, 64}, {maxFloor, 1}, {maxFloor, maxFloor - 2}} {
		b.Run(fmt.Sprintf("pairs=%d,memory=%d", size.pairs, size.memory), func(b *testing.B) {
			for b.Loop() {
				floorOf(size)
			}
		})
	}
}
