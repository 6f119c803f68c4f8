package command

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/report"
	"example.com/memarena/strategies/parse"
	"example.com/memarena/strategies/theory"
)

func (a *app) theoryCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "theory",
		Short: "Print the exact figures of best play, and the published bounds",
		Long: `Print what best play achieves on fair shuffles, and the published bounds. The distribution is
exact up to 1,000 pairs, and the mean and deviation up to 10,000; beyond, the mean is the asymptote.`,
		Example: `  memarena theory --pairs 26
  memarena theory --pairs 8 --known 4 --format json`,
		Args: expect(0, 0),
	}
	flags := addSettings(command, "pairs", "known")
	command.Flags().Lookup("pairs").Usage = "a board of `N` pairs (default 26)"
	command.Flags().Lookup("known").Usage = "with `K` cards shown before play (default 0)"
	format := command.Flags().String("format", "table", "`FORMAT`: table or json")
	command.RunE = func(command *cobra.Command, _ []string) error {
		settings, err := flags.flagsAlone()
		if err != nil {
			return err
		}
		pairs, err := onePairs(command, settings)
		if err != nil {
			return err
		}
		chosen, err := parse.Choice("format", *format, "table", "json")
		if err != nil {
			return err
		}
		figures := theory.Of(pairs, settings.Known)
		if chosen == "table" {
			return a.showTheory(figures)
		}
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(figures)
	}
	return command
}

func (a *app) showTheory(f theory.Figures) error {
	title := display.Count(f.Pairs, "pair")
	lower, upper, worst, asymptote := "1.5n - 1", "1.75n", "2n - 1", "(3 - 2 ln 2)n + 7/8 - 2 ln 2"
	if f.Known > 0 {
		title += ", " + display.Count(f.Known, "known card")
		lower, upper, worst, asymptote = "1.5n - k/2 - 1", "2n - k", "2n - k", "the leading term, within a turn"
	}
	var rows [][]string
	if f.Exact {
		rows = [][]string{{"mean", fmt.Sprintf("%.7f", f.Mean), "exact"}, {"standard deviation", fmt.Sprintf("%.7f", *f.SD), "exact"}}
	} else {
		rows = [][]string{{"mean", fmt.Sprintf("%.7f", f.Mean), "not exact: the asymptote"}}
	}
	lines, err := report.Columns([]string{"FIGURE", "TURNS", ""}, append(rows,
		[]string{"asymptote", fmt.Sprintf("%.7f", f.Asymptote), asymptote},
		[]string{"lower bound", fmt.Sprintf("%.1f      ", f.LowerBound), lower + ", on the mean of any strategy"},
		[]string{"upper bound", fmt.Sprintf("%.2f     ", f.UpperBound), upper + ", on the mean of the best"},
		[]string{"worst case", fmt.Sprintf("%d        ", f.WorstCase), worst},
	), 0, 2)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "%s, best play on fair shuffles\n\n%s\n", title, strings.Join(lines, "\n"))
	if f.Distribution == nil {
		return nil
	}

	const leastShown = 0.00005
	rows = nil
	peak := slices.Max(slices.Collect(maps.Values(f.Distribution)))
	for _, turns := range slices.Sorted(maps.Keys(f.Distribution)) {
		if chance := f.Distribution[turns]; chance >= leastShown {
			rows = append(rows, []string{strconv.Itoa(turns), fmt.Sprintf("%.4f", chance), strings.Repeat("#", int(50*chance/peak+0.5))})
		}
	}
	if lines, err = report.Columns([]string{"TURNS", "CHANCE", ""}, rows, 2); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "\n%s\n", strings.Join(lines, "\n"))
	if len(rows) < len(f.Distribution) {
		fmt.Fprintln(a.stdout, "\nThe rarer scores are in --format json.")
	}
	return nil
}
