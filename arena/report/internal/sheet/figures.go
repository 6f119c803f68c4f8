package sheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// decimalsFor gives the best row's interval two digits, and every interval one.
func decimalsFor(table arena.Table, rules game.Rules) int {
	decimals, digits := -1, 2
	for _, row := range table.Rows {
		if row.CILow == nil {
			continue
		}
		margin := (*row.CIHigh - *row.CILow) / 2
		decimals = max(decimals, 0, digits-1-int(math.Floor(math.Log10(margin))))
		digits = 1
	}
	switch {
	case decimals >= 0:
	case table.Games <= 1:
		decimals = 0
	default: // enough to tell any two totals apart, on a few games
		decimals = min(3, len(strconv.FormatInt(table.Games-1, 10)))
	}
	if rules.Facts().EveryPairing { // The means may be exact, whatever their intervals.
		decimals = max(decimals, 3)
	}
	return min(decimals, 7)
}

func meanHeader(rules game.Rules) string {
	if rules.Budget > 0 {
		return "MEAN SCORE"
	}
	return "MEAN TURNS"
}

// percent keeps 100% for a share that lacks nothing.
func percent(share float64) string {
	if share < 1 {
		share = min(share, 0.999)
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

func ranked(table arena.Table, rules game.Rules, decimals int) Grid {
	var means, diffs []estimate
	var records []string
	for _, row := range table.Rows {
		diff, record := againstBaseline(table, row, decimals)
		means = append(means, newEstimate("%.*f", row.Mean, row.CILow, row.CIHigh, decimals))
		diffs = append(diffs, diff)
		records = append(records, record)
	}
	meanCells, diffCells := aligned(means), aligned(diffs)

	grid := Grid{
		Header: []string{
			"RANK", "STRATEGY", meanHeader(rules), "VS " + display.Line(*table.Baseline), "WON/DREW/LOST", "MIN", "MAX",
		},
		Left: []int{1},
	}
	if rules.Budget > 0 {
		grid.Header = append(grid.Header, "MATCHED")
	}
	for i, row := range table.Rows {
		grid.Rows = append(grid.Rows, []string{
			strconv.Itoa(row.Rank), display.Line(row.Strategy), meanCells[i], diffCells[i], records[i],
			strconv.FormatInt(row.Min, 10), strconv.FormatInt(row.Max, 10),
		})
		if row.Matched != nil {
			grid.Rows[i] = append(grid.Rows[i], percent(*row.Matched))
		}
		if row.Rank == 1 {
			grid.Leaders = append(grid.Leaders, i)
		}
	}
	if len(grid.Leaders) == len(grid.Rows) { // Nobody trails.
		grid.Leaders = nil
	}
	if len(grid.Rows) == 1 { // There is nobody to compare with.
		grid.Header = slices.Delete(grid.Header, 3, 5)
		grid.Rows[0] = slices.Delete(grid.Rows[0], 3, 5)
	}
	return grid
}

func againstBaseline(table arena.Table, row arena.Row, decimals int) (diff estimate, record string) {
	if row.Strategy == *table.Baseline {
		return estimate{word: "baseline"}, ""
	}
	v, _ := table.Compare(row.Strategy, *table.Baseline)
	record = fmt.Sprintf("%d/%d/%d", v.Wins, v.Draws, v.Losses)
	if v.Verdict == arena.Identical {
		return estimate{word: "identical"}, record
	}
	return newEstimate("%+.*f", v.MeanDiff, v.CILow, v.CIHigh, decimals), record
}

func dropped(table arena.Table, rules game.Rules, decimals int) Grid {
	grid := Grid{Header: []string{"DROPPED", meanHeader(rules), "GAMES", "BEATEN BY"}, Left: []int{0, 3}}
	byMean := func(a, b arena.Drop) int { return cmp.Compare(a.Mean, b.Mean) }
	for _, drop := range slices.SortedStableFunc(slices.Values(table.Dropped), byMean) {
		mean := strconv.FormatFloat(drop.Mean, 'f', decimals, 64)
		grid.Rows = append(grid.Rows, []string{
			display.Line(drop.Strategy), mean, display.Number(drop.Games), display.Line(drop.BeatenBy),
		})
	}
	return grid
}

// An estimate is a value and its margin, or a word in their place.
type estimate struct{ value, margin, word string }

func newEstimate(format string, value float64, low, high *float64, decimals int) estimate {
	e := estimate{value: fmt.Sprintf(format, decimals, value)}
	if low != nil {
		e.margin = fmt.Sprintf(" ±%.*f", decimals, (*high-*low)/2)
	}
	return e
}

// aligned pads the margins, so that in a column set right the decimal points line up.
func aligned(estimates []estimate) []string {
	width := 0
	for _, e := range estimates {
		width = max(width, utf8.RuneCountInString(e.margin))
	}
	cells := make([]string, len(estimates))
	for i, e := range estimates {
		cells[i] = e.word
		if e.word == "" {
			cells[i] = fmt.Sprintf("%s%*s", e.value, width, e.margin)
		}
	}
	return cells
}
