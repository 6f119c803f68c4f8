package arena

import (
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// annotate chooses the baseline and writes the notes.
func (t *Table) annotate(plan *Plan) {
	if len(t.Rows) == 0 {
		return
	}
	candidates := []string{"alex"} // Each gives way to the next.
	selves := maps.Clone(plan.SavedSelves)
	if len(selves) > 1 { // One that plays exactly as saved has no row for its saved self.
		maps.DeleteFunc(selves, func(_, saved string) bool { return !plan.Carries(saved) })
	}
	if len(selves) == 1 {
		for today, saved := range selves {
			candidates = append(candidates, today, saved)
		}
	}
	baseline, wanted := t.Rows[0].Strategy, plan.Baseline
	for _, name := range append(candidates, wanted) {
		if t.rowNumber(name) >= 0 {
			baseline = name
		}
	}
	t.Baseline = &baseline
	if wanted != "" && wanted != baseline {
		t.notef("The baseline %s is not ranked, so %s stands in.", wanted, baseline)
	}
	if t.Games < FewestGames {
		t.notef("Under %d games there are no intervals, and ranks only follow the totals.", FewestGames)
	}
}

// annotateDeals says what the deals stand for, and whether a bot could have known them.
func (t *Table) annotateDeals(plan *Plan, rules game.Rules) {
	facts := rules.Facts()
	if len(t.Rows) == 0 {
		return
	}
	if facts.EveryPairing && t.Games == int64(rules.LastSeed())+1 {
		t.notef("Every pairing was played, so a deterministic strategy that only compares symbols has its exact mean.")
	}
	if facts.Scope != "" {
		t.notef("%s", facts.Scope)
	}
	hasEntries := slices.ContainsFunc(plan.Bots, func(bot Bot) bool { return bot.Entry })
	salted := plan.salted || plan.DrawnSalt != ""
	if hasEntries && (facts.Public || facts.Shuffled && !salted) {
		t.notef("These deals are public, so an entry may have been written for them. " +
			"A new run without --dealer hides its deals.")
	}
	if decks := plan.Decks; decks != nil && len(plan.Bots) > 0 {
		if wraps := t.Seeds.at(t.Games-1)-t.Seeds.at(0) >= decks.Count; wraps || decks.Repeats {
			t.notef("The decks repeat, so a bot that keeps notes from game to game may know where the pairs lie.")
		}
	}
}

func (t *Table) notef(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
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
func (t *Table) annotateStop(plan *Plan, planned TablePlan, ended bool) {
	open := t.open(plan)
	if plan.asksOfSelves() { // No seed is left in which such a pair could yet differ.
		open = slices.DeleteFunc(open, func(v Versus) bool { return v.Verdict == Identical })
	}
	games := display.Number(t.Games) + " of " + display.Count(planned.Seeds.Count(), "game")
	t.Decided = new(false)
	switch failed := t.failedWinner(); {
	case failed != "":
		t.notef("This is not decided: %s had others dropped, and then failed. Run again without it.", failed)
	case t.Missing.Count() > 0 || len(t.Rows) == 0:
	case plan.asksOfSelves() && !t.comparesSelves(plan):
		t.notef("Stopped after %s: nothing could be compared.", games)
	case ended || len(open) == 0:
		*t.Decided = true
		t.notef("Decided after %s.", games)
	default:
		t.notef("The seeds ran out before %s.%s", openPairs(open), adviceOnSeeds(plan, planned))
	}
}

// comparesSelves reports whether any entrant is ranked beside its saved self, or plays exactly as that did.
func (t *Table) comparesSelves(plan *Plan) bool {
	for today, saved := range plan.SavedSelves {
		if t.rowNumber(today) >= 0 && (t.rowNumber(saved) >= 0 || !slices.Contains(plan.names(), saved)) {
			return true
		}
	}
	return false
}

func openPairs(open []Versus) string {
	if len(open) == 1 {
		return fmt.Sprintf("%s and %s were told apart", open[0].A, open[0].B)
	}
	var names []string
	for _, v := range open {
		names = append(names, v.A, v.B)
	}
	slices.Sort(names)
	return display.List(slices.Compact(names)) + " were all told apart"
}

// adviceOnSeeds says how to get more games, if there are any.
func adviceOnSeeds(plan *Plan, planned TablePlan) string {
	switch {
	case planned.Seeds.Count() > int64(plan.Rules(planned).LastSeed()):
		return ""
	case len(plan.SavedSelves)+len(plan.Carried) > 0:
		return " A saved run has only its own games, so save the next one with more."
	}
	return " More games may decide it."
}
