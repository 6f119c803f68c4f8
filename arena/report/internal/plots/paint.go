package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// In a column of 84 mm, these sizes of text come to 7.3 and 6.6 points.
const (
	width     vg.Length = 324
	margin    vg.Length = 6
	inner               = width - 2*margin
	fontSize  vg.Length = 10
	smallSize vg.Length = 9
)

// The colours are Okabe and Ito's, which colour-blind readers can tell apart.
var (
	blue      = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	vermilion = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	green     = color.RGBA{0x00, 0x9e, 0x73, 0xff}
	orange    = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	purple    = color.RGBA{0xcc, 0x79, 0xa7, 0xff}
	sky       = color.RGBA{0x56, 0xb4, 0xe9, 0xff}
	ink       = color.RGBA{0x1b, 0x1b, 0x1b, 0xff}
	slate     = color.RGBA{0x4d, 0x4d, 0x4d, 0xff}
	grey      = color.RGBA{0x77, 0x77, 0x77, 0xff}
	pale      = color.RGBA{0xe6, 0xe6, 0xe6, 0xff}
	shade     = color.RGBA{0xdc, 0xdc, 0xdc, 0xff}
)

// tint returns a colour halfway to white.
func tint(c color.RGBA) color.RGBA {
	return color.RGBA{c.R/2 + 0x80, c.G/2 + 0x80, c.B/2 + 0x80, 0xff}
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
		axis.Tick.Label.Font, axis.Tick.Label.Handler = sans(fontSize), typesetter{plot.DefaultTextHandler}
		axis.Tick.Color = grey
		axis.Tick.Length = 4
		axis.Color = grey
		axis.Padding = 3
	}
	return &frame{p, xTitle, yTitle}
}

// newLanes returns a frame with a lane for each label, the first on top at y = 0.
func newLanes(xTitle string, labels []string) *frame {
	p := newFrame(xTitle, "")
	var ticks plot.ConstantTicks
	for i, label := range labels {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: label + " "})
	}
	p.Y.Tick.Marker = ticks
	p.Y.Tick.Length, p.Y.Tick.Width, p.Y.Width = 0, 0, 0
	p.Y.Min, p.Y.Max = 0.5-float64(len(labels)), 0.5
	return p
}

func (f *frame) addGrid() {
	f.Add(&plotter.Grid{Vertical: stroke(pale, 0.5), Horizontal: stroke(pale, 0.5)})
}

func (f *frame) Draw(c draw.Canvas) {
	const room = 16
	axes := c
	if f.xTitle != "" {
		axes.Min.Y += room
	}
	if f.yTitle != "" {
		axes.Min.X += room
	}
	f.Plot.Draw(axes)
	data, style := f.DataCanvas(axes), lettering(fontSize, ink, text.XCenter)
	middle := data.Center()
	c.FillText(style, vg.Point{X: min(middle.X, width-margin-style.Width(f.xTitle)/2), Y: c.Min.Y + 6}, f.xTitle)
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
	handler := typesetter{plot.DefaultTextHandler}
	return text.Style{Font: sans(size), Color: colour, XAlign: align, YAlign: -0.36, Handler: handler}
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
