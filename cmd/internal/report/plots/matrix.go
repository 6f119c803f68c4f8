package plots

import (
	"image/color"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/memarena/arena"
)

// A cell is how the matrix shows one verdict.
type cell struct {
	sign, meaning     string
	ground, lettering color.Color
}

// matrix draws the verdict of each row against each other.
func matrix(table arena.Table, compare Compare) Figure {
	var (
		better    = cell{"+", "better", blue, color.White}
		worse     = cell{"−", "worse", orange, ink}
		undecided = cell{"?", "undecided", pale, ink}
		identical = cell{"=", "identical", grey, color.White}
	)
	const numbering = 16 // the width of the rows' numbers
	count := vg.Length(len(table.Rows))
	var labels []string
	var indent, side vg.Length
	names := lettering(fontSize, ink, text.XLeft)
	for _, row := range table.Rows {
		labels = append(labels, label(row.Strategy))
	}
	for ; ; names.Font.Size -= 0.5 { // until a name is no taller than its row
		indent = 0
		for _, name := range labels {
			indent = max(indent, numbering+names.Width(name)+5)
		}
		if side = min(26, (width-2*margin-indent)/count); names.Font.Size <= 1.05*side {
			break
		}
	}
	numbers := lettering(names.Font.Size, grey, text.XRight)
	paintCell := func(c draw.Canvas, left, top, side vg.Length, kind cell) {
		fill(c, rectangle(left+0.5, top-side+0.5, left+side-0.5, top-0.5), kind.ground)
		c.FillText(lettering(min(13, side), kind.lettering, text.XCenter), vg.Point{X: left + side/2, Y: top - side/2}, kind.sign)
	}

	const heading, legend = 14, 26
	return Figure{
		Name: "head-to-head", Title: "Head to head",
		Caption: "The verdict on each row against the entrant numbered above the column. Undecided means that luck could explain the difference.",
	}.drawn(heading+side*count+legend, func(c draw.Canvas) {
		left, top := c.Min.X+indent, c.Max.Y-heading
		for i, row := range table.Rows {
			offset := side * vg.Length(i)
			c.FillText(numbers, vg.Point{X: c.Min.X + numbering - 4, Y: top - offset - side/2}, strconv.Itoa(i+1))
			c.FillText(names, vg.Point{X: c.Min.X + numbering, Y: top - offset - side/2}, labels[i])
			if side >= 13 || i == 0 || i%5 == 4 {
				c.FillText(lettering(fontSize, grey, text.XCenter), vg.Point{X: left + offset + side/2, Y: top + heading/2}, strconv.Itoa(i+1))
			}
			for j, other := range table.Rows {
				v, ok := compare(row.Strategy, other.Strategy)
				kind := undecided
				switch {
				case !ok:
					continue
				case v.Verdict == arena.Identical:
					kind = identical
				case v.Verdict == arena.Better && i < j:
					kind = better
				case v.Verdict == arena.Better:
					kind = worse
				}
				paintCell(c, left+side*vg.Length(j), top-offset, side, kind)
			}
		}
		at, words := c.Min.X+min(indent, 90), lettering(fontSize, ink, text.XLeft)
		for _, kind := range []cell{better, worse, undecided, identical} {
			paintCell(c, at, c.Min.Y+14, 14, kind)
			c.FillText(words, vg.Point{X: at + 17, Y: c.Min.Y + 7}, kind.meaning)
			at += 29 + words.Width(kind.meaning)
		}
	})
}
