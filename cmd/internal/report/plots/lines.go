package plots

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/theory"
)

// A chart is mean turns against some number, with a line for each series.
type chart struct {
	xLabel, yLabel string
	series         []series
	level          float64 // a dashed line to compare with
	levelName      string
}

type series struct {
	name   string
	marker marker
	points []point
}

type point struct{ x, y, low, high float64 }

// add puts a row's mean, divided by per, in the series of that name.
func (ch *chart) add(name string, x float64, row arena.Row, per float64) {
	i := slices.IndexFunc(ch.series, func(s series) bool { return s.name == name })
	if i < 0 {
		if i = len(ch.series); i == maxRows {
			return
		}
		ch.series = append(ch.series, series{name: name, marker: markerOf(i)})
	}
	low, high := *cmp.Or(row.CILow, &row.Mean), *cmp.Or(row.CIHigh, &row.Mean)
	// A wide interval can reach below any possible score, and off a log axis.
	ch.series[i].points = append(ch.series[i].points, point{x, row.Mean / per, max(low, float64(row.Min)) / per, high / per})
	slices.SortFunc(ch.series[i].points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
}

// AcrossSizes draws turns per pair against the board's size, if there are several.
func AcrossSizes(result *arena.Result) []Figure {
	all := chart{xLabel: "pairs", yLabel: "mean turns per pair", level: theory.TurnsPerPair, levelName: "1.614, the fair limit"}
	best := map[float64]float64{} // by size
	for _, table := range slices.Backward(result.Tables) {
		for _, row := range table.Rows {
			pairs := float64(table.Pairs)
			all.add(row.Strategy, pairs, row, pairs)
			best[pairs] = table.Rows[0].Mean / pairs
		}
	}
	if len(best) < 2 {
		return nil
	}
	const limit = "The dashed line is what best play approaches on big fair boards, with no known cards."
	figures := []Figure{all.draw(Figure{Name: "sizes", Title: "Turns per pair", Caption: limit})}

	leaders := all
	leaders.series = slices.DeleteFunc(slices.Clone(all.series), func(s series) bool {
		return slices.ContainsFunc(s.points, func(p point) bool { return p.y > 1.05*best[p.x] })
	})
	if len(leaders.series) > 0 && len(leaders.series) < len(all.series) {
		figures = append(figures, leaders.draw(Figure{
			Name: "sizes-leaders", Title: "Turns per pair: the leaders",
			Caption: "The entrants within 5% of the best at every size. " + limit,
		}))
	}
	return figures
}

// sweeps draws mean turns against each parameter that has several numbers for values.
func sweeps(table arena.Table, roster []strategies.Entrant) []Figure {
	charts := map[string]*chart{}
	for _, row := range table.Rows {
		entrant := roster[slices.IndexFunc(roster, func(e strategies.Entrant) bool { return e.Name == row.Strategy })]
		for key := range entrant.Params {
			value, err := entrant.Params.Float(key, -1e15, 1e15)
			if err != nil {
				continue
			}
			if charts[key] == nil {
				charts[key] = &chart{xLabel: display.Line(key), yLabel: "mean turns"}
			}
			name := []string{entrant.Family} // and whatever else is held fixed
			for _, other := range slices.Sorted(maps.Keys(entrant.Params)) {
				if other != key {
					name = append(name, other+"="+entrant.Params[other])
				}
			}
			charts[key].add(strings.Join(name, ":"), value, row, 1)
		}
	}

	var figures []Figure
	for i, key := range slices.Sorted(maps.Keys(charts)) {
		ch := charts[key]
		if !slices.ContainsFunc(ch.series, func(s series) bool { return s.points[0].x < s.points[len(s.points)-1].x }) {
			continue
		}
		ch.level, _, _ = theory.BestMean(game.Rules{Pairs: table.Pairs, Known: table.Known})
		if ch.levelName = "best possible mean"; table.Dealer == game.Adversary {
			ch.level, ch.levelName = float64(2*table.Pairs-1), "fewest possible"
		} else if table.Dealer == game.LCG {
			ch.levelName = "best fair mean"
		}
		figures = append(figures, ch.draw(Figure{
			Name: "sweep" + strconv.Itoa(i+1), Title: "Mean turns against " + ch.xLabel,
			Caption: fmt.Sprintf("Each mark is one entrant on %s.", display.Count(table.Pairs, "pair")),
		}))
	}
	return figures
}

func (ch *chart) draw(figure Figure) Figure {
	xs, ys, finest := []float64{}, []float64{ch.level}, 1.0
	for _, s := range ch.series {
		for _, p := range s.points {
			if xs, ys = append(xs, p.x), append(ys, p.low, p.high); p.x != math.Trunc(p.x) {
				finest = 0
			}
		}
	}
	p := newFrame(ch.xLabel, ch.yLabel)
	if fit(&p.X, xs, finest) {
		p.xTitle += " (log scale)"
	}
	if fit(&p.Y, ys, 0) {
		p.yTitle += " (log scale)"
	}
	dashed := stroke(grey, 0.9, 4, 3)
	p.Add(&plotter.Grid{Vertical: stroke(pale, 0.5), Horizontal: stroke(pale, 0.5)}, painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		c.StrokeLine2(dashed, c.Min.X, y(ch.level), c.Max.X, y(ch.level))
		for _, s := range slices.Backward(ch.series) {
			var path []vg.Point
			for _, p := range s.points {
				path = append(path, vg.Point{X: x(p.x), Y: y(p.y)})
				c.StrokeLine2(stroke(s.marker.colour, 1), x(p.x), y(p.low), x(p.x), y(p.high))
			}
			c.StrokeLines(stroke(s.marker.colour, 1.1), path)
			for _, at := range path {
				mark(c, at, s.marker)
			}
		}
	}))

	const line vg.Length = 14
	legend := 6 + line*vg.Length(len(ch.series)/2+1)
	figure.Caption += " A bar through a mark is its interval, where that is wide enough to show."
	return figure.drawn(230+legend, func(c draw.Canvas) {
		p.Draw(draw.Crop(c, 0, 0, legend, 0))
		for i := range len(ch.series) + 1 {
			at := vg.Point{X: c.Min.X + 40 + vg.Length(i%2)*(width/2-28), Y: c.Min.Y + legend - 6 - line*vg.Length(i/2) - line/2}
			name := ch.levelName
			if i < len(ch.series) {
				s := ch.series[i]
				c.StrokeLine2(stroke(s.marker.colour, 1.1), at.X, at.Y, at.X+20, at.Y)
				mark(c, at.Add(vg.Point{X: 10}), s.marker)
				name = label(s.name)
			} else {
				c.StrokeLine2(dashed, at.X, at.Y, at.X+20, at.Y)
			}
			c.FillText(lettering(fontSize, ink, text.XLeft), at.Add(vg.Point{X: 25}), name)
		}
	})
}
