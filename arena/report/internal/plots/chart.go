package plots

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	maxSeries             = 10 // as many as a reader can follow
	chartHeight vg.Length = 215
	optimumName           = "optimum, fair shuffles"
)

// A chart is mean turns against some number, with a line for each series.
type chart struct {
	xLabel, yLabel string
	logX, logY     bool     // whatever the values
	series         []series // the best first
	optima         []point
	level          level
	floor          series // no player gets below it
	notes          []string
}

type series struct {
	name   string
	points []point // from left to right
}

type point struct {
	x float64
	entry
}

// A level is a value to compare with. The zero level is none.
type level struct {
	value float64
	name  string
}

func (ch *chart) add(name string, x float64, e entry) {
	i := slices.IndexFunc(ch.series, func(s series) bool { return s.name == name })
	if i < 0 {
		i = len(ch.series)
		ch.series = append(ch.series, series{name: name})
	}
	s := &ch.series[i]
	s.points = append(s.points, point{x, e})
	slices.SortStableFunc(s.points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
}

// extent returns the values that the axes must hold.
func (ch *chart) extent() (xs, ys []float64) {
	for _, s := range ch.series {
		for _, p := range s.points {
			xs = append(xs, p.x)
			ys = append(ys, p.low, p.high)
		}
	}
	for _, p := range slices.Concat(ch.optima, ch.floor.points) {
		ys = append(ys, p.mean)
	}
	if ch.level.name != "" {
		ys = append(ys, ch.level.value)
	}
	return xs, ys
}

func (a *album) drawChart(ch chart, title string, tables []int) drawing {
	d := drawing{title: title, tables: tables, height: chartHeight}
	if len(ch.series) > maxSeries {
		d.notes = append(d.notes, fmt.Sprintf("Only the best %d of %d lines are drawn.", maxSeries, len(ch.series)))
		ch.series = ch.series[:maxSeries]
	}
	if ch.hasIntervals() {
		d.notes = append(d.notes, "Bars are "+a.confidence()+" intervals, where wider than a mark.")
	}

	xs, ys := ch.extent()
	f := newFrame(ch.xLabel, ch.yLabel)
	f.xTitle += fit(&f.X, xs, ch.logX)
	f.yTitle += fit(&f.Y, ys, ch.logY)
	tickAtValues(&f.X, xs)

	lines := a.linesOf(ch.series)
	if separate(lines, f.Y.Norm) {
		d.notes = append(d.notes, "Marks that coincide are set side by side.")
	}
	if ch.floor.name != "" {
		d.notes = append(d.notes, "The shaded region is out of reach for any player.")
	}
	d.notes = append(d.notes, ch.notes...)
	d.key = a.keyOf(ch, lines)

	f.addGrid()
	f.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		if ch.floor.name != "" {
			shadeUnder(c, ch.floor.path(x, y), c.Min.Y)
		}
		if ch.level.name != "" {
			c.StrokeLine2(levelStyle, c.Min.X, y(ch.level.value), c.Max.X, y(ch.level.value))
		}
		paintLines(c, lines, x, y)
		for _, p := range ch.optima {
			cross(c, vg.Point{X: x(p.x), Y: y(p.mean)})
		}
	}))
	d.paint = func(c draw.Canvas) {
		if lines[0].number != "" {
			c.Max.X -= 14
		}
		f.Draw(c)
	}
	return d
}

func shadeUnder(c draw.Canvas, curve []vg.Point, bottom vg.Length) {
	corners := []vg.Point{{X: curve[len(curve)-1].X, Y: bottom}, {X: curve[0].X, Y: bottom}}
	c.FillPolygon(shade, slices.Concat(curve, corners))
	c.StrokeLines(stroke(slate, 0.8), curve)
}

func floorSample(c draw.Canvas, at vg.Point) {
	shadeUnder(c, []vg.Point{{X: at.X - sampleWidth/2, Y: at.Y + 4}, {X: at.X + sampleWidth/2, Y: at.Y + 4}}, at.Y-4)
}

func (ch *chart) hasIntervals() bool {
	return slices.ContainsFunc(ch.series, func(s series) bool {
		return slices.ContainsFunc(s.points, func(p point) bool { return p.low < p.high })
	})
}

var levelStyle = stroke(slate, 1, 1, 2)

func (a *album) keyOf(ch chart, lines []line) []keyEntry {
	var names []string
	dropped := false
	for _, l := range lines {
		names = append(names, l.name)
		dropped = dropped || slices.ContainsFunc(l.points, func(p point) bool { return p.dropped })
	}
	var key []keyEntry
	for i, label := range a.labels(names, inner/2) {
		l := lines[i]
		if l.number != "" {
			label = l.number + ". " + label
		}
		key = append(key, keyEntry{label, func(c draw.Canvas, at vg.Point) {
			lineSample(l.style)(c, at)
			l.marker.paint(c, at)
		}})
	}
	if dropped {
		key = append(key, keyEntry{"dropped: fewer games", droppedMarker.paint})
	}
	if len(ch.optima) > 0 {
		key = append(key, keyEntry{optimumName, cross})
	}
	if ch.level.name != "" {
		key = append(key, keyEntry{ch.level.name, lineSample(levelStyle)})
	}
	if ch.floor.name != "" {
		key = append(key, keyEntry{ch.floor.name, floorSample})
	}
	return key
}
