package plots

import (
	"fmt"
	"html"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// An svgCanvas holds each text to the width that the layout gave it. In a
// reader's wider font, a name would otherwise lose its last digits under a cell.
type svgCanvas struct {
	*vgsvg.Canvas
	title  string
	widths []vg.Length // of the texts, in the order drawn
}

func newSVGCanvas(height vg.Length, title string) *svgCanvas {
	return &svgCanvas{Canvas: vgsvg.New(width, height), title: title}
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.Canvas.FillString(face, at, text)
	c.widths = append(c.widths, face.Width(strings.TrimSpace(text)))
}

// WriteTo writes one svg element, which serves as a file and inside a page.
func (c *svgCanvas) WriteTo(out io.Writer) (int64, error) {
	var document, element strings.Builder
	_, _ = c.Canvas.WriteTo(&document) // A Builder never fails.
	_, rest, _ := strings.Cut(document.String(), "<svg ")
	// Arial has the same widths as Liberation, so its letters need no squeezing.
	const family = `style="font-family:Liberation Sans`
	rest = strings.ReplaceAll(rest, family, family+",Arial,Helvetica,sans-serif")

	fmt.Fprintf(&element, `<svg role="img" aria-label="%s" `, html.EscapeString(c.title))
	for _, width := range c.widths {
		var before string
		before, rest, _ = strings.Cut(rest, "<text ")
		fmt.Fprintf(&element, `%s<text textLength="%.2f" lengthAdjust="spacingAndGlyphs" `, before, width.Points())
	}
	n, err := io.WriteString(out, element.String()+rest)
	return int64(n), err
}
