package tally

import (
	"slices"

	"example.com/memarena/arena/internal/stats"
)

// Count fills empty turns with those of consecutive seeds.
func (t *Turns) Count(first int, turns []int64) {
	// A map costs more than the fastest games do, so the scores near the first
	// one are counted in an array.
	var near [512]int32
	base := turns[0] - int64(len(near))/2
	least, most := turns[0], turns[0]
	for _, n := range turns {
		if i := uint64(n - base); i < uint64(len(near)) {
			near[i]++
		} else {
			t.Histogram[n]++
		}
		least, most = min(least, n), max(most, n)
	}
	for n := max(least, base); n <= most && n-base < int64(len(near)); n++ {
		if games := near[n-base]; games > 0 {
			t.Histogram[n] = int64(games)
		}
	}
	t.Min = Game{least, first + slices.Index(turns, least)}
	t.Max = Game{most, first + slices.Index(turns, most)}
}

// CountDuel sums the differences of two entrants on consecutive seeds.
func CountDuel(first int, a, b []int64) (d Duel) {
	for i, turns := range a {
		diff := turns - b[i]
		d.Wins += int64(uint64(diff) >> 63)
		d.Losses += int64(uint64(-diff) >> 63)
		size := uint64(max(diff, -diff))
		d.Squares = d.Squares.Plus(stats.Product(size, size))
		if -diff > d.WidestWin.Turns {
			d.WidestWin = Game{-diff, first + i}
		}
		if diff > d.WidestLoss.Turns {
			d.WidestLoss = Game{diff, first + i}
		}
	}
	return d
}
