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
	Contents []entry // of a page with several tables
	Overview []figure
	Sections iter.Seq[section] // made one at a time, as they are written
	Settings string            // TOML that gives the run again
	Command  string

	Budget     int64
	Adaptive   bool // no two entrants had the same deal
	HasBots    bool // their commands are left out
	HasEntries bool
	HasSaved   bool // some of its entrants come from a saved run
	SecretSalt bool
}

type link struct{ Anchor, Text string }

// An entry of the contents is a link, and for a table its answer.
type entry struct {
	link
	Answer []string
}

type section struct {
	sheet.Sheet
	Anchor      string
	Tables      []htmlGrid
	Failures    []failure
	HasCommands bool
	Figures     []figure
}

type failure struct {
	sheet.Remark
	Link link
	Log  string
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

	plan := result.Plan
	p := page{
		Overview:   figures[plots.Overview],
		Budget:     plan.Budget,
		Adaptive:   plan.Rules(plan.Tables[0]).Facts().Adaptive,
		HasBots:    slices.ContainsFunc(plan.Bots, func(bot arena.Bot) bool { return !bot.Entry }),
		HasEntries: slices.ContainsFunc(plan.Bots, func(bot arena.Bot) bool { return bot.Entry }),
		HasSaved:   len(plan.Carried)+len(plan.SavedSelves) > 0,
		SecretSalt: result.SaltHash != "" && plan.DrawnSalt == "",
	}
	if options.Settings != nil {
		p.Settings, p.Command = options.Settings(result)
	}
	if len(result.Tables) > 1 {
		p.Contents = contentsOf(result, p.Overview)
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

func contentsOf(result *arena.Result, overview []figure) (contents []entry) {
	for index, table := range result.Plan.Tables {
		contents = append(contents, entry{linkTo(table), sheet.Answer(result, index)})
	}
	for _, plot := range []link{{"memory", "Plots against memory"}, {"sizes", "Plots against size"}} {
		if i := slices.IndexFunc(overview, func(f figure) bool { return f.Kind == plot.Anchor }); i >= 0 {
			contents = append(contents, entry{link: link{overview[i].Name(), plot.Text}})
		}
	}
	return contents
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
		to := link{fmt.Sprintf("%s-fault-%d", s.Anchor, i+1), display.Line(fault.Strategy)}
		s.Failures = append(s.Failures, failure{s.Faults[i], to, display.Line(fault.Log)})
	}
	remarks := slices.Concat(s.Faults, s.Losses, s.MoreLosses)
	s.HasCommands = slices.ContainsFunc(remarks, func(remark sheet.Remark) bool { return remark.Command != "" })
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

type htmlCell struct{ Text, Class, Heading string }

func newHTMLGrid(grid sheet.Grid) htmlGrid {
	classes := make([]string, len(grid.Header))
	for _, column := range grid.Left {
		classes[column] = "text"
	}
	classes[grid.Left[0]] = "text name"
	cells := func(texts []string) []htmlCell {
		row := make([]htmlCell, len(texts))
		for i, text := range texts {
			row[i] = htmlCell{text, classes[i], grid.Header[i]}
		}
		return row
	}
	g := htmlGrid{Header: cells(grid.Header)}
	for i, row := range grid.Rows {
		g.Rows = append(g.Rows, htmlRow{cells(row), slices.Contains(grid.Leaders, i)})
	}
	return g
}
