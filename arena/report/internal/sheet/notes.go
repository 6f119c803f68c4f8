package sheet

import (
	"fmt"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/theory"
)

func notes(result *arena.Result, table arena.Table, decimals int) []string {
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
	return append(lines, yardsticks(table, decimals)...)
}

// yardsticks say what theory knows of a table's game.
func yardsticks(table arena.Table, decimals int) []string {
	best := bestMean(table, decimals)
	forced := display.Count(2*table.Pairs-1, "turn")
	switch {
	case table.Dealer == game.Custom:
		return nil
	case table.Dealer == game.LCG:
		return []string{best, "The LCG is not fair; compare with --dealer uniform."}
	case table.Dealer == game.Adversary && table.Memory > 0:
		return []string{"The adversary guarantees only " + forced + ". With bounded memory it is no worst case: fair shuffles can take longer."}
	case table.Dealer == game.Adversary:
		return []string{best, "The adversary forces at least " + forced + "."}
	}
	return []string{best}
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
