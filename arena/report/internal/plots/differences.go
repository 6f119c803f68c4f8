package plots

import (
	"cmp"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/memarena/arena"
)

// A difference is a row's turns less the baseline's.
type difference struct {
	mean, low, high float64
	verdict         string
}

func differenceOf(table arena.Table, row arena.Row) difference {
	v, compared := table.Compare(row.Strategy, *table.Baseline)
	if !compared {
		return difference{verdict: "baseline"}
	}
	return difference{v.MeanDiff, *cmp.Or(v.CILow, &v.MeanDiff), *cmp.Or(v.CIHigh, &v.MeanDiff), string(v.Verdict)}
}

// differences draws each row's mean difference from the baseline, with its interval and verdict.
func (a *album) differences(index int) drawing {
	const (
		lane, verdictWidth vg.Length = 13, 46
		most                         = 50
	)
	table, entries := a.result.Tables[index], a.entries(index)
	rows, labels, notes := a.firstRows(table, most)
	diffs := make([]difference, len(rows))
	low, high, nearest := 0.0, 0.0, math.Inf(1)
	hasIntervals := false
	for i, row := range rows {
		d := differenceOf(table, row)
		reach := max(-d.low, d.high)
		if reach > 0 {
			nearest = min(nearest, reach)
		}
		low, high = min(low, d.low), max(high, d.high)
		hasIntervals = hasIntervals || d.low < d.high
		diffs[i] = d
	}
	if hasIntervals {
		notes = append(notes, "Bars are "+a.confidence()+" intervals that hold together, where wider than a mark.")
	}

	p := newLanes("mean turns more, on the same seeds", labels)
	if high-low > 25*nearest {
		unit := math.Pow(10, math.Round(math.Log10(nearest)))
		fitAroundZero(&p.X, low, high, unit)
		notes = append(notes, "The axis is logarithmic beyond ±"+tick(unit).Label+".")
	} else {
		fitLinear(&p.X, low, high, 0)
	}
	p.addGrid()
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		c.StrokeLine2(stroke(grey, 0.8, 3, 2), x(0), c.Min.Y, x(0), c.Max.Y)
		for i, d := range diffs {
			at, m := vg.Point{X: x(d.mean), Y: y(-float64(i))}, a.markerOf(entries[i].Family)
			c.StrokeLine2(stroke(m.colour, 1.4), x(d.low), at.Y, x(d.high), at.Y)
			m.paint(c, at)
			c.FillText(lettering(smallSize, slate, text.XRight), vg.Point{X: width - margin, Y: at.Y}, d.verdict)
		}
	}))
	return drawing{
		title: "Difference from " + a.label(*table.Baseline), tables: []int{index}, notes: notes,
		height: 40 + max(lane*vg.Length(len(rows)), min(130, 20*vg.Length(len(rows)))),
		paint:  func(c draw.Canvas) { p.Draw(draw.Crop(c, 0, -verdictWidth, 0, 0)) },
	}
}
