package plots

import (
	"image/color"
	"io"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// A drawing is what is particular to one figure.
type drawing struct {
	title  string
	tables []int // those that it draws on
	height vg.Length
	paint  func(draw.Canvas)
	key    []keyEntry
	notes  []string
}

// A keyEntry explains a sample, which is painted around a point.
type keyEntry struct {
	meaning string
	sample  func(draw.Canvas, vg.Point)
}

const sampleWidth vg.Length = 24

// A band is a strip across the figure.
type band struct {
	height vg.Length
	paint  func(draw.Canvas)
}

// Write draws the figure, under its title and settings and over its key and notes.
func (f Figure) Write(out io.Writer) error {
	a, d := f.album, f.compose()
	small := lettering(smallSize, slate, text.XLeft)
	bands := []band{
		a.paragraph(d.title, bold(fontSize+1, ink)),
		a.paragraph(a.settings(d.tables), small),
		a.paragraph(a.partial(d.tables), bold(smallSize, ink)),
		gap(6),
		{d.height, d.paint},
		gap(4),
		keyBand(d.key),
		gap(3),
		a.paragraph(strings.Join(append(d.notes, a.caveats(d.tables)...), " "), small),
	}
	height := 2 * margin
	for _, b := range bands {
		height += b.height
	}

	canvas := a.newCanvas(height, a.printable(d.title))
	whole := draw.New(canvas)
	fill(whole, whole.Rectangle, color.White)
	top := height - margin
	for _, b := range bands {
		b.paint(draw.Canvas{Canvas: canvas, Rectangle: rectangle(margin, top-b.height, width-margin, top)})
		top -= b.height
	}
	_, err := canvas.WriteTo(out)
	return err
}

func (a *album) newCanvas(height vg.Length, title string) vg.CanvasWriterTo {
	switch a.format {
	case "pdf":
		return newPDFCanvas(height, title)
	case "png":
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(300))}
	}
	return newSVGCanvas(height, title)
}

func bold(size vg.Length, colour color.Color) text.Style {
	style := lettering(size, colour, text.XLeft)
	style.Font.Weight = xfont.WeightBold
	return style
}

func gap(height vg.Length) band { return band{height, func(draw.Canvas) {}} }

func (a *album) paragraph(words string, style text.Style) band {
	lines, leading := wrap(a.printable(words), style), style.Font.Size*1.25
	return band{leading * vg.Length(len(lines)), func(c draw.Canvas) {
		for i, line := range lines {
			c.FillText(style, vg.Point{X: c.Min.X, Y: c.Max.Y - leading*(vg.Length(i)+0.5)}, line)
		}
	}}
}

// keyBand sets entries side by side, in as many columns as the widest allows.
func keyBand(entries []keyEntry) band {
	const leading vg.Length = 14
	style := lettering(fontSize, ink, text.XLeft)
	var widest vg.Length
	for _, entry := range entries {
		widest = max(widest, style.Width(entry.meaning))
	}
	columns := max(1, int(inner/(sampleWidth+widest+6)))
	rows := (len(entries) + columns - 1) / columns
	return band{leading * vg.Length(rows), func(c draw.Canvas) {
		for i, entry := range entries {
			left := c.Min.X + inner*vg.Length(i%columns)/vg.Length(columns)
			middle := c.Max.Y - leading*(vg.Length(i/columns)+0.5)
			entry.sample(c, vg.Point{X: left + sampleWidth/2, Y: middle})
			c.FillText(style, vg.Point{X: left + sampleWidth + 4, Y: middle}, entry.meaning)
		}
	}}
}

// lineSample is the sample of a line in a key.
func lineSample(style draw.LineStyle) func(draw.Canvas, vg.Point) {
	return func(c draw.Canvas, at vg.Point) {
		c.StrokeLine2(style, at.X-sampleWidth/2, at.Y, at.X+sampleWidth/2, at.Y)
	}
}
