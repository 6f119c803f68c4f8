package plots

import (
	"bytes"
	"image/color"
	"io"
	"math"
	"regexp"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A pdfCanvas draws what the figures use. Gonum's own garbles any text beyond
// ASCII, and needs a temporary folder.
type pdfCanvas struct {
	vg.Canvas // nil: no figure scales, translates or draws an image
	doc       *fpdf.Fpdf
	height    vg.Length
	lineWidth vg.Length
	fonts     map[string]bool // those embedded
}

func newPDFCanvas(height vg.Length, title string) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	doc.SetCatalogSort(true) // or the fonts would come in any order
	doc.SetTitle(title, true)
	doc.AddPage()
	return &pdfCanvas{doc: doc, height: height, fonts: map[string]bool{}}
}

// place turns a point into fpdf's, whose y runs down.
func (c *pdfCanvas) place(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c *pdfCanvas) Size() (vg.Length, vg.Length) { return width, c.height }

func (c *pdfCanvas) Push() { c.doc.TransformBegin() }

func (c *pdfCanvas) Pop() { c.doc.TransformEnd() }

func (c *pdfCanvas) Rotate(radians float64) {
	c.doc.TransformRotate(radians*180/math.Pi, 0, c.height.Points())
}

func (c *pdfCanvas) SetLineWidth(w vg.Length) {
	c.lineWidth = w
	c.doc.SetLineWidth(w.Points())
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var dashes []float64
	for _, dash := range pattern {
		dashes = append(dashes, dash.Points())
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	red, green, blue, _ := colour.RGBA()
	r, g, b := int(red>>8), int(green>>8), int(blue>>8)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
}

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.lineWidth > 0 {
		c.trace(path, "D")
	}
}

func (c *pdfCanvas) Fill(path vg.Path) { c.trace(path, "F") }

func (c *pdfCanvas) trace(path vg.Path, style string) {
	for _, step := range path {
		x, y := c.place(step.Pos)
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			radius := step.Radius.Points()
			c.doc.ArcTo(x, y, radius, radius, 0, step.Start*180/math.Pi, (step.Start+step.Angle)*180/math.Pi)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	name := face.Name()
	if !c.fonts[name] {
		var source bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &source)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(name, "", source.Bytes())
		c.fonts[name] = true
	}
	c.doc.SetFont(name, "", face.Font.Size.Points())
	x, y := c.place(at)
	c.doc.Text(x, y, text)
}

var pdfDates = regexp.MustCompile(`/(Creation|Mod)Date \(D:\d+\)`)

func (c *pdfCanvas) WriteTo(out io.Writer) (int64, error) {
	var document bytes.Buffer
	if err := c.doc.Output(&document); err != nil {
		return 0, err
	}
	// fpdf always writes the time. Spaces in its place keep the file's offsets true.
	n, err := out.Write(pdfDates.ReplaceAllFunc(document.Bytes(), func(date []byte) []byte {
		return bytes.Repeat([]byte(" "), len(date))
	}))
	return int64(n), err
}
