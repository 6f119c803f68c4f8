// Package plots draws a result as SVG figures.
//
// Figures are narrow enough to be read on a phone, or in one column of a paper.
// Nothing in them is told by colour alone.
package plots

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies"
)

// A Figure is one plot, with what a reader needs to know about it.
type Figure struct {
	Name           string // fit for a file
	Title, Caption string
	SVG            string // one svg element
}

// Compare returns the comparison of two different rows, with a as its A.
type Compare func(a, b string) (arena.Versus, bool)

const (
	width    vg.Length = 380
	margin   vg.Length = 6
	fontSize vg.Length = 10
	// maxRows keeps the figures that name every row legible.
	maxRows = 40
)

// The colours are Okabe and Ito's, which colour-blind readers can tell apart.
var (
	blue       = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	vermilion  = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	green      = color.RGBA{0x00, 0x9e, 0x73, 0xff}
	orange     = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	purple     = color.RGBA{0xcc, 0x79, 0xa7, 0xff}
	sky        = color.RGBA{0x56, 0xb4, 0xe9, 0xff}
	ink        = color.Gray{0x1b}
	grey, pale = color.Gray{0x77}, color.Gray{0xe6}
)

// OfTable draws the figures of one board size. With few rows, some have nothing to show.
func OfTable(table arena.Table, roster []strategies.Entrant, compare Compare) []Figure {
	if len(table.Rows) == 0 {
		return nil
	}
	sweeps := sweeps(table, roster)
	cut := ""
	if len(table.Rows) > maxRows {
		table.Rows, cut = table.Rows[:maxRows], fmt.Sprintf(" Only the first %d rows are drawn.", maxRows)
	}
	figures := []Figure{distributions(table)}
	if len(table.Rows) > 1 {
		figures = []Figure{differences(table, compare), matrix(table, compare), figures[0]}
	}
	for i := range figures {
		figures[i].Caption += cut
	}
	figures = append(sweeps, figures...)
	for i := range figures {
		figures[i].Name += fmt.Sprintf("-%d-pairs", table.Pairs)
	}
	return figures
}

// A frame is a plot that writes the titles of its own axes: gonum's would leave
// blank room beside any axis that is not linear.
type frame struct {
	*plot.Plot
	xTitle, yTitle string
}

func newFrame(xTitle, yTitle string) *frame {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Tick.Label.Font, axis.Padding = sans(fontSize), 3
		axis.Color, axis.Tick.Color, axis.Tick.Length = grey, grey, 4
	}
	return &frame{p, xTitle, yTitle}
}

// newLanes returns a frame with a named lane for each row, the first on top at y = 0.
func newLanes(xTitle string, rows []arena.Row) *frame {
	p := newFrame(xTitle, "")
	var ticks plot.ConstantTicks
	for i, row := range rows {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: label(row.Strategy) + " "})
	}
	p.Y.Tick.Marker, p.Y.Tick.Length, p.Y.Width, p.Y.Tick.Width = ticks, 0, 0, 0
	p.Y.Min, p.Y.Max = 0.5-float64(len(rows)), 0.5
	return p
}

func (f *frame) Draw(c draw.Canvas) {
	const room = 16
	inner := c
	if f.xTitle != "" {
		inner.Min.Y += room
	}
	if f.yTitle != "" {
		inner.Min.X += room
	}
	f.Plot.Draw(inner)
	data, style := f.DataCanvas(inner), lettering(fontSize, ink, text.XCenter)
	middle := data.Center()
	c.FillText(style, vg.Point{X: min(middle.X, c.Max.X-style.Width(f.xTitle)/2), Y: c.Min.Y + 6}, f.xTitle)
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: c.Min.X + 4, Y: middle.Y}, f.yTitle)
}

// A painter draws on a plot's data area, given the position of each value.
type painter func(c draw.Canvas, x, y func(float64) vg.Length)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	paint(c, x, y)
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// lettering centres digits and small letters, not the whole line, on a point.
func lettering(size vg.Length, colour color.Color, align text.XAlignment) text.Style {
	return text.Style{Font: sans(size), Color: colour, XAlign: align, YAlign: -0.36, Handler: plot.DefaultTextHandler}
}

// label fits a name into a third of a figure. It keeps both ends, since the
// entrants of a sweep differ only in their last characters.
func label(name string) string {
	runes, style := []rune(display.Line(name)), lettering(fontSize, ink, text.XLeft)
	fitted := string(runes)
	for keep := min(len(runes)/2, 20); style.Width(fitted) > width/3 && keep > 0; keep-- {
		fitted = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return fitted
}

func fill(c draw.Canvas, r vg.Rectangle, colour color.Color) {
	c.SetColor(colour)
	c.Fill(r.Path())
}

func rectangle(left, bottom, right, top vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
}

func stroke(colour color.Color, width vg.Length, dashes ...vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: colour, Width: width, Dashes: dashes}
}
