package plots

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot"
)

// awkwardValues are as a sweep may have: of any size up to 1e15, and some all but equal.
func awkwardValues(dice *rand.Rand) []float64 {
	values := []float64{0, 1, 0.3, 5e-324, 1e15}[dice.IntN(5):][:1]
	for range dice.IntN(4) {
		last := values[len(values)-1]
		choices := []float64{
			math.Nextafter(last, 1),
			last * (1 - math.Pow(10, -float64(dice.IntN(17)))),
			-last,
			math.Pow(10, 15-340*dice.Float64()),
			math.Pow(10, 15-30*dice.Float64()),
		}
		values = append(values, choices[dice.IntN(len(choices))])
	}
	return values[dice.IntN(len(values)):]
}

func TestEveryAxisIsFinite(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		values := awkwardValues(dice)
		axis := &newFrame("", "").X
		fit(axis, values, dice.IntN(2) == 0)
		checkAxis(t, axis, values)
		tickAtValues(axis, values)
		checkAxis(t, axis, values)
	}
}

// A mean difference is at least one turn in 2^31 games, and an interval may be far wider than any score.
func TestEveryAxisOfDifferencesIsFinite(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		unit := math.Pow(10, float64(dice.IntN(20)-10))
		low, high := -unit*math.Pow(10, 30*dice.Float64()), unit*math.Pow(10, 30*dice.Float64())
		axis := &newFrame("", "").X
		fitAroundZero(axis, low, high, unit)
		checkAxis(t, axis, []float64{low, 0, high})
	}
}

func checkAxis(t *testing.T, axis *plot.Axis, values []float64) {
	t.Helper()
	onAxis := func(value float64) bool { return axis.Norm(value) >= 0 && axis.Norm(value) <= 1 } // NaN is not.
	if math.IsInf(axis.Min, 0) || math.IsInf(axis.Max, 0) || axis.Min >= axis.Max {
		t.Fatalf("%g: the axis runs from %g to %g", values, axis.Min, axis.Max)
	}
	for _, value := range values {
		if !onAxis(value) {
			t.Fatalf("%g: %g is off the axis", values, value)
		}
	}
	ticks := axis.Tick.Marker.Ticks(axis.Min, axis.Max)
	if len(ticks) > 300 {
		t.Fatalf("%g: there are %d ticks", values, len(ticks))
	}
	for _, tick := range ticks {
		if !onAxis(tick.Value) {
			t.Fatalf("%g: the tick at %g is off the axis", values, tick.Value)
		}
	}
}
