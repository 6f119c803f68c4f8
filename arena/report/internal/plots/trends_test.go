package plots

import (
	"math"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
)

func TestTheFloorsCurveHasTheFloorOfEachBound(t *testing.T) {
	for dealer, want := range map[game.Dealer]map[float64]float64{
		game.Uniform:   {1: 123.749454, 2: 85.765869, 4: 60.519749, 8: 46.460577, 12: 42.456406, 25: 41.443524},
		game.Denier:    {1: 217, 2: 130, 4: 73, 25: 13},
		game.Adversary: {1: 51, 25: 51},
	} {
		got := map[float64]float64{}
		for _, p := range floorAcross(arena.Table{Pairs: 26, Dealer: dealer}, []int{25, 1}).points {
			got[p.x] = p.mean
		}
		for memory, floor := range want {
			if math.Abs(got[memory]-floor) > 1e-6 {
				t.Errorf("%s with memory %v: got %v, want %v", dealer, memory, got[memory], floor)
			}
		}
	}
}
