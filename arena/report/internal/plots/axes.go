package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"example.com/memarena/arena/display"
)

// leastLabel is the least size that a tick's label shows. To a log scale, anything less is zero.
const leastLabel = 1e-9

// alike reports whether two values are too close for an axis to have round ticks between them.
func alike(low, high float64) bool { return high-low < 1e-12*max(1, -low, high) }

// fitLinear sets an axis to a range with some room at its ends, and round ticks
// that are at least finest apart.
func fitLinear(axis *plot.Axis, low, high, finest float64) {
	if alike(low, high) {
		spread := max(1, 1e-9*math.Abs(low))
		low, high = low-spread, high+spread
	}
	room := (high - low) / 25
	axis.Min, axis.Max = low-room, high+room
	axis.Tick.Marker = roundTicks(axis.Min, axis.Max, finest)
}

func roundTicks(low, high, finest float64) plot.ConstantTicks {
	most := min(7, 30/float64(2+len(tick(math.Round(max(-low, high))).Label))) // Long labels need room.
	rough := max((high-low)/most, finest)
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, round := range []float64{5, 2, 1} {
		if round*power >= rough {
			step = round * power
		}
	}
	var ticks plot.ConstantTicks
	for i := math.Ceil(low / step); i*step <= high; i++ {
		ticks = append(ticks, tick(i*step))
	}
	return ticks
}

// fit gives an axis a log scale if its values are far apart, or if told to. It
// returns what the axis's title should add.
func fit(axis *plot.Axis, values []float64, alwaysLog bool) string {
	low, high := slices.Min(values), slices.Max(values)
	least := math.Inf(1) // of the values above zero
	for _, value := range values {
		if value >= leastLabel {
			least = min(least, value)
		}
	}
	switch {
	case low >= leastLabel && (alwaysLog || high >= 7*low):
		fitLog(axis, low, high)
		return " (log scale)"
	case math.Abs(low) < leastLabel && high >= 16*least:
		fitAroundZero(axis, low, high, least)
		return " (log scale beyond " + tick(least).Label + ")"
	}
	fitLinear(axis, low, high, 0)
	return ""
}

func fitLog(axis *plot.Axis, low, high float64) {
	if alike(low, high) {
		low, high = low/1.1, high*1.1
	}
	room := math.Pow(high/low, 0.04)
	axis.Min, axis.Max = low/room, high*room
	axis.Scale = plot.LogScale{}
	if high < 7*low {
		axis.Tick.Marker = roundTicks(axis.Min, axis.Max, 0)
		return
	}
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
}

// fitAroundZero gives an axis a scale that is linear within unit of zero and
// logarithmic beyond, so that hundredths show beside hundreds.
func fitAroundZero(axis *plot.Axis, low, high, unit float64) {
	scale := asinhScale{unit}
	room := (scale.of(high) - scale.of(low)) / 25
	axis.Min = unit * math.Sinh(scale.of(low)-room) / 2
	axis.Max = unit * math.Sinh(scale.of(high)+room) / 2
	axis.Scale = scale

	values := []float64{0}
	reach, digits := max(-axis.Min, axis.Max), []float64{1}
	if reach < 100*unit {
		digits = []float64{1, 5, 2}
	}
	for _, digit := range digits {
		for size := digit * unit; size <= reach; size *= 10 {
			values = append(values, -size, size)
		}
	}
	values = slices.DeleteFunc(values, func(value float64) bool { return value < axis.Min || value > axis.Max })
	tickAt(axis, values, inner/2)
}

// tickAtValues ticks a horizontal axis where its marks are, if they are few.
func tickAtValues(axis *plot.Axis, values []float64) {
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	if len(values) <= 16 {
		last := len(values) - 1
		tickAt(axis, slices.Concat(values[last:], values[:last]), inner*0.75)
	}
}

// tickAt ticks a horizontal axis of some length at the values, and labels each
// that has room beside those before it.
func tickAt(axis *plot.Axis, values []float64, length vg.Length) {
	style := axis.Tick.Label
	var ticks plot.ConstantTicks
	for _, value := range values {
		t := tick(value)
		crowded := slices.ContainsFunc(ticks, func(other plot.Tick) bool {
			apart := length * vg.Length(math.Abs(axis.Norm(value)-axis.Norm(other.Value)))
			return other.Label != "" && apart < (style.Width(t.Label)+style.Width(other.Label))/2+4
		})
		if crowded {
			t.Label = ""
		}
		ticks = append(ticks, t)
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
	whole, err := strconv.ParseInt(name, 10, 64)
	if err == nil {
		name = display.Number(whole)
	}
	return plot.Tick{Value: value, Label: strings.Replace(name, "-", "−", 1)}
}
