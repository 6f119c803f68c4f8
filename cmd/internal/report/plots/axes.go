package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"

	"example.com/memarena/cmd/internal/display"
)

// fitLinear sets an axis to a range with some room at its ends, and round ticks
// that are at least finest apart.
func fitLinear(axis *plot.Axis, low, high, finest float64) {
	if high == low {
		low, high = low-1, high+1
	}
	room := (high - low) / 25
	axis.Min, axis.Max = low-room, high+room

	most := min(8, 40/float64(2+len(tick(math.Round(math.Max(-low, high))).Label))) // Long labels need room.
	rough := math.Max((axis.Max-axis.Min)/most, finest)
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, round := range []float64{5, 2, 1} {
		if round*power >= rough {
			step = round * power
		}
	}
	var ticks plot.ConstantTicks
	for i := math.Ceil(axis.Min / step); i*step <= axis.Max; i++ {
		ticks = append(ticks, tick(i*step))
	}
	axis.Tick.Marker = ticks
}

// fit gives an axis a log scale if its values are positive and far apart, and
// reports whether it did.
func fit(axis *plot.Axis, values []float64, finest float64) (logarithmic bool) {
	low, high := slices.Min(values), slices.Max(values)
	if low <= 0 || high < 7*low {
		fitLinear(axis, low, high, finest)
		return false
	}
	room := math.Pow(high/low, 0.04)
	axis.Min, axis.Max, axis.Scale = low/room, high*room, plot.LogScale{}
	labelled := []float64{1, 2, 5}
	if high > 1000*low {
		labelled = labelled[:1]
	}
	var ticks plot.ConstantTicks
	for exponent := math.Floor(math.Log10(axis.Min)); exponent <= math.Log10(axis.Max); exponent++ {
		for digit := 1.0; digit < 10; digit++ {
			t := tick(digit * math.Pow(10, exponent))
			if !slices.Contains(labelled, digit) {
				t.Label = ""
			}
			if axis.Min <= t.Value && t.Value <= axis.Max {
				ticks = append(ticks, t)
			}
		}
	}
	axis.Tick.Marker = ticks
	return true
}

// fitAroundZero gives an axis a scale that is linear within unit of zero and
// logarithmic beyond, so that hundredths show beside hundreds.
func fitAroundZero(axis *plot.Axis, low, high, unit float64) {
	scale := asinhScale{unit}
	room := (scale.of(high) - scale.of(low)) / 25
	axis.Min, axis.Max, axis.Scale = unit*math.Sinh(scale.of(low)-room)/2, unit*math.Sinh(scale.of(high)+room)/2, scale

	// Every power of ten gets a tick, and as many as there is room for a label.
	every := 1 + int((scale.of(axis.Max)-scale.of(axis.Min))/math.Ln10/7)
	ticks := plot.ConstantTicks{tick(0)}
	for i, size := 1, unit; size <= math.Max(-axis.Min, axis.Max); i, size = i+1, size*10 {
		for _, value := range []float64{-size, size} {
			t := tick(value)
			if i%every != 0 {
				t.Label = ""
			}
			if axis.Min <= value && value <= axis.Max {
				ticks = append(ticks, t)
			}
		}
	}
	axis.Tick.Marker = ticks
}

type asinhScale struct{ unit float64 }

func (s asinhScale) of(x float64) float64 { return math.Asinh(2 * x / s.unit) }

func (s asinhScale) Normalize(low, high, x float64) float64 {
	return (s.of(x) - s.of(low)) / (s.of(high) - s.of(low))
}

func tick(value float64) plot.Tick {
	name := strconv.FormatFloat(value, 'f', 9, 64)
	name = strings.TrimSuffix(strings.TrimRight(name, "0"), ".")
	if whole, err := strconv.ParseInt(name, 10, 64); err == nil {
		name = display.Number(whole)
	}
	return plot.Tick{Value: value, Label: strings.Replace(name, "-", "−", 1)}
}
