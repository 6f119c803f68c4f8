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
	"example.com/memarena/arena/sheet"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/report/plots"
	"example.com/memarena/config"
)

//go:embed report.html
var pageTemplate string

type page struct {
	Contents []link
	Overview []figure
	Sections iter.Seq[section] // made one at a time, as they are written
	Settings []string          // TOML that gives the run again
	Command  string
	HasBots  bool // their commands are left out
	HasSaved bool // some of its entrants cannot play again
}

type link struct{ Anchor, Text string }

type section struct {
	sheet.Sheet
	Anchor   string
	Grids    []htmlGrid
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

func writeHTML(out io.Writer, result *arena.Result, style Style) error {
	layout, err := template.New("report").Parse(pageTemplate)
	if err != nil {
		return err
	}
	result = published(result)
	settings, err := settingsOf(result.Plan)
	if err != nil {
		return err
	}
	figures := map[int][]figure{} // by table
	for _, f := range plots.Of(result, "svg") {
		figures[f.Table] = append(figures[f.Table], figure{f})
	}

	p := page{
		Overview: figures[plots.Overview],
		Settings: settings,
		Command:  display.Command(slices.Concat(style.Program, []string{"run", "--isolated", "--config", "run.toml"})...),
		HasBots:  hidesCommands(result.Plan),
		HasSaved: slices.ContainsFunc(result.Plan.Carried, result.Plan.IsSavedSelf),
	}
	if hasSecretSalt(result) {
		p.Command += saltPlaceholder
	}
	if len(p.Overview) > 0 {
		p.Contents = append(p.Contents, link{"overview", "Overview"})
	}
	if len(result.Tables) > 1 {
		for _, table := range result.Tables {
			p.Contents = append(p.Contents, linkTo(table))
		}
		p.Contents = append(p.Contents, link{"settings", "Settings"})
	}
	p.Sections = func(yield func(section) bool) {
		for index := range result.Tables {
			if !yield(newSection(result, index, style, figures[index])) {
				return
			}
		}
	}
	return layout.Execute(out, p)
}

// settingsOf returns one file of settings. For a plan that a Go program made, it
// may take one for each table.
func settingsOf(plan arena.Plan) ([]string, error) {
	text, err := config.Encode(plan)
	if err == nil || len(plan.Tables) == 1 {
		return []string{display.Lines(strings.TrimSpace(string(text)))}, err
	}
	var all []string
	for _, table := range plan.Tables {
		part := plan
		part.Tables = []arena.TablePlan{table}
		settings, err := settingsOf(part)
		if err != nil {
			return nil, err
		}
		all = append(all, settings...)
	}
	return all, nil
}

func linkTo(table arena.Table) link {
	l := link{fmt.Sprintf("pairs-%d", table.Pairs), TableName(table)}
	if table.Memory > 0 {
		l.Anchor += fmt.Sprintf("-memory-%d", table.Memory)
	}
	return l
}

// TableName tells a table from the others of its result.
func TableName(table arena.Table) string {
	if table.Memory > 0 {
		return display.Count(table.Pairs, "pair") + ", memory " + display.Number(table.Memory)
	}
	return display.Count(table.Pairs, "pair")
}

func newSection(result *arena.Result, index int, style Style, figures []figure) section {
	table := result.Tables[index]
	s := section{Sheet: Sheet(style.Program, result, index), Anchor: linkTo(table).Anchor, Figures: figures}
	for _, grid := range grids(s.Sheet) {
		s.Grids = append(s.Grids, newHTMLGrid(grid))
	}
	for i, fault := range table.Faults {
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
