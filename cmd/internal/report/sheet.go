package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/theory"
)

// A sheet is one table as a person reads it. The terminal, Markdown and HTML
// forms differ only in how they escape and lay out this text.
type sheet struct {
	Title   string
	Partial string // a sentence, if seeds are missing
	Header  []string
	Rows    []sheetRow
	Faults  []faultLine
	Notes   []string
}

type sheetRow struct {
	Cells  []string
	Leader bool
}

type faultLine struct{ Text, Replay string }

// nameColumn is the one column that is not a number.
const nameColumn = 1

func newSheet(result *arena.Result, index int, style Style) sheet {
	table := result.Tables[index]
	s := sheet{Title: title(result, table), Partial: partial(table)}
	for _, fault := range table.Faults {
		s.Faults = append(s.Faults, faultLine{FaultText(fault), ReplayCommand(style.Program, result, index, fault)})
	}
	if len(table.Rows) == 0 {
		if len(table.Faults) > 0 {
			s.Notes = []string{"No entrant is left to rank."}
		}
		return s
	}
	decimals := decimalsFor(table)
	s.fill(table, decimals)
	s.Notes = notes(result, table, decimals)
	return s
}

func title(result *arena.Result, table arena.Table) string {
	parts := []string{display.Count(table.Pairs, "pair")}
	if table.Known > 0 {
		parts = append(parts, display.Count(table.Known, "known card"))
	}
	deals := string(table.Dealer)
	if result.SaltHash != "" {
		deals = "salted " + deals
	}
	switch table.Games {
	case 0:
	case 1:
		deals += " seed " + table.Seeds.String()
	default:
		deals += " seeds " + abridge(table.Seeds)
	}
	return strings.Join(append(parts, display.Count(table.Games, "game"), deals), ", ")
}

func partial(table arena.Table) string {
	if table.Missing.Count() == 0 {
		return ""
	}
	return fmt.Sprintf("This result is partial: it lacks %s of the plan (%s).", display.Count(table.Missing.Count(), "seed"), abridge(table.Missing))
}

func abridge(seeds arena.Seeds) string {
	const shown = 12
	items := strings.Split(seeds.String(), ",")
	if len(items) <= shown {
		return strings.Join(items, ",")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ","), len(items)-shown)
}

// decimalsFor gives the best row's interval two digits, and every interval one.
func decimalsFor(table arena.Table) int {
	decimals, digits := -1, 2
	for _, row := range table.Rows {
		if row.CILow != nil {
			decimals = max(decimals, 0, digits-1-int(math.Floor(math.Log10((*row.CIHigh-*row.CILow)/2))))
			digits = 1
		}
	}
	if decimals < 0 { // Then enough to tell any two totals apart, on a few games.
		decimals = min(3, len(strconv.FormatInt(table.Games-1, 10)))
		if table.Games == 1 {
			decimals = 0
		}
	}
	if table.Dealer == game.Exhaustive { // The means may be exact, whatever their intervals.
		decimals = max(decimals, 3)
	}
	return min(decimals, 7)
}

func (s *sheet) fill(table arena.Table, decimals int) {
	var means, diffs []estimate
	var records []string
	for _, row := range table.Rows {
		means = append(means, newEstimate("%.*f", row.Mean, row.CILow, row.CIHigh, decimals))
		if v, ok := against(table, row.Strategy, *table.Baseline); ok {
			diff := newEstimate("%+.*f", v.MeanDiff, v.CILow, v.CIHigh, decimals)
			if v.Verdict == arena.Identical {
				diff = estimate{word: "identical"}
			}
			diffs, records = append(diffs, diff), append(records, fmt.Sprintf("%d/%d/%d", v.Wins, v.Draws, v.Losses))
		} else {
			diffs, records = append(diffs, estimate{word: "baseline"}), append(records, "")
		}
	}
	meanCells, diffCells := aligned(means), aligned(diffs)

	s.Header = []string{"RANK", "STRATEGY", "MEAN TURNS", "VS " + display.Line(*table.Baseline), "WON/DREW/LOST", "MIN", "MAX"}
	someTrail := slices.ContainsFunc(table.Rows, func(row arena.Row) bool { return row.Rank > 1 })
	for i, row := range table.Rows {
		s.Rows = append(s.Rows, sheetRow{Leader: row.Rank == 1 && someTrail, Cells: []string{
			strconv.Itoa(row.Rank), display.Line(row.Strategy), meanCells[i], diffCells[i], records[i],
			strconv.FormatInt(row.Min, 10), strconv.FormatInt(row.Max, 10),
		}})
	}
	if len(s.Rows) == 1 { // There is nobody to compare with.
		s.Header, s.Rows[0].Cells = slices.Delete(s.Header, 3, 5), slices.Delete(s.Rows[0].Cells, 3, 5)
	}
}

// against returns the comparison of two different rows, with a as its A.
func against(table arena.Table, a, b string) (arena.Versus, bool) {
	for _, v := range table.Versus {
		if v.A == a && v.B == b {
			return v, true
		}
		if v.A == b && v.B == a {
			v.A, v.B, v.Wins, v.Losses, v.MeanDiff = a, b, v.Losses, v.Wins, 0-v.MeanDiff
			if v.CILow != nil {
				v.CILow, v.CIHigh = new(-*v.CIHigh), new(-*v.CILow)
			}
			return v, true
		}
	}
	return arena.Versus{}, false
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
		if cells[i] = e.word; e.word == "" {
			cells[i] = fmt.Sprintf("%s%*s", e.value, width, e.margin)
		}
	}
	return cells
}

func notes(result *arena.Result, table arena.Table, decimals int) []string {
	var lines []string
	if row := table.Rows[0]; len(table.Rows) == 1 && table.Games > 1 {
		lines = append(lines, fmt.Sprintf("The best game is seed %d, with %s; the worst is seed %d, with %s.",
			row.MinSeed, display.Count(row.Min, "turn"), row.MaxSeed, display.Number(row.Max)))
	}
	if slices.ContainsFunc(table.Rows, func(row arena.Row) bool { return row.CILow != nil }) {
		line := fmt.Sprintf("Intervals are %.6g%%.", 100*result.Confidence)
		if len(table.Rows) > 1 {
			line += " Rows share a rank unless one is clearly better."
		}
		lines = append(lines, line)
	}
	for _, note := range table.Notes {
		lines = append(lines, display.Line(note))
	}

	mean, right, _ := theory.BestMean(game.Rules{Pairs: table.Pairs, Known: table.Known})
	best := fmt.Sprintf("%.*f", min(max(decimals, 3), right), mean)
	if right == 0 {
		best = "about " + best
	}
	lines = append(lines, "The best possible mean on fair shuffles is "+best+".")
	switch table.Dealer {
	case game.LCG:
		lines = append(lines, "The LCG is not fair; compare with --dealer uniform.")
	case game.Adversary:
		lines = append(lines, fmt.Sprintf("The adversary forces at least %s.", display.Count(2*table.Pairs-1, "turn")))
	default:
	}
	return lines
}
