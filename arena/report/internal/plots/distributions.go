package plots

import (
	"image/color"
	"maps"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/theory"
)

// A Bin counts the games that took from First to Last turns.
type Bin struct{ First, Last, Games int64 }

// Bins groups a row's games into about so many bins of one round width.
func Bins(row arena.Row, most int64) []Bin {
	return binsOf(row, binWidth(row.Max-row.Min+1, most))
}

func binWidth(turns, most int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, round := range []int64{1, 2, 5} {
			if round*power > (turns-1)/most {
				return round * power
			}
		}
	}
}

func binsOf(row arena.Row, width int64) []Bin {
	first := row.Min / width
	bins := make([]Bin, row.Max/width-first+1)
	for i := range bins {
		bins[i].First = (first + int64(i)) * width
		bins[i].Last = bins[i].First + width - 1
	}
	for turns, games := range row.Histogram {
		bins[turns/width-first].Games += games
	}
	return bins
}

// A lane is one row of the figure.
type lane struct {
	arena.Row
	label  string
	colour color.Color
}

// A panel is neighbouring lanes whose turns can share an axis.
type panel struct {
	lanes                []lane
	low, high, narrowest int64
}

func panels(lanes []lane) []panel {
	var all []panel
	for _, l := range lanes {
		alone := panel{[]lane{l}, l.Min, l.Max, max(12, l.Max-l.Min)}
		if len(all) == 0 {
			all = append(all, alone)
			continue
		}
		last := &all[len(all)-1]
		joined := panel{
			append(last.lanes, l), min(last.low, l.Min), max(last.high, l.Max), min(last.narrowest, alone.narrowest),
		}
		if joined.high-joined.low <= 4*joined.narrowest {
			*last = joined
		} else {
			all = append(all, alone)
		}
	}
	return all
}

// bestPlay returns the turns of best play on fair shuffles, if they are known and bear on a table.
func bestPlay(table arena.Table) map[int]float64 {
	_, known := optimumOf(table)
	if !known || table.Memory > 0 {
		return nil
	}
	fair := theory.Distribute(table.Pairs, table.Known, 1e-12)
	maps.DeleteFunc(fair, func(_ int, chance float64) bool { return chance < 1e-5 })
	return fair
}

var bestPlayStyle = stroke(ink, 0.7)

// distributions draws each row's histogram in a lane, under that of best play.
func (a *album) distributions(index int) drawing {
	const (
		axisHeight, titleHeight vg.Length = 24, 16
		most                              = 30
	)
	table, entries := a.result.Tables[index], a.entries(index)
	rows, labels, notes := a.firstRows(table, most)
	lanes := make([]lane, len(rows))
	for i, row := range rows {
		lanes[i] = lane{row, labels[i], tint(a.markerOf(entries[i].Family).colour)}
	}
	count := vg.Length(len(lanes))
	laneHeight := max(110/count, min(30, 450/count))

	d := drawing{title: "Turns taken", tables: []int{index}, notes: notes}
	d.notes = append(d.notes, "Bars are shares of the games, and each lane is scaled to its own peak.")
	groups, fair := panels(lanes), bestPlay(table)
	if len(groups) > 1 {
		d.notes = append(d.notes, "Entrants that are far apart have axes of their own.")
	}
	frames, heights := make([]*frame, len(groups)), make([]vg.Length, len(groups))
	for i, group := range groups {
		var overlay map[int]float64
		if group.holds(fair) {
			overlay = fair
			d.key = []keyEntry{{"best play on fair shuffles, exactly", lineSample(bestPlayStyle)}}
		}
		frames[i] = group.plot(table.Games, overlay)
		heights[i] = axisHeight + laneHeight*vg.Length(len(group.lanes))
		if i == len(groups)-1 {
			frames[i].xTitle = "turns"
			heights[i] += titleHeight
		}
		d.height += heights[i]
	}
	d.paint = func(c draw.Canvas) { stack(c, frames, heights) }
	return d
}

// stack draws frames one under another, with their axes starting in line.
func stack(c draw.Canvas, frames []*frame, heights []vg.Length) {
	areas := make([]draw.Canvas, len(frames))
	top, indent := c.Max.Y, vg.Length(0)
	for i, f := range frames {
		areas[i] = draw.Canvas{Canvas: c.Canvas, Rectangle: rectangle(c.Min.X, top-heights[i]+4, c.Max.X, top)}
		indent = max(indent, f.DataCanvas(areas[i]).Min.X)
		top -= heights[i]
	}
	for i, f := range frames {
		f.Draw(draw.Crop(areas[i], indent-f.DataCanvas(areas[i]).Min.X, 0, 0, 0))
	}
}

// holds reports whether the middle of a distribution lies on the panel's axis.
func (g panel) holds(fair map[int]float64) bool {
	turns := slices.Sorted(maps.Keys(fair))
	if len(turns) == 0 {
		return false
	}
	middle := int64(turns[len(turns)/2])
	return g.low-2 <= middle && middle <= g.high+2
}

func (g panel) plot(games int64, overlay map[int]float64) *frame {
	low, high := g.low, g.high
	turns := slices.Sorted(maps.Keys(overlay))
	for _, t := range turns {
		low, high = min(low, int64(t)), max(high, int64(t))
	}
	step := binWidth(high-low+1, 70)
	exact := map[int64]float64{} // by bin
	for _, t := range turns {
		exact[int64(t)/step] += overlay[t]
	}

	var labels []string
	for _, l := range g.lanes {
		labels = append(labels, l.label)
	}
	p := newLanes("", labels)
	fitLinear(&p.X, float64(low/step*step)-0.5, float64((high/step+1)*step)-0.5, 1)
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		edge := func(bin int64) vg.Length { return x(float64(bin*step) - 0.5) }
		for i, l := range g.lanes {
			bins, floor, peak := binsOf(l.Row, step), -float64(i)-0.5, 0.0
			for _, bin := range bins {
				peak = max(peak, float64(bin.Games)/float64(games))
			}
			for _, chance := range exact {
				peak = max(peak, chance)
			}
			level := func(share float64) vg.Length { return y(floor + 0.85*share/peak) }
			c.StrokeLine2(stroke(pale, 0.6), c.Min.X, level(0), c.Max.X, level(0))
			for _, bin := range bins {
				if bin.Games == 0 {
					continue
				}
				left, right := edge(bin.First/step), edge(bin.First/step+1)
				gap := (right - left) / 20
				top := max(level(0)+0.4, level(float64(bin.Games)/float64(games)))
				fill(c, rectangle(left+gap, level(0), right-gap, top), l.colour)
			}
			var outline []vg.Point
			for _, bin := range slices.Sorted(maps.Keys(exact)) {
				top := level(exact[bin])
				outline = append(outline, vg.Point{X: edge(bin), Y: top}, vg.Point{X: edge(bin + 1), Y: top})
			}
			c.StrokeLines(bestPlayStyle, outline)
		}
	}))
	return p
}
