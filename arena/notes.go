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
		t.Notes = append(t.Notes, fmt.Sprintf("The baseline %s is not ranked, so %s stands in.", wanted, baseline))
	}
	if t.Games < fewestGames {
		t.Notes = append(t.Notes, fmt.Sprintf("Under %d games there are no intervals, and ranks only follow the totals.", fewestGames))
	}
	pairings := int64(game.Rules{Pairs: t.Pairs, Dealer: t.Dealer}.LastSeed()) + 1
	if t.Dealer == game.Exhaustive && t.Games == pairings {
		t.Notes = append(t.Notes, "Every pairing was played, so a deterministic strategy that only compares symbols has its exact mean.")
	}
	if t.Dealer == game.Custom {
		t.Notes = append(t.Notes, "These figures describe only the decks that were given, not the game at large.")
	}
}

// annotateDeals says so if a bot could have known the deals.
func (t *Table) annotateDeals(plan *Plan) {
	if t.Games == 0 {
		return
	}
	hasEntries := slices.ContainsFunc(plan.Bots, func(bot Bot) bool { return bot.Entry })
	salted := plan.salted || plan.DrawnSalt != ""
	if hasEntries && (t.Dealer == game.LCG || t.Dealer == game.Exhaustive || t.Dealer == game.Uniform && !salted) {
		t.Notes = append(t.Notes, "These deals are public, so an entry may have been written for them. A new run without --dealer hides its deals.")
	}
	if plan.Decks == nil || len(plan.Bots) == 0 {
		return
	}
	wraps := t.Seeds.at(t.Games-1)-t.Seeds.at(0) >= plan.Decks.Count
	if wraps || plan.Decks.Repeats {
		t.Notes = append(t.Notes, "The decks repeat, so a bot that keeps notes from game to game may know where the pairs lie.")
	}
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
