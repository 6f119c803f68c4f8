package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/report/plots"
	"example.com/memarena/cmd/internal/settingsfile"
	"example.com/memarena/config"
)

//go:embed report.html
var pageTemplate string

type page struct {
	Title    string
	Overview []figure
	Sections []section
}

type section struct {
	sheet
	Figures  []figure
	Settings string // TOML that gives this table again
	Command  string
}

type figure struct {
	plots.Figure
	Drawing template.HTML
}

func writeHTML(out io.Writer, result *arena.Result, style Style) error {
	layout, err := template.New("report").Parse(pageTemplate)
	if err != nil {
		return err
	}
	p := page{Title: "Strategies for solitaire Memory, compared", Overview: embedded(plots.AcrossSizes(result))}
	for index, table := range result.Tables {
		s := section{sheet: newSheet(result, index, style)}
		compare := func(a, b string) (arena.Versus, bool) { return against(table, a, b) }
		s.Figures = embedded(plots.OfTable(table, result.Plan.Tables[index].Roster, compare))
		if table.Games > 0 {
			settings, err := settingsfile.Encode(settingsOf(result, index))
			if err != nil {
				return err
			}
			s.Settings = display.Lines(strings.TrimSpace(string(settings)))
			s.Command = display.Command(slices.Concat(style.Program, []string{"run", "--isolated", "--config", "run.toml"})...)
			if result.SaltHash != "" {
				s.Command += saltPlaceholder
			}
		}
		p.Sections = append(p.Sections, s)
	}
	return layout.Execute(out, p)
}

func embedded(drawn []plots.Figure) []figure {
	figures := make([]figure, len(drawn))
	for i, f := range drawn {
		figures[i] = figure{f, template.HTML(f.SVG)} //nolint:gosec // The SVG writer escapes all text.
	}
	return figures
}

// settingsOf returns the settings that give one table again.
func settingsOf(result *arena.Result, index int) config.Settings {
	plan, table := result.Plan, result.Plan.Tables[index]
	s := config.Settings{
		Pairs: []int{table.Pairs}, Seeds: result.Tables[index].Seeds, Dealer: plan.Dealer, Known: plan.Known,
		Confidence: plan.Confidence, Bots: plan.Bots,
	}
	if hasOwnTurnLimit(plan.Rules(table)) {
		s.MaxTurns = table.MaxTurns
	}
	for _, entrant := range table.Roster {
		if s.Specs = append(s.Specs, entrant.Name); entrant.Name == plan.Baseline {
			s.Baseline = plan.Baseline
		}
	}
	return s
}
