package plots

import (
	"fmt"
	"html"
	"io"
	"strings"

	runewidth "golang.org/x/text/width"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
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

func (c *svgCanvas) FillString(face font.Face, at vg.Point, words string) {
	c.Canvas.FillString(face, at, words)
	c.widths = append(c.widths, face.Width(strings.TrimSpace(words))+borrowedWidth(words, face.Font))
}

// WriteTo writes one svg element, which serves as a file and inside a page.
func (c *svgCanvas) WriteTo(out io.Writer) (int64, error) {
	var document, element strings.Builder
	_, _ = c.Canvas.WriteTo(&document) // A Builder never fails.
	_, rest, _ := strings.Cut(document.String(), "<svg ")
	// Arial has the same widths as Liberation, so its letters need no squeezing.
	const family = `style="font-family:Liberation Sans`
	rest = strings.ReplaceAll(rest, family, family+",Arial,Helvetica,sans-serif")

	attributes, rest, _ := strings.Cut(rest, ">")
	fmt.Fprintf(&element, `<svg role="img" %s><title>%s</title>`, attributes, html.EscapeString(c.title))
	for _, width := range c.widths {
		var before string
		before, rest, _ = strings.Cut(rest, "<text ")
		fmt.Fprintf(&element, `%s<text textLength="%.2f" lengthAdjust="spacingAndGlyphs" `, before, width.Points())
	}
	n, err := io.WriteString(out, element.String()+rest)
	return int64(n), err
}

// borrowedWidth is what Chinese and other wide letters need in the reader's font,
// beyond the three quarters of their size that ours gives to any that it lacks.
func borrowedWidth(words string, f font.Font) (extra vg.Length) {
	for _, r := range words {
		kind := runewidth.LookupRune(r).Kind()
		if kind == runewidth.EastAsianWide || kind == runewidth.EastAsianFullwidth {
			extra += f.Size / 4
		}
	}
	return extra
}

// A typesetter lays text out with its borrowed width.
type typesetter struct{ text.Handler }

func (t typesetter) Box(words string, f font.Font) (width, height, depth vg.Length) {
	width, height, depth = t.Handler.Box(words, f)
	return width + borrowedWidth(words, f), height, depth
}

func (t typesetter) Draw(c vg.Canvas, words string, style text.Style, at vg.Point) {
	at.X += vg.Length(style.XAlign) * borrowedWidth(words, style.Font)
	t.Handler.Draw(c, words, style, at)
}
