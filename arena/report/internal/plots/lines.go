package plots

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A line is a series as it is drawn.
type line struct {
	series
	marker marker
	style  draw.LineStyle
	number string      // written at its end and in the key, if marks do not tell the lines apart
	shifts []vg.Length // of each point's mark, to the right
}

var dashes = [][]vg.Length{nil, {6, 3}, {2.5, 2}, {9, 2, 2, 2}, {12, 4}}

func (a *album) linesOf(all []series) []line {
	lines := make([]line, len(all))
	members := map[string]int{}
	for i, s := range all {
		family := s.points[0].Family
		m := a.markerOf(family)
		pattern := dashes[(a.families[family]+members[family])%len(dashes)]
		style := stroke(m.colour, 1.2, pattern...)
		lines[i] = line{series: s, marker: m, style: style, shifts: make([]vg.Length, len(s.points))}
		members[family]++
	}
	if len(members) < len(lines) || len(lines) > len(dashes) {
		for i := range lines {
			lines[i].number = strconv.Itoa(i + 1)
		}
	}
	return lines
}

// separate sets side by side the marks that would cover each other, and reports whether there are any.
func separate(lines []line, height func(float64) float64) (moved bool) {
	const markHeight = 0.02 // as a share of the axis
	for number, l := range lines {
		for i, p := range l.points {
			covers := func(q point) bool { return q.x == p.x && math.Abs(height(q.mean)-height(p.mean)) < markHeight }
			var crowd []int
			for other := range lines {
				if slices.ContainsFunc(lines[other].points, covers) {
					crowd = append(crowd, other)
				}
			}
			l.shifts[i] = fanOut(slices.Index(crowd, number), len(crowd), 6)
			moved = moved || len(crowd) > 1
		}
	}
	return moved
}

// fanOut places the i-th of n things around 0, a step apart, or closer if they are over three.
func fanOut(i, n int, step vg.Length) vg.Length {
	return min(step, 3*step/vg.Length(n)) * (vg.Length(i) - vg.Length(n-1)/2)
}

func (s series) path(x, y func(float64) vg.Length) (path []vg.Point) {
	for _, p := range s.points {
		path = append(path, vg.Point{X: x(p.x), Y: y(p.mean)})
	}
	return path
}

func paintLines(c draw.Canvas, lines []line, x, y func(float64) vg.Length) {
	for _, l := range lines {
		c.StrokeLines(l.style, l.path(x, y))
	}
	for _, l := range slices.Backward(lines) { // The best go on top.
		for i, p := range l.points {
			at := vg.Point{X: x(p.x) + l.shifts[i], Y: y(p.mean)}
			c.StrokeLine2(stroke(l.marker.colour, 1), at.X, y(p.low), at.X, y(p.high))
			if p.dropped {
				droppedMarker.paint(c, at)
			} else {
				l.marker.paint(c, at)
			}
		}
	}
	if lines[0].number != "" {
		numberEnds(c, lines, x, y)
	}
}

// numberEnds writes each line's number after its last mark, clear of the others.
func numberEnds(c draw.Canvas, lines []line, x, y func(float64) vg.Length) {
	end := func(l line) point { return l.points[len(l.points)-1] }
	byHeight := func(a, b line) int { return cmp.Compare(end(a).mean, end(b).mean) }
	columns := map[float64][]line{}
	for _, l := range slices.SortedStableFunc(slices.Values(lines), byHeight) {
		columns[end(l).x] = append(columns[end(l).x], l)
	}
	for _, value := range slices.Sorted(maps.Keys(columns)) {
		lowest := c.Min.Y
		for i, l := range columns[value] {
			highest := c.Max.Y - smallSize*vg.Length(len(columns[value])-1-i)
			at := vg.Point{X: x(value) + 13, Y: min(max(y(end(l).mean), lowest), highest)}
			c.FillText(lettering(smallSize, ink, text.XLeft), at, l.number)
			lowest = at.Y + smallSize
		}
	}
}
