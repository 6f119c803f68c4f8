package plots

import (
	"maps"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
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

// A panel is neighbouring rows whose turns can share an axis.
type panel struct {
	rows                 []arena.Row
	low, high, narrowest int64
}

func panels(rows []arena.Row) []panel {
	var all []panel
	for _, row := range rows {
		alone := panel{[]arena.Row{row}, row.Min, row.Max, max(12, row.Max-row.Min)}
		if last := len(all) - 1; last >= 0 {
			p := all[last]
			if p = (panel{append(p.rows, row), min(p.low, row.Min), max(p.high, row.Max), min(p.narrowest, alone.narrowest)}); p.high-p.low <= 4*p.narrowest {
				all[last] = p
				continue
			}
		}
		all = append(all, alone)
	}
	return all
}

// distributions draws each row's histogram in a lane, under that of best play.
func distributions(table arena.Table) Figure {
	const lane, axis vg.Length = 32, 24
	var fair theory.Distribution
	if table.Pairs <= theory.MaxDistribution && table.Dealer != game.Adversary {
		fair = theory.Distribute(table.Pairs, table.Known, 1e-12)
		maps.DeleteFunc(fair, func(_ int, chance float64) bool { return chance < 1e-5 })
	}
	figure := Figure{Name: "distributions", Title: "Turns taken", Caption: "The share of games at each number of turns, with each lane scaled to its own peak."}

	groups := panels(table.Rows)
	var drawings []*frame
	var heights []vg.Length
	var total vg.Length
	overlaid := false
	for i, group := range groups {
		drawing, withFair := group.plot(table, fair)
		height := axis + max(lane, 110/vg.Length(len(table.Rows)))*vg.Length(len(group.rows))
		if i == len(groups)-1 {
			drawing.xTitle, height = "turns", height+16
		}
		drawings, heights, total, overlaid = append(drawings, drawing), append(heights, height), total+height, overlaid || withFair
	}
	if overlaid {
		figure.Caption += " The black line is the exact distribution of best play on fair shuffles."
	}
	if len(groups) > 1 {
		figure.Caption += " Entrants that are far apart have axes of their own."
	}
	return figure.drawn(total, func(c draw.Canvas) {
		areas, indent := make([]draw.Canvas, len(drawings)), vg.Length(0)
		top := c.Max.Y
		for i, drawing := range drawings {
			areas[i] = draw.Canvas{Canvas: c.Canvas, Rectangle: rectangle(c.Min.X, top-heights[i]+4, c.Max.X, top)}
			top, indent = top-heights[i], max(indent, drawing.DataCanvas(areas[i]).Min.X)
		}
		for i, drawing := range drawings { // with their axes starting in line
			drawing.Draw(draw.Crop(areas[i], indent-drawing.DataCanvas(areas[i]).Min.X, 0, 0, 0))
		}
	})
}

// plot draws the fair distribution too if it lies on the panel's axis, and reports whether it does.
func (g panel) plot(table arena.Table, fair theory.Distribution) (*frame, bool) {
	low, high := g.low, g.high
	turns := slices.Sorted(maps.Keys(fair))
	if len(turns) == 0 || int64(turns[len(turns)/2]) < low-2 || int64(turns[len(turns)/2]) > high+2 {
		turns = nil
	} else {
		low, high = min(low, int64(turns[0])), max(high, int64(turns[len(turns)-1]))
	}
	step := binWidth(high-low+1, 70)
	exact := map[int64]float64{} // by bin
	for _, t := range turns {
		exact[int64(t)/step] += fair[t]
	}

	p := newLanes("", g.rows)
	fitLinear(&p.X, float64(low/step*step)-0.5, float64((high/step+1)*step)-0.5, 1)
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		edge := func(bin int64) vg.Length { return x(float64(bin*step) - 0.5) }
		for i, row := range g.rows {
			bins, floor, peak := binsOf(row, step), -float64(i)-0.5, 0.0
			for _, bin := range bins {
				peak = max(peak, float64(bin.Games)/float64(table.Games))
			}
			for _, chance := range exact {
				peak = max(peak, chance)
			}
			level := func(share float64) vg.Length { return y(floor + 0.85*share/peak) }
			c.StrokeLine2(stroke(pale, 0.6), c.Min.X, level(0), c.Max.X, level(0))
			for _, bin := range bins {
				if left, right := edge(bin.First/step), edge(bin.First/step+1); bin.Games > 0 {
					gap := (right - left) / 20
					fill(c, rectangle(left+gap, level(0), right-gap, max(level(0)+0.4, level(float64(bin.Games)/float64(table.Games)))), sky)
				}
			}
			var outline []vg.Point
			for _, bin := range slices.Sorted(maps.Keys(exact)) {
				outline = append(outline, vg.Point{X: edge(bin), Y: level(exact[bin])}, vg.Point{X: edge(bin + 1), Y: level(exact[bin])})
			}
			c.StrokeLines(stroke(ink, 0.7), outline)
		}
	}))
	return p, len(turns) > 0
}
