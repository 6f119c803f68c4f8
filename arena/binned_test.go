package arena

import (
	"testing"

	"example.com/memarena/arena/internal/kernel"
)

// Whether a tie falls within one chunk depends on the clock, so no run is sure to show this.
func TestBinsKeepTheLowestSeedOfATie(t *testing.T) {
	var sums tally
	sums.reset(2)
	for _, seed := range []int{10, 9000} {
		for i, value := range []int64{-3, 0, 4} {
			bin := kernel.Bin{Value: value, Games: 2, Seed: seed + i}
			(*binned)(&sums).AddDifferences(0, 1, bin)
			bin.Value += 40
			(*binned)(&sums).AddScores(0, bin)
		}
	}
	if s := sums.scores[0]; s.min != (extreme{37, 10}) || s.max != (extreme{44, 12}) || s.histogram[40] != 4 {
		t.Errorf("the scores are %+v", s)
	}
	d := sums.duel(0, 1)
	if d.wins != 4 || d.losses != 4 || d.squares.String() != "100" || d.widestWin != (extreme{3, 10}) || d.widestLoss != (extreme{4, 12}) {
		t.Errorf("the duel is %+v", *d)
	}
}
