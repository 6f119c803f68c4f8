package sheet

import (
	"fmt"
	"math"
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
	lines = append(lines, alikeEntries(result.Plan, table)...)
	if salt := result.Plan.DrawnSalt; salt != "" {
		lines = append(lines, "The salt was drawn for this run; to replay a game, give --salt "+display.Line(salt)+".")
	}
	facts := rules.Facts()
	if facts.Shuffled || facts.Adaptive && rules.Memory == 0 {
		sentence, least := bestMean(rules, decimals)
		lines = append(lines, sentence)
		if facts.Fair && rules.Memory > 0 && rules.Known == 0 {
			lines = append(lines, gap(table.Rows[0].Mean-least, decimals))
		}
	}
	if facts.Floor > 0 {
		lines = append(lines, fmt.Sprintf("The %s forces at least %s.", rules.Dealer, display.Count(facts.Floor, "turn")))
	}
	if facts.Note != "" {
		lines = append(lines, facts.Note)
	}
	return lines
}

// bestMean words the best mean on fair shuffles, or else its floor, and returns that figure.
func bestMean(rules game.Rules, decimals int) (sentence string, least float64) {
	subject := "The best possible mean on fair shuffles"
	if rules.Memory > 0 {
		subject += " with memory " + display.Number(rules.Memory)
	}
	mean, right, known := theory.BestMean(rules)
	switch {
	case !known && rules.Known > 0:
		return subject + " is not known.", 0
	case !known:
		floor, allowsForMemory := theory.Floor(rules)
		sentence = fmt.Sprintf("%s is not known, but is at least %.*f", subject, max(decimals, 2), floor)
		if !allowsForMemory {
			sentence += ", as with perfect memory"
		}
		return sentence + ".", floor
	case right == 0:
		return fmt.Sprintf("%s is about %.0f.", subject, mean), mean
	}
	return fmt.Sprintf("%s is %.*f.", subject, min(max(decimals, 3), right), mean), mean
}

// gap words how far the leader is from the best mean or its floor. A sample of the deals may fall below either.
func gap(turns float64, decimals int) string {
	if turns <= -math.Pow10(-decimals)/2 {
		return fmt.Sprintf("On these deals the leader's mean is %.*f below that.", decimals, -turns)
	}
	return fmt.Sprintf("The leader's mean is %.*f above that.", decimals, max(turns, 0))
}
