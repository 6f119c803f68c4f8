package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/arena/display"
	"example.com/memarena/config"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
	"example.com/memarena/strategies/theory"
)

var theoryFormats = []string{"table", "json"}

func (a *app) theoryCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "theory",
		Short: "Print how many turns the best possible player takes",
		Long: `Print how many turns the best possible player takes on fair shuffles, and the published bounds.
The chance of each score is exact up to 1,000 pairs, and the mean and standard deviation up to 10,000.
On bigger boards the mean comes from an asymptotic formula.

With --memory K, the best mean is known in two cases: up to 5 pairs, and when K is at least
the number of pairs minus one. Otherwise there is only a lower bound.
Up to 300 pairs that bound takes K into account; above, it is the best mean with perfect memory.`,
		Example: `  memarena theory --pairs 26
  memarena theory --pairs 5 --memory 2
  memarena theory --pairs 8 --known 4 --format json`,
		Args: expect(0, 0),
	}
	sources := addSettings(command)
	command.Flags().Lookup("pairs").Usage = "a board of `N` pairs (default 26)"
	command.Flags().Lookup("known").Usage = "with `K` cards shown before play (default 0)"
	command.Flags().Lookup("memory").Usage = "for a player that may hold `K` symbols between turns (default no bound)"
	format := command.Flags().String("format", "table", "`FORMAT`: table or json")
	command.RunE = func(*cobra.Command, []string) error {
		rules, err := theoryRules(*sources)
		if err != nil {
			return err
		}
		chosen, err := parse.Choice("format", *format, theoryFormats...)
		if err != nil {
			return err
		}
		figures := theory.Of(rules)
		if chosen == "table" {
			a.showTheory(figures)
			return nil
		}
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(figures)
	}
	return command
}

func theoryRules(sources config.Sources) (game.Rules, error) {
	settings, err := config.Load(sources)
	if err != nil {
		return game.Rules{}, err
	}
	rules := settings.Plan.Rules(settings.Plan.Tables[0])
	if rules.Memory > 0 && rules.Known > 0 {
		return rules, errors.New("theory solves the game under --memory only with no known cards; " +
			"leave out --known or --memory")
	}
	return rules, nil
}

func (a *app) showTheory(f theory.Figures) {
	title := display.Count(f.Pairs, "pair")
	if f.Known > 0 {
		title += ", " + display.Count(f.Known, "known card")
	}
	if f.Memory > 0 {
		title += fmt.Sprintf(", memory %d", f.Memory)
	}
	lines := display.Columns([]string{"FIGURE", "TURNS", ""}, figureRows(f), 0, 2)
	fmt.Fprintf(a.stdout, "%s, best play on fair shuffles\n\n%s\n", title, strings.Join(lines, "\n"))
	if f.Distribution != nil {
		a.showDistribution(f.Distribution)
	}
}

// figureRows has a row for each figure that is known, with the decimal points in line.
func figureRows(f theory.Figures) [][]string {
	var rows [][]string
	add := func(name string, turns float64, decimals int, meaning string) {
		padding := strings.Repeat(" ", 7-decimals)
		if decimals == 0 {
			padding += " "
		}
		rows = append(rows, []string{name, fmt.Sprintf("%.*f%s", decimals, turns, padding), meaning})
	}
	lower, upper, worst, asymptote := "1.5n - 1", "1.75n", "2n - 1", "(3 - 2 ln 2)n + 7/8 - 2 ln 2"
	if f.Known > 0 {
		lower, upper, worst, asymptote = "1.5n - k/2 - 1", "2n - k", "2n - k", "the leading term, within a turn"
	}

	switch {
	case f.Mean == nil:
		rows = append(rows, []string{"mean", "not known", "solved only up to 5 pairs, and for memory n - 1 or more"})
	case f.Exact:
		add("mean", *f.Mean, 7, "exact")
	default:
		add("mean", *f.Mean, 7, "not exact: the asymptote")
	}
	if f.SD != nil {
		add("standard deviation", *f.SD, 7, "exact")
	}
	if f.Asymptote != nil {
		add("asymptote", *f.Asymptote, 7, asymptote)
	}
	switch _, allowsForMemory := theory.Floor(game.Rules{Pairs: f.Pairs}); {
	case f.Memory == 0:
		add("lower bound", f.LowerBound, 1, lower+", on the mean of any strategy")
	case allowsForMemory:
		add("lower bound", f.LowerBound, 7, "the floor, on the mean of any strategy")
	default:
		_, decimals, _ := theory.BestMean(game.Rules{Pairs: f.Pairs})
		add("lower bound", f.LowerBound, min(decimals, 7), "the best mean with perfect memory")
	}
	if f.WorstDealFloor > 0 {
		add("worst-deal floor", float64(f.WorstDealFloor), 0, "the larger of 2n - 1 and n(n - 1)/(2K + 1)")
	}
	if f.UpperBound != nil {
		add("upper bound", *f.UpperBound, 2, upper+", on the mean of the best")
	}
	if f.WorstCase != nil {
		add("worst case", float64(*f.WorstCase), 0, worst)
	}
	return rows
}

func (a *app) showDistribution(distribution map[int]float64) {
	const leastShown = 0.00005
	var rows [][]string
	peak := slices.Max(slices.Collect(maps.Values(distribution)))
	for _, turns := range slices.Sorted(maps.Keys(distribution)) {
		chance := distribution[turns]
		if chance >= leastShown {
			bar := strings.Repeat("#", int(50*chance/peak+0.5))
			rows = append(rows, []string{strconv.Itoa(turns), fmt.Sprintf("%.4f", chance), bar})
		}
	}
	lines := display.Columns([]string{"TURNS", "CHANCE", ""}, rows, 2)
	fmt.Fprintf(a.stdout, "\n%s\n", strings.Join(lines, "\n"))
	if len(rows) < len(distribution) {
		fmt.Fprintln(a.stdout, "\nThe rarer scores are in --format json.")
	}
}
