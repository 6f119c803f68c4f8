package arena

import (
	"slices"

	"example.com/memarena/arena/internal/tally"
)

// This file keeps track of saved selves: entrants that play, as a saved run has them.

// SavedSuffix follows the name of an entrant as a saved run has it, when it has
// played again and a game has differed. See [Plan.Against].
const SavedSuffix = "@saved"

// IsSavedSelf reports whether an entrant is the saved self of another.
func (p Plan) IsSavedSelf(name string) bool { return p.todayOf(name) != name }

// areSelves reports whether one of two entrants is the saved self of the other.
func (p Plan) areSelves(a, b string) bool { return p.SavedSelves[a] == b || p.SavedSelves[b] == a }

// todayOf returns the entrant whose saved self has a name, or else that name.
func (p Plan) todayOf(name string) string {
	for today, saved := range p.SavedSelves {
		if saved == name {
			return today
		}
	}
	return name
}

// withoutUnchanged leaves out each saved self that no game has told from the entrant of today.
func (l *ledger) withoutUnchanged() *ledger {
	unchanged := map[string]bool{}
	for today, saved := range l.plan.SavedSelves {
		unchanged[saved] = true
		for i, table := range l.plan.Tables {
			a, b := table.index(today), table.index(saved)
			if (a < 0) != (b < 0) || a >= 0 && !l.tables[i].Alike(a, b) {
				unchanged[saved] = false
			}
		}
	}
	if len(unchanged) == 0 {
		return l
	}
	plan := l.plan.without(func(name string) bool { return unchanged[name] })
	if unchanged[plan.Baseline] {
		plan.Baseline = plan.todayOf(plan.Baseline)
	}
	return l.recast(plan)
}

// withSavedSelves undoes withoutUnchanged, for a result that is resumed under a plan.
func (l *ledger) withSavedSelves(resumed Plan) *ledger {
	if resumed.against == nil || len(resumed.Tables) != len(l.plan.Tables) {
		return l
	}
	plan := l.plan.clone()
	plan.SavedSelves, plan.Carried = resumed.SavedSelves, resumed.Carried
	for i, table := range resumed.Tables {
		for _, entrant := range table.Roster {
			had := l.plan.Tables[i]
			if had.index(entrant.Name) < 0 && had.index(resumed.todayOf(entrant.Name)) >= 0 {
				plan.Tables[i].Roster = append(plan.Tables[i].Roster, entrant)
			}
		}
	}
	for _, bot := range resumed.Bots {
		if _, listed := plan.bot(bot.Name); !listed && resumed.IsSavedSelf(bot.Name) {
			plan.Bots = append(plan.Bots, bot)
		}
	}
	plan, err := plan.Resolve()
	if err != nil { // It is not this run's, and comparing the settings will say how.
		return l
	}
	return l.recast(plan)
}

// recast returns the games under a plan with fewer entrants, or more saved
// selves. A new one has the games of the entrant of today.
func (l *ledger) recast(plan Plan) *ledger {
	recast := &ledger{plan, l.saltHash, slices.Clone(l.tables)}
	for i, table := range plan.Tables {
		var entrants []int
		for _, name := range table.names() {
			e := l.plan.Tables[i].index(name)
			if e < 0 {
				e = l.plan.Tables[i].index(plan.todayOf(name))
			}
			entrants = append(entrants, e)
		}
		recast.tables[i].Table = l.tables[i].Pick(entrants)
	}
	return recast
}

// changedSelves counts the entrants that a game has told from their saved selves.
// Only these pairs share a risk, so that a crowd does not blunt the question
// whether one got worse.
func changedSelves(sums *tally.Sums, names []string, plan *Plan) (changed int) {
	for today, saved := range plan.SavedSelves {
		a, b := slices.Index(names, today), slices.Index(names, saved)
		if a < 0 || b < 0 {
			continue
		}
		couldGiveVerdict := sums.In(a) && sums.In(b) || plan.Until != ""
		if couldGiveVerdict && !sums.Alike(a, b) {
			changed++
		}
	}
	return changed
}
