package plots

import (
	"fmt"
	"math"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
)

// differences draws each row's mean difference from the baseline, with its interval.
func differences(table arena.Table, compare Compare) Figure {
	type difference struct {
		mean, low, high float64
		decided         bool
	}
	diffs := make([]difference, len(table.Rows))
	low, high, nearest := 0.0, 0.0, math.Inf(1)
	for i, row := range table.Rows {
		v, _ := compare(row.Strategy, *table.Baseline)
		d := difference{v.MeanDiff, v.MeanDiff, v.MeanDiff, v.Verdict == arena.Better}
		if v.CILow != nil {
			d.low, d.high = *v.CILow, *v.CIHigh
		}
		if reach := math.Max(-d.low, d.high); reach > 0 {
			nearest = math.Min(nearest, reach)
		}
		diffs[i], low, high = d, math.Min(low, d.low), math.Max(high, d.high)
	}

	baseline := display.Line(*table.Baseline)
	figure := Figure{
		Name: "differences", Title: "Difference from " + baseline,
		Caption: fmt.Sprintf("Mean turns more than %s on the same deals, with intervals that hold together; some are narrower than their mark. "+
			"A filled mark is clearly different from %[1]s.", baseline),
	}
	p := newLanes("turns more than "+label(*table.Baseline)+" (lower is better)", table.Rows)
	if high-low > 25*nearest {
		unit := math.Pow(10, math.Round(math.Log10(nearest)))
		fitAroundZero(&p.X, low, high, unit)
		figure.Caption += fmt.Sprintf(" The axis is logarithmic beyond ±%s.", tick(unit).Label)
	} else {
		fitLinear(&p.X, low, high, 0)
	}

	p.Add(&plotter.Grid{Vertical: stroke(pale, 0.5), Horizontal: stroke(pale, 0.5)}, painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		c.StrokeLine2(stroke(grey, 0.8, 3, 2), x(0), c.Min.Y, x(0), c.Max.Y)
		for i, d := range diffs {
			at, colour := vg.Point{X: x(d.mean), Y: y(-float64(i))}, blue
			if d.mean > 0 {
				colour = vermilion
			}
			if !d.decided {
				c.StrokeLine2(stroke(grey, 1.4), x(d.low), at.Y, x(d.high), at.Y)
				mark(c, at, marker{shape: circle, colour: grey, hollow: true})
				continue
			}
			c.StrokeLine2(stroke(colour, 1.4), x(d.low), at.Y, x(d.high), at.Y)
			mark(c, at, marker{shape: circle, colour: colour})
		}
	}))
	return figure.drawn(vg.Length(40+18*len(diffs)), p.Draw)
}
