package sheet

import (
	"fmt"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/theory"
)

func notes(result *arena.Result, table arena.Table, rules game.Rules, decimals int) []string {
	if len(table.Rows) == 0 {
		if len(table.Faults) > 0 {
			return []string{"No entrant is left to rank."}
		}
		return nil
	}
	var lines []string
	if len(table.Rows) == 1 && table.Games > 1 {
		row := table.Rows[0]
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
	if salt := result.Plan.DrawnSalt; salt != "" {
		lines = append(lines, "The salt was drawn for this run; to replay a game, give --salt "+display.Line(salt)+".")
	}
	facts := rules.Facts()
	if facts.Shuffled || facts.Adaptive && rules.Memory == 0 {
		lines = append(lines, bestMean(table, decimals))
	}
	if facts.Floor > 0 {
		lines = append(lines, fmt.Sprintf("The %s forces at least %s.", rules.Dealer, display.Count(facts.Floor, "turn")))
	}
	if facts.Note != "" {
		lines = append(lines, facts.Note)
	}
	return lines
}

func bestMean(table arena.Table, decimals int) string {
	subject := "The best possible mean on fair shuffles"
	if table.Memory > 0 {
		subject += " with memory " + display.Number(table.Memory)
	}
	mean, right, known := theory.BestMean(game.Rules{Pairs: table.Pairs, Known: table.Known, Memory: table.Memory})
	switch {
	case !known:
		return subject + " is not known."
	case right == 0:
		return fmt.Sprintf("%s is about %.0f.", subject, mean)
	}
	return fmt.Sprintf("%s is %.*f.", subject, min(max(decimals, 3), right), mean)
}
