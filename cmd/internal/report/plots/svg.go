package plots

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// drawn returns a figure whose SVG is painted on a canvas of the given height.
func (f Figure) drawn(height vg.Length, paint func(draw.Canvas)) Figure {
	canvas := &svgCanvas{Canvas: vgsvg.New(width, height+2*margin)}
	whole := draw.New(canvas)
	fill(whole, whole.Rectangle, color.White)
	paint(draw.Crop(whole, margin, -margin, margin, -margin))
	f.SVG = canvas.element(f.Title)
	return f
}

// An svgCanvas holds each text to the width that the layout gave it. In a
// reader's wider font, a name would otherwise lose its last digits under a cell.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length // of the texts, in the order drawn
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.Canvas.FillString(face, at, text)
	shown := strings.Join(strings.Fields(text), " ") // as SVG collapses spaces
	c.widths = append(c.widths, face.Width(shown))
}

func (c *svgCanvas) element(title string) string {
	var document, element strings.Builder
	_, _ = c.WriteTo(&document) // A Builder never fails.
	_, rest, _ := strings.Cut(strings.TrimSpace(document.String()), "<svg ")
	// Arial has the same widths as Liberation, so its letters need no squeezing.
	rest = strings.ReplaceAll(rest, `style="font-family:Liberation Sans`, `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif`)

	fmt.Fprintf(&element, `<svg role="img" aria-label="%s" `, html.EscapeString(title))
	for _, width := range c.widths {
		var before string
		before, rest, _ = strings.Cut(rest, "<text ")
		fmt.Fprintf(&element, `%s<text textLength="%.2f" lengthAdjust="spacingAndGlyphs" `, before, width.Points())
	}
	return element.String() + rest
}
