// Package report shows a result in each output format. All of them are drawn
// from the one arena.Result, so they cannot disagree.
package report

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/sheet"
	"example.com/memarena/cmd/internal/report/plots"
)

// Style is what a report takes from its surroundings.
type Style struct {
	Program []string // the words that start memarena, for the commands shown
	Colour  bool     // the table goes to a terminal that wants it
	Plot    string   // for a format that is one plot: its name, or "" for the run's own
}

// Write streams a result in a format.
func Write(out io.Writer, result *arena.Result, format string, style Style) error {
	buffer := bufio.NewWriter(out) // It keeps the first error for Flush.
	return cmp.Or(write(buffer, result, format, style), buffer.Flush())
}

func write(out io.Writer, result *arena.Result, format string, style Style) error {
	switch {
	case format == "table":
		return writeTerminal(out, result, style)
	case format == "markdown":
		return writeMarkdown(out, result, style)
	case format == "latex":
		writeLaTeX(out, result)
		return nil
	case format == "csv":
		return writeCSV(out, result)
	case format == "html":
		return writeHTML(out, result, style)
	case format == "json":
		figures := *result
		figures.Scores, figures.PerGame, figures.Checkpoint = nil, nil, false // Only a saved run needs them.
		return figures.WriteJSON(out)
	case IsPlot(format):
		figure, _, err := FindPlot(result, format, style.Plot)
		if err != nil {
			return err
		}
		return figure.Write(out)
	}
	return fmt.Errorf("unknown format %q", format)
}

// IsPlot reports whether a format is one plot.
func IsPlot(format string) bool { return format == "svg" || IsBinary(format) }

// IsBinary reports whether a format would garble a terminal.
func IsBinary(format string) bool { return format == "pdf" || format == "png" }

// FindPlot returns the last figure that answers to a name, which is that of the
// biggest board, and the names of the others that do.
func FindPlot(result *arena.Result, format, name string) (figure plots.Figure, others string, err error) {
	figures := plots.Of(result, format)
	if len(figures) == 0 {
		return plots.Figure{}, "", errors.New("there is nothing to plot, since no entrant is ranked")
	}
	found := plots.Find(figures, name)
	if len(found) == 0 {
		return plots.Figure{}, "", fmt.Errorf("this result has no plot %.60q, only %s", name, plotNames(figures))
	}
	last := len(found) - 1
	return found[last], plotNames(found[:last]), nil
}

func plotNames(figures []plots.Figure) string {
	const shown = 12
	var names []string
	for _, figure := range figures[:min(shown, len(figures))] {
		names = append(names, figure.Name())
	}
	if len(figures) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(figures)-shown)
	}
	return strings.Join(names, ", ")
}

// grids returns those of a sheet's grids that have rows.
func grids(s sheet.Sheet) []sheet.Grid {
	return slices.DeleteFunc([]sheet.Grid{s.Ranked, s.Dropped}, func(grid sheet.Grid) bool { return len(grid.Rows) == 0 })
}

func mapped(cells []string, change func(string) string) []string {
	changed := make([]string, len(cells))
	for i, cell := range cells {
		changed[i] = change(cell)
	}
	return changed
}
