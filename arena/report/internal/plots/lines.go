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
	number string  // written at its end and in the key, if marks do not tell the lines apart
	shifts []shift // one for each point
}

// A shift moves what would be hidden at a point: the mark to the right, and the line to its left-hand side.
type shift struct{ mark, line vg.Length }

var dashes = [][]vg.Length{nil, {6, 3}, {2.5, 2}, {9, 2, 2, 2}, {12, 4}}

func (a *album) linesOf(all []series) []line {
	lines := make([]line, len(all))
	members := map[string]int{}
	for i, s := range all {
		family := s.points[0].Family
		m := a.markerOf(family)
		pattern := dashes[(a.families[family]+members[family])%len(dashes)]
		style := stroke(m.colour, 1.2, pattern...)
		lines[i] = line{series: s, marker: m, style: style, shifts: make([]shift, len(s.points))}
		members[family]++
	}
	if len(members) < len(lines) || len(lines) > len(dashes) {
		for i := range lines {
			lines[i].number = strconv.Itoa(i + 1)
		}
	}
	return lines
}

// A spot is a point of a line, among those of other lines at the same x.
type spot struct {
	line   int
	height float64 // as a share of the axis
	shift  *shift
}

// separate shifts apart the marks and lines that would cover each other, and
// reports whether there are any.
func separate(lines []line, height func(float64) float64) bool {
	const markHeight, lineHeight = 0.02, 0.008 // as shares of the axis
	columns := map[float64][]spot{}
	for number, l := range lines {
		for i, p := range l.points {
			columns[p.x] = append(columns[p.x], spot{number, height(p.mean), &l.shifts[i]})
		}
	}
	moved := false
	for _, spots := range columns {
		slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(a.height, b.height) })
		for _, crowd := range crowds(spots, lineHeight) {
			for i, s := range crowd {
				s.shift.line = fanOut(i, len(crowd), 2)
			}
		}
		for _, crowd := range crowds(spots, markHeight) {
			slices.SortFunc(crowd, func(a, b spot) int { return a.line - b.line })
			for i, s := range crowd {
				s.shift.mark = fanOut(i, len(crowd), 6)
			}
			moved = moved || len(crowd) > 1
		}
	}
	return moved
}

// crowds splits spots, lowest first, into runs that are within some height.
func crowds(spots []spot, within float64) [][]spot {
	var all [][]spot
	for len(spots) > 0 {
		n := 1
		for n < len(spots) && spots[n].height-spots[0].height < within {
			n++
		}
		all = append(all, spots[:n])
		spots = spots[n:]
	}
	return all
}

// fanOut places the i-th of n things around 0, a step apart, or closer if they are over three.
func fanOut(i, n int, step vg.Length) vg.Length {
	return min(step, 3*step/vg.Length(n)) * (vg.Length(i) - vg.Length(n-1)/2)
}

func (l line) path(x, y func(float64) vg.Length) []vg.Point {
	place := func(i int) vg.Point {
		p := l.points[min(max(i, 0), len(l.points)-1)]
		return vg.Point{X: x(p.x), Y: y(p.mean)}
	}
	path := make([]vg.Point, len(l.points))
	for i := range path {
		along := place(i + 1).Sub(place(i - 1))
		sin, cos := math.Sincos(math.Atan2(along.Y.Points(), along.X.Points()))
		across := vg.Point{X: vg.Length(-sin), Y: vg.Length(cos)}
		path[i] = place(i).Add(across.Scale(l.shifts[i].line))
	}
	return path
}

func paintLines(c draw.Canvas, lines []line, x, y func(float64) vg.Length) {
	for _, l := range lines {
		c.StrokeLines(l.style, l.path(x, y))
	}
	for _, l := range slices.Backward(lines) { // The best go on top.
		for i, p := range l.points {
			at := vg.Point{X: x(p.x) + l.shifts[i].mark, Y: y(p.mean)}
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
