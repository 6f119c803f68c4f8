package arena

import (
	"fmt"
	"slices"

	"example.com/memarena/strategies"
)

// An Until is a goal at which a table stops early. Its seeds are then only a cap.
// The table's intervals are wider, so as to hold over all the looks together.
type Until string

const (
	// UntilDecided stops once every two rows are told apart, or identical.
	UntilDecided Until = "decided"
	// UntilBest drops an entrant as soon as another is clearly better, and stops
	// when one is left, or only identical ones.
	UntilBest Until = "best"
)

const (
	firstLook = 100
	// identicalFrom is the fewest games in which no difference counts as an answer.
	identicalFrom = 1000
)

// lookAfter returns the count of games at the next look. Counts grow by a quarter.
func lookAfter(games int64) int64 {
	look := int64(firstLook)
	for look <= games {
		look += (look + 3) / 4
	}
	return look
}

func isLook(games int64) bool { return lookAfter(games-1) == games }

// look drops the entrants that are beaten, and ends the page if its goal is reached.
func (p *page) look(plan *Plan, roster []strategies.Entrant) {
	names := TablePlan{Roster: roster}.names()
	t := Table{Games: p.games}
	t.rank(&p.tally, names, plan)
	p.ended = t.reached(plan.Until)
	if plan.Until != UntilBest {
		return
	}
	for _, v := range t.Versus { // The best row comes first, so it gets the credit.
		loser := slices.Index(names, v.B)
		if v.Verdict == Better && p.drops[loser] == nil {
			row, _ := t.Row(v.B)
			p.drops[loser] = &Drop{Strategy: v.B, Games: p.games, TotalTurns: row.TotalTurns, Mean: row.Mean, BeatenBy: v.A}
		}
	}
}

// reached reports whether the comparisons answer the question. For the best,
// only those between rows that nobody has beaten matter.
func (t *Table) reached(goal Until) bool {
	beaten := map[string]bool{}
	for _, v := range t.Versus {
		if goal == UntilBest && v.Verdict == Better {
			beaten[v.B] = true
		}
	}
	for _, v := range t.Versus {
		open := v.Verdict == Undecided || v.Verdict == Identical && t.Games < identicalFrom
		if open && !beaten[v.A] && !beaten[v.B] {
			return false
		}
	}
	return len(t.Rows) > 0
}

// failedWinner returns an entrant that had a fault after beating one that was dropped, or "".
func (t *Table) failedWinner() string {
	for _, fault := range t.Faults {
		if slices.ContainsFunc(t.Dropped, func(drop Drop) bool { return drop.BeatenBy == fault.Strategy }) {
			return fault.Strategy
		}
	}
	return ""
}

// annotateStop says whether the table reached its goal, or ran out of seeds.
func (t *Table) annotateStop(goal Until, ended bool) {
	partial := t.Missing.Count() > 0
	failed := t.failedWinner()
	t.Decided = new(failed == "" && (ended || !partial && t.reached(goal)))
	switch {
	case failed != "":
		t.Notes = append(t.Notes, fmt.Sprintf("This is not decided: %s had others dropped, and then failed. Run again without it.", failed))
	case partial || len(t.Rows) == 0:
	case !*t.Decided:
		t.Notes = append(t.Notes, "The seeds ran out before this was decided; more may decide it.")
	case goal == UntilBest:
		t.Notes = append(t.Notes, fmt.Sprintf("Decided after %d games: the best is found.", t.Games))
	default:
		t.Notes = append(t.Notes, fmt.Sprintf("Decided after %d games: every two rows are told apart, or identical.", t.Games))
	}
}
