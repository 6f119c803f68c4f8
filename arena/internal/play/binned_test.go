package play

import (
	"testing"

	"example.com/memarena/arena/internal/kernel"
	"example.com/memarena/arena/internal/tally"
)

// Whether a tie falls within one chunk depends on the clock, so no run is sure to show this.
func TestBinsKeepTheLowestSeedOfATie(t *testing.T) {
	var sums tally.Sums
	sums.Reset(2)
	for _, seed := range []int{10, 9000} {
		for i, value := range []int64{-3, 0, 4} {
			bin := kernel.Bin{Value: value, Games: 2, Seed: seed + i}
			binned{&sums}.AddDifferences(0, 1, bin)
			bin.Value += 40
			binned{&sums}.AddScores(0, bin)
		}
	}
	if s := sums.Turns[0]; s.Min != (tally.Game{Turns: 37, Seed: 10}) || s.Max != (tally.Game{Turns: 44, Seed: 12}) || s.Histogram[40] != 4 {
		t.Errorf("the scores are %+v", s)
	}
	d := sums.Duel(0, 1)
	if d.Wins != 4 || d.Losses != 4 || d.Squares.String() != "100" || d.WidestWin != (tally.Game{Turns: 3, Seed: 10}) || d.WidestLoss != (tally.Game{Turns: 4, Seed: 12}) {
		t.Errorf("the duel is %+v", d)
	}
}
