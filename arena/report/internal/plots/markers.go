package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A shape is a regular polygon: its corners, and the angle of the first.
type shape struct {
	corners int
	degrees float64
}

var circle = shape{}

type marker struct {
	shape  shape
	colour color.RGBA
	hollow bool
}

var droppedMarker = marker{shape{6, 0}, tint(grey), false}

// markerOf returns a family's marker, which is the same in every figure. It
// tells the first 70 apart: ten by outline alone, and those by colour.
func (a *album) markerOf(family string) marker {
	n := a.families[family]
	shapes := []shape{circle, {4, 45}, {3, 90}, {4, 0}, {3, -90}}
	colours := []color.RGBA{blue, vermilion, green, purple, orange, sky, ink}
	return marker{shapes[n%len(shapes)], colours[n%len(colours)], n/len(shapes)%2 == 1}
}

func (m marker) paint(c draw.Canvas, at vg.Point) {
	var outline vg.Path
	if m.shape == circle {
		const radius = 2.6
		outline.Move(vg.Point{X: at.X + radius, Y: at.Y})
		outline.Arc(at, radius, 0, 2*math.Pi)
	}
	for i := range m.shape.corners {
		const radius = 3.3
		sin, cos := math.Sincos((m.shape.degrees/180 + 2*float64(i)/float64(m.shape.corners)) * math.Pi)
		corner := at.Add(vg.Point{X: vg.Length(radius * cos), Y: vg.Length(radius * sin)})
		if i == 0 {
			outline.Move(corner)
		} else {
			outline.Line(corner)
		}
	}
	outline.Close()
	c.SetColor(m.colour)
	if m.hollow {
		c.SetColor(color.White)
	}
	c.Fill(outline)
	c.SetLineStyle(stroke(m.colour, 1))
	c.Stroke(outline)
}

// cross marks an exact value. It hides little of a mark beneath it.
func cross(c draw.Canvas, at vg.Point) {
	const arm = 4.5
	c.StrokeLine2(stroke(ink, 0.9), at.X-arm, at.Y-arm, at.X+arm, at.Y+arm)
	c.StrokeLine2(stroke(ink, 0.9), at.X-arm, at.Y+arm, at.X+arm, at.Y-arm)
}
