package arena

import (
	"fmt"
	"slices"

	"example.com/memarena/strategies/game"
)

// annotate chooses the baseline and writes the notes.
func (t *Table) annotate(wanted string) {
	if len(t.Rows) == 0 {
		return
	}
	baseline := t.Rows[0].Strategy
	for _, name := range []string{"alex", wanted} {
		if t.rowNumber(name) >= 0 {
			baseline = name
		}
	}
	t.Baseline = &baseline
	if wanted != "" && wanted != baseline {
		t.notef("The baseline %s is not ranked, so %s stands in.", wanted, baseline)
	}
	if t.Games < fewestGames {
		t.notef("Under %d games there are no intervals, and ranks only follow the totals.", fewestGames)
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
func (t *Table) annotateStop(goal Until, ended bool) {
	partial := t.Missing.Count() > 0
	failed := t.failedWinner()
	t.Decided = new(failed == "" && (ended || !partial && t.reached(goal)))
	switch {
	case failed != "":
		t.notef("This is not decided: %s had others dropped, and then failed. Run again without it.", failed)
	case partial || len(t.Rows) == 0:
	case !*t.Decided:
		t.notef("The seeds ran out before this was decided; more may decide it.")
	case goal == UntilBest:
		t.notef("Decided after %d games: the best is found.", t.Games)
	default:
		t.notef("Decided after %d games: every two rows are told apart, or identical.", t.Games)
	}
}
