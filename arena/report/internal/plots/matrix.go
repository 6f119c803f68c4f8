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
	sign              string
	ground, lettering color.Color
}

var cells = map[arena.Verdict]cell{
	arena.Better:    {"+", blue, color.White},
	arena.Worse:     {"−", orange, ink},
	arena.Undecided: {"?", pale, ink},
	arena.Identical: {"=", grey, color.White},
}

func (kind cell) paint(c draw.Canvas, centre vg.Point, side vg.Length) {
	half := side/2 - 0.5
	fill(c, rectangle(centre.X-half, centre.Y-half, centre.X+half, centre.Y+half), kind.ground)
	c.FillText(lettering(min(13, side), kind.lettering, text.XCenter), centre, kind.sign)
}

// matrix draws the verdict of each row against each other.
func (a *album) matrix(index int) drawing {
	const (
		numbering, heading vg.Length = 16, 14 // the room for the rows' numbers, and the columns'
		most                         = 20
	)
	table := a.result.Tables[index]
	rows, labels, notes := a.firstRows(table, most)
	names, numbers := lettering(smallSize, ink, text.XLeft), lettering(smallSize, slate, text.XRight)
	var indent vg.Length
	for _, label := range labels {
		indent = max(indent, numbering+names.Width(label)+5)
	}
	side := min(26, (inner-indent)/vg.Length(len(rows)))

	d := drawing{title: "Head to head", tables: []int{index}, notes: notes, height: heading + side*vg.Length(len(rows))}
	d.notes = append(d.notes, "Each row against the entrant numbered above the column, at "+a.confidence()+
		" for all together. Undecided means that luck could explain the difference.")
	for _, verdict := range []arena.Verdict{arena.Better, arena.Worse, arena.Undecided, arena.Identical} {
		d.key = append(d.key, keyEntry{string(verdict), func(c draw.Canvas, at vg.Point) {
			cells[verdict].paint(c, at.Add(vg.Point{X: sampleWidth/2 - 7}), 13)
		}})
	}
	d.paint = func(c draw.Canvas) {
		x := func(column int) vg.Length { return c.Min.X + indent + side*(vg.Length(column)+0.5) }
		for i, row := range rows {
			y := c.Max.Y - heading - side*(vg.Length(i)+0.5)
			c.FillText(numbers, vg.Point{X: c.Min.X + numbering - 4, Y: y}, strconv.Itoa(i+1))
			c.FillText(names, vg.Point{X: c.Min.X + numbering, Y: y}, labels[i])
			if side >= 13 || i == 0 || i%5 == 4 {
				above := vg.Point{X: x(i), Y: c.Max.Y - heading/2}
				c.FillText(lettering(smallSize, slate, text.XCenter), above, strconv.Itoa(i+1))
			}
			for j, other := range rows {
				v, compared := table.Compare(row.Strategy, other.Strategy)
				if compared {
					cells[v.Verdict].paint(c, vg.Point{X: x(j), Y: y}, side)
				}
			}
		}
	}
	return d
}
