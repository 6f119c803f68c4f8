package plots

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

type marker struct {
	shape  draw.GlyphDrawer
	colour color.RGBA
	hollow bool
}

var droppedMarker = marker{draw.PlusGlyph{}, ink, false}

// markerOf returns a family's marker, which is the same in every figure. It
// tells the first 42 apart: six by outline alone, and those by colour.
func (a *album) markerOf(family string) marker {
	n := a.families[family]
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
	colours := []color.RGBA{blue, vermilion, green, purple, orange, sky, ink}
	return marker{shapes[n%len(shapes)], colours[n%len(colours)], n/len(shapes)%2 == 1}
}

func (m marker) paint(c draw.Canvas, at vg.Point) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Shape: m.shape, Color: m.colour, Radius: 3.3}, at)
	if m.hollow { // Gonum's own hollow glyphs are too faint for print.
		c.DrawGlyphNoClip(draw.GlyphStyle{Shape: m.shape, Color: color.White, Radius: 1.8}, at)
	}
}

// cross marks an exact value. It hides little of a mark beneath it.
func cross(c draw.Canvas, at vg.Point) {
	const arm = 4.5
	c.StrokeLine2(stroke(ink, 0.9), at.X-arm, at.Y-arm, at.X+arm, at.Y+arm)
	c.StrokeLine2(stroke(ink, 0.9), at.X-arm, at.Y+arm, at.X+arm, at.Y-arm)
}
