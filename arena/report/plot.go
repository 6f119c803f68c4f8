package report

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report/internal/plots"
)

// Plots lists the kinds of plot, each of which [Options.Plot] may name.
func Plots() []string { return plots.Kinds() }

// CheckPlot refuses, before any game, the name of a plot that the format could never draw.
func (f Format) CheckPlot(name string) error {
	if name == "" {
		return nil
	}
	if err := plots.CheckName(name); err != nil || f.Plot {
		return err
	}
	return fmt.Errorf("plot chooses the one plot of a picture, but the format is %s; "+
		"add -o plot.svg, or leave plot out", f.Name)
}

// plotWriter draws the last figure that answers to the name, which is that of the biggest board.
func plotWriter(format string) func(io.Writer, *arena.Result, Options) error {
	return func(out io.Writer, result *arena.Result, options Options) error {
		figures := plots.Of(result, format)
		found := plots.Find(figures, options.Plot)
		last := len(found) - 1
		switch {
		case len(figures) == 0:
			return errors.New("there is nothing to plot, since no entrant is ranked")
		case len(found) == 0:
			return fmt.Errorf("this result has no plot %.60q, only %s", options.Plot, plotNames(figures))
		case len(found) > 1 && options.Note != nil:
			options.Note(fmt.Sprintf("the plot is %s; --plot can also name %s",
				found[last].Name(), plotNames(found[:last])))
		}
		return found[last].Write(out)
	}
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
