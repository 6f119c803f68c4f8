package theory

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"example.com/memarena/strategies/game"
)

var slow = flag.Bool("slow", false, "also solve the boards that take seconds")

func TestTheOptimumIsTheReference(t *testing.T) {
	for _, row := range reference(t, "memory-rule.csv") {
		if row[0] != "optimum" {
			continue
		}
		rules := game.Rules{Pairs: int(number(t, row[1])), Memory: int(number(t, row[2]))}
		served, _, _ := BestMean(rules)
		for _, mean := range []float64{solve(rules.Pairs, rules.Memory), *Of(rules).Mean, served} {
			if got := fmt.Sprintf("%.6f", mean); got != row[3] {
				t.Errorf("%v: got %s", row, got)
			}
		}
	}
}

func TestTheStoredOptimaAreSolvedAgain(t *testing.T) {
	for pairs := 1; pairs <= maxSolved; pairs++ {
		for memory := 1; memory <= pairs; memory++ {
			t.Run(fmt.Sprintf("pairs=%d,memory=%d", pairs, memory), func(t *testing.T) {
				if pairs == 5 && memory == 1 && !*slow {
					t.Skip("it takes some seconds; add -slow")
				}
				want := solve(pairs, memory)
				got, _, ok := BestMean(game.Rules{Pairs: pairs, Memory: memory})
				if !ok || math.Abs(got-want) > 1e-12 {
					t.Errorf("got %v, %t, but the solver finds %v", got, ok, want)
				}
			})
		}
	}
}

func TestNoFigureForPerfectMemoryPassesAsReachable(t *testing.T) {
	for _, rules := range []game.Rules{
		{Pairs: 6, Memory: 4}, {Pairs: 26, Memory: 24}, {Pairs: 4, Memory: 2, Known: 1}, {Pairs: 20_000, Memory: 1},
	} {
		if _, _, ok := BestMean(rules); ok {
			t.Errorf("%+v has a best mean", rules)
		}
		floor, _ := Floor(rules)
		f := Of(rules)
		if f.LowerBound != floor || f.Exact || f.Mean != nil || f.SD != nil || f.Asymptote != nil ||
			f.UpperBound != nil || f.WorstCase != nil || f.Distribution != nil {
			t.Errorf("%+v", f)
		}
	}
}
