package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/theory"
)

// addNotes says how to read a table that has rows, where its answer does not.
func (s *Sheet) addNotes(result *arena.Result, table arena.Table, rules game.Rules, decimals int) {
	if len(table.Rows) == 1 && table.Games > 1 {
		row := table.Rows[0]
		s.note(fmt.Sprintf("The best game is seed %d, with %s; the worst is seed %d, with %s.",
			row.MinSeed, display.Count(row.Min, "turn"), row.MaxSeed, display.Number(row.Max)))
	}
	s.note(s.legend(result, table))
	s.note(table.Notes...)
	s.note(alikeEntries(result.Plan, table)...)
	if salt := result.Plan.DrawnSalt; salt != "" {
		s.note("The salt was drawn for this run; to replay a game, give --salt " + salt + ".")
	}

	facts := rules.Facts()
	if table.Stopped() { // No bound on turns holds for such scores.
		s.Answer = append(s.Answer, fmt.Sprintf("A game that the budget stopped counts as %s plus the pairs left.",
			display.Count(rules.Budget, "turn")))
		if facts.Floor == 0 { // Any other note is about the floor.
			s.note(facts.Note)
		}
		return
	}
	if facts.Shuffled || facts.Adaptive && rules.Memory == 0 {
		best := bestMeanOf(rules, decimals)
		isUnder := func(row arena.Row) bool { return row.CIHigh != nil && *row.CIHigh < best.turns }
		if facts.Shuffled && !facts.Fair && slices.ContainsFunc(table.Rows, isUnder) {
			s.Answer = append(s.Answer, best.beaten(), facts.Note)
			return
		}
		s.note(best.sentence())
		if facts.Fair && rules.Memory > 0 && rules.Known == 0 {
			s.note(gap(table.Rows[0].Mean-best.turns, decimals))
		}
	}
	if facts.Floor > 0 {
		s.note(fmt.Sprintf("The %s forces at least %s.", rules.Dealer, display.Count(facts.Floor, "turn")))
	}
	s.note(facts.Note)
}

func (s *Sheet) note(lines ...string) {
	for _, line := range lines {
		if line != "" {
			s.Notes = append(s.Notes, display.Line(line))
		}
	}
}

// legend explains the intervals unless the answer has, and the ranks unless they only number the rows.
func (s *Sheet) legend(result *arena.Result, table arena.Table) string {
	var sentences []string
	hasIntervals := slices.ContainsFunc(table.Rows, func(row arena.Row) bool { return row.CILow != nil })
	if hasIntervals && !strings.Contains(strings.Join(s.Answer, ""), surely(result.Confidence)) {
		sentences = append(sentences, fmt.Sprintf("Intervals are %.6g%%.", 100*result.Confidence))
	}
	for i, row := range table.Rows {
		if row.Rank != i+1 && table.Games >= arena.FewestGames {
			sentences = append(sentences, "A rank is 1 plus the number of rows that are clearly better.")
			break
		}
	}
	return strings.Join(sentences, " ")
}

// A bestMean is the least mean that any player can have on fair shuffles, or a floor on it.
type bestMean struct {
	turns  float64 // 0 if nothing is known
	figure string
	rules  string // as in " with memory 4"

	isFloor, ignoresMemory bool
}

func bestMeanOf(rules game.Rules, decimals int) (best bestMean) {
	if rules.Memory > 0 {
		best.rules = " with memory " + display.Number(rules.Memory)
	}
	mean, right, known := theory.BestMean(rules)
	switch {
	case !known && rules.Known > 0:
	case !known:
		floor, allowsForMemory := theory.Floor(rules)
		best.turns, best.figure = floor, fmt.Sprintf("%.*f", max(decimals, 2), floor)
		best.isFloor, best.ignoresMemory = true, !allowsForMemory
	case right == 0: // It is right only to within a turn.
		best.turns, best.figure = mean-1, fmt.Sprintf("about %.0f", mean)
	default:
		best.turns, best.figure = mean, fmt.Sprintf("%.*f", min(max(decimals, 3), right), mean)
	}
	return best
}

func (b bestMean) sentence() string {
	subject := "The best possible mean on fair shuffles" + b.rules
	switch {
	case b.figure == "":
		return subject + " is not known."
	case b.ignoresMemory:
		return subject + " is not known, but is at least " + b.figure + ", as with perfect memory."
	case b.isFloor:
		return subject + " is not known, but is at least " + b.figure + "."
	}
	return subject + " is " + b.figure + "."
}

func (b bestMean) beaten() string {
	what := "the best possible"
	if b.isFloor {
		what = "the floor"
	}
	return fmt.Sprintf("Only a bias in the shuffle lets a mean fall under %s, %s on fair shuffles%s.",
		b.figure, what, b.rules)
}

// gap words how far the leader is from the best mean or its floor. A sample of the deals may fall below either.
func gap(turns float64, decimals int) string {
	if turns <= -math.Pow10(-decimals)/2 {
		return fmt.Sprintf("On these deals the leader's mean is %.*f below that.", decimals, -turns)
	}
	return fmt.Sprintf("The leader's mean is %.*f above that.", decimals, max(turns, 0))
}
