package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"iter"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/arena/report/internal/plots"
	"example.com/memarena/arena/report/internal/sheet"
)

//go:embed report.html
var pageTemplate string

type page struct {
	Contents []link
	Overview []figure
	Sections iter.Seq[section] // made one at a time, as they are written
	Settings string            // TOML that gives the run again
	Command  string
	HasBots  bool // their commands are left out
	HasSaved bool // some of its entrants cannot play again
}

type link struct{ Anchor, Text string }

type section struct {
	sheet.Sheet
	Anchor   string
	Tables   []htmlGrid
	Failures []failure
	Figures  []figure
}

type failure struct {
	sheet.Remark
	Log string
}

type figure struct{ plots.Figure }

// SVG draws the figure.
func (f figure) SVG() (template.HTML, error) {
	var svg strings.Builder
	err := f.Write(&svg)
	return template.HTML(svg.String()), err //nolint:gosec // The SVG writer escapes all text.
}

func writeHTML(out io.Writer, result *arena.Result, options Options) error {
	layout, err := template.New("report").Parse(pageTemplate)
	if err != nil {
		return err
	}
	figures := map[int][]figure{} // by table
	for _, f := range plots.Of(result, "svg") {
		figures[f.Table] = append(figures[f.Table], figure{f})
	}

	p := page{
		Overview: figures[plots.Overview],
		HasBots:  slices.ContainsFunc(result.Plan.Bots, func(bot arena.Bot) bool { return !bot.Entry }),
		HasSaved: slices.ContainsFunc(result.Plan.Carried, result.Plan.IsSavedSelf),
	}
	if options.Settings != nil {
		p.Settings, p.Command = options.Settings(result)
	}
	if len(p.Overview) > 0 {
		p.Contents = append(p.Contents, link{"overview", "Overview"})
	}
	if len(result.Tables) > 1 {
		for _, table := range result.Plan.Tables {
			p.Contents = append(p.Contents, linkTo(table))
		}
	}
	p.Sections = func(yield func(section) bool) {
		for index := range result.Tables {
			if !yield(newSection(result, index, options, figures[index])) {
				return
			}
		}
	}
	return layout.Execute(out, p)
}

func linkTo(table arena.TablePlan) link {
	l := link{fmt.Sprintf("pairs-%d", table.Pairs), table.String()}
	if table.Memory > 0 {
		l.Anchor += fmt.Sprintf("-memory-%d", table.Memory)
	}
	return l
}

func newSection(result *arena.Result, index int, options Options, figures []figure) section {
	s := section{Sheet: options.sheet(result, index), Anchor: linkTo(result.Plan.Tables[index]).Anchor, Figures: figures}
	for _, grid := range s.Grids {
		s.Tables = append(s.Tables, newHTMLGrid(grid))
	}
	for i, fault := range result.Tables[index].Faults {
		s.Failures = append(s.Failures, failure{s.Faults[i], display.Line(fault.Log)})
	}
	return s
}

type htmlGrid struct {
	Header []htmlCell
	Rows   []htmlRow
}

type htmlRow struct {
	Cells  []htmlCell
	Leader bool
}

type htmlCell struct{ Text, Class string }

func newHTMLGrid(grid sheet.Grid) htmlGrid {
	classes := make([]string, len(grid.Header))
	for _, column := range grid.Left {
		classes[column] = "text"
	}
	classes[grid.Left[0]] = "text name"
	cells := func(texts []string) []htmlCell {
		row := make([]htmlCell, len(texts))
		for i, text := range texts {
			row[i] = htmlCell{text, classes[i]}
		}
		return row
	}
	g := htmlGrid{Header: cells(grid.Header)}
	for i, row := range grid.Rows {
		g.Rows = append(g.Rows, htmlRow{cells(row), slices.Contains(grid.Leaders, i)})
	}
	return g
}
