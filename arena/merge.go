package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/strategies"
)

// Merge adds up results of the same settings on different seeds, in any order
// and any grouping. It gives what one run of all those seeds would have, without
// the scores of single games, and its plan is the union of theirs. A fault in
// any part takes that entrant's row away. Each part is checked as by [ParseResult],
// and an entrant whose fingerprints differ is refused.
func Merge(parts ...*Result) (*Result, error) {
	if len(parts) == 0 {
		return nil, errors.New("there are no results to merge")
	}
	if i := slices.Index(parts, nil); i >= 0 {
		return nil, fmt.Errorf("result %d of those to merge is nil", i+1)
	}
	sum, err := parts[0].ledger()
	if err != nil {
		return nil, err
	}
	sum.dropScores()
	for _, result := range parts[1:] {
		part, err := result.ledger()
		if err != nil {
			return nil, err
		}
		if err := sum.merge(part); err != nil {
			return nil, err
		}
	}
	return sum.result(), nil
}

func (l *ledger) merge(part *ledger) error {
	if l.plan.Until != "" || part.plan.Until != "" {
		return errors.New("a result of until does not merge: its own games chose where it stopped")
	}
	if err := l.checkSameSettings(part, strategies.Builtin()); err != nil {
		return err
	}
	l.plan.DrawnSalt = cmp.Or(l.plan.DrawnSalt, part.plan.DrawnSalt)
	if err := cmp.Or(checkEntriesAreFixed(l.plan, part.plan), checkUnchanged(l.plan, part.plan)); err != nil {
		return err
	}
	if l.plan.Fingerprints == nil {
		l.plan.Fingerprints = part.plan.Fingerprints
	}
	maps.Copy(l.plan.Fingerprints, part.plan.Fingerprints)
	l.plan.Carried = slices.DeleteFunc(l.plan.Carried, func(name string) bool { return !part.plan.Carries(name) })
	maps.DeleteFunc(l.plan.SavedSelves, func(today, saved string) bool { return part.plan.SavedSelves[today] != saved })

	// Parts may differ in these; the choice must not depend on their order.
	bots := slices.Clone(l.plan.Bots)
	for i, bot := range part.plan.Bots {
		bots[i].Dir = max(bots[i].Dir, bot.Dir)
		bots[i].Timeout = l.plan.longerTimeout(bots[i], bot)
		bots[i].Sandbox = bots[i].Sandbox && bot.Sandbox
	}
	if err := errors.Join(l.checkTimeouts(bots), part.checkTimeouts(bots)); err != nil {
		return err
	}
	l.plan.Bots = bots
	if l.plan.Decks != nil {
		l.plan.Decks.File = max(l.plan.Decks.File, part.plan.Decks.File)
		l.plan.Decks.Repeats = l.plan.Decks.Repeats || part.plan.Decks.Repeats
	}

	for i, theirs := range part.pages {
		ours, table := &l.pages[i], &l.plan.Tables[i]
		if both := theirs.seeds.without(theirs.seeds.without(ours.seeds)); both.Count() > 0 {
			return fmt.Errorf("the seeds overlap: %.60s would count twice at %s", both, table)
		}
		ours.seeds = ours.seeds.union(theirs.seeds)
		ours.add(&theirs.tally)
		table.Seeds = table.Seeds.union(part.plan.Tables[i].Seeds)
		for e, entrant := range part.plan.Tables[i].Roster {
			if len(entrant.Params) > len(table.Roster[e].Params) { // It is from a later release.
				table.Roster[e] = entrant
			}
		}
	}
	return nil
}
