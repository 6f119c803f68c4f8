package arena

import (
	"slices"

	"example.com/memarena/arena/internal/tally"
)

// An Until is a goal at which a table stops early. Its seeds are then only a cap.
// The table's intervals are wider, so as to hold over all the looks together.
type Until string

const (
	// UntilDecided stops once every two rows are told apart, or identical. Where
	// entrants have saved selves, it asks that only of each entrant and its own.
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

// look drops the entrants that are beaten, and ends the table if its goal is reached.
func (s *tableSums) look(plan *Plan, names []string) {
	t := Table{Games: s.Games}
	t.rank(&s.Sums, names, plan)
	s.Ended = len(t.Rows) > 0 && len(t.open(plan)) == 0
	if plan.Until != UntilBest {
		return
	}
	for _, v := range t.Versus { // The best row comes first, so it gets the credit.
		loser := slices.Index(names, v.B)
		if v.Verdict == Better && s.Drops[loser] == nil {
			row, _ := t.Row(v.B)
			s.Drops[loser] = &tally.Drop{Games: s.Games, Turns: row.TotalTurns, BeatenBy: v.A}
		}
	}
}

// asksOfSelves reports whether the goal is to tell each entrant from its saved self.
func (p Plan) asksOfSelves() bool { return p.Until == UntilDecided && len(p.SavedSelves) > 0 }

// open returns the comparisons that the goal still waits for. For the best, only
// those between rows that nobody has beaten matter.
func (t *Table) open(plan *Plan) (open []Versus) {
	beaten := map[string]bool{}
	for _, v := range t.Versus {
		if plan.Until == UntilBest && v.Verdict == Better {
			beaten[v.B] = true
		}
	}
	for _, v := range t.Versus {
		matters := !beaten[v.A] && !beaten[v.B] && (!plan.asksOfSelves() || plan.areSelves(v.A, v.B))
		if matters && (v.Verdict == Undecided || v.Verdict == Identical && t.Games < identicalFrom) {
			open = append(open, v)
		}
	}
	return open
}
