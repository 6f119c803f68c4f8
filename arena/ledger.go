package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/arena/internal/tally"
)

// A ledger is a result before ranking: the plan, and exact sums for each of its tables.
type ledger struct {
	plan     Plan // resolved
	saltHash string
	tables   []tableSums
}

type tableSums struct {
	tally.Table
	seeds Seeds // played
}

func newLedger(plan Plan, saltHash string) *ledger {
	l := &ledger{plan, saltHash, make([]tableSums, len(plan.Tables))}
	l.plan.salted = saltHash != "" && plan.DrawnSalt == ""
	for i, table := range plan.Tables {
		l.tables[i].Reset(len(table.Roster))
	}
	return l
}

// result works out every figure from the sums. It shares nothing that can change with the ledger.
func (l *ledger) result() *Result {
	result := &Result{
		FormatVersion: formatVersion, Complete: true, Confidence: l.plan.Confidence,
		Plan: l.plan.published(), SaltHash: l.saltHash, Scores: l.scores(),
	}
	for i, planned := range l.plan.Tables {
		table := l.tables[i].ranked(&l.plan, planned)
		result.Tables = append(result.Tables, table)
		result.Complete = result.Complete && table.Missing.Count() == 0
	}
	return result
}

// Rerank returns the result with another baseline and confidence, as in [Plan].
func (r *Result) Rerank(baseline string, confidence float64) (*Result, error) {
	l, err := r.ledger()
	if err != nil {
		return nil, err
	}
	was := l.plan.Confidence
	l.plan.Baseline, l.plan.Confidence = baseline, confidence
	l.plan, err = l.plan.Resolve()
	if err != nil {
		return nil, err
	}
	if l.plan.Until != "" && l.plan.Confidence != was {
		return nil, fmt.Errorf("confidence must stay %g: with until, it chose which games were played", was)
	}
	return l.result(), nil
}

// resume fills an empty ledger with the games of an earlier result.
func (l *ledger) resume(result *Result, noRecheck bool) error {
	earlier, err := result.ledger()
	if err != nil {
		return err
	}
	earlier = earlier.withSavedSelves(l.plan)
	earlier.plan.Baseline = l.plan.Baseline
	if earlier.plan.Until == "" {
		earlier.plan.Confidence = l.plan.Confidence
	}
	if err := cmp.Or(checkEntriesAreFixed(earlier.plan, l.plan), l.checkSameSettings(earlier)); err != nil {
		return err
	}
	if err := checkUnchanged(earlier.plan, l.plan); err != nil && !noRecheck {
		return err
	}
	if earlier.hasGamesDue() { // Its games will come from the log.
		return nil
	}
	if err := earlier.checkTimeouts(l.plan.Bots); err != nil {
		return err
	}
	started := slices.ContainsFunc(earlier.tables, func(t tableSums) bool { return t.Games > 0 })
	if !started || !l.hasScores() {
		earlier.keepScores(l.hasScores())
	}
	l.tables = earlier.tables
	return nil
}

// hasGamesDue reports whether a bot that keeps a log has a fault that may pass, and so must try that game again.
func (l *ledger) hasGamesDue() bool {
	for i, table := range l.plan.Tables {
		for e, fault := range l.tables[i].Faults {
			name := table.Roster[e].Name
			if fault != nil && fault.Kind.MayPass() && l.plan.logs(name) {
				return true
			}
		}
	}
	return false
}

// Merge adds up results of the same settings on different seeds, in any order
// and any grouping. It gives what one run of all those seeds would have, without
// the scores of single games, and its plan is the union of theirs. A fault in
// any part takes that entrant's row away. Each part is checked as by [ParseResult],
// and an entrant whose fingerprints differ is refused.
func Merge(parts ...*Result) (*Result, error) {
	if len(parts) == 0 || slices.Contains(parts, nil) {
		return nil, errors.New("merging needs one result or more, and none may be nil")
	}
	sum, err := parts[0].ledger()
	if err != nil {
		return nil, err
	}
	sum.keepScores(false)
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
	if err := l.checkSameSettings(part); err != nil {
		return err
	}
	merged := l.plan.mergedWith(part.plan)
	err := cmp.Or(checkEntriesAreFixed(l.plan, part.plan), checkEntriesAreFixed(part.plan, l.plan),
		checkUnchanged(l.plan, part.plan), merged.CheckMergeable(),
		l.checkTimeouts(merged.Bots), part.checkTimeouts(merged.Bots))
	if err != nil {
		return err
	}
	l.plan = merged
	for i, theirs := range part.tables {
		ours := &l.tables[i]
		if both := theirs.seeds.without(theirs.seeds.without(ours.seeds)); both.Count() > 0 {
			return fmt.Errorf("the seeds overlap: %.60s would count twice at %s; "+
				"to compare two runs, give the older one to --against", both, merged.Tables[i])
		}
		ours.seeds = ours.seeds.union(theirs.seeds)
		ours.Add(&theirs.Sums)
	}
	return nil
}

// mergedWith settles what two plans of the same settings may differ in, whatever their order.
func (p Plan) mergedWith(other Plan) Plan {
	p = p.clone()
	for i, table := range other.Tables {
		p.Tables[i].Seeds = p.Tables[i].Seeds.union(table.Seeds)
	}
	for i, bot := range other.Bots {
		p.Bots[i].Dir = max(p.Bots[i].Dir, bot.Dir)
		p.Bots[i].Timeout = p.longerTimeout(p.Bots[i], bot)
		p.Bots[i].Sandbox = p.Bots[i].Sandbox && bot.Sandbox
	}
	if p.Decks != nil {
		p.Decks.File = max(p.Decks.File, other.Decks.File)
		p.Decks.Repeats = p.Decks.Repeats || other.Decks.Repeats
	}
	p.DrawnSalt = cmp.Or(p.DrawnSalt, other.DrawnSalt)
	if p.Log != other.Log {
		p.Log = "JOINED_LOGS" // It stands in commands for a file that the user must make.
	}
	if p.Fingerprints == nil {
		p.Fingerprints = other.Fingerprints
	}
	maps.Copy(p.Fingerprints, other.Fingerprints)
	p.Carried = slices.DeleteFunc(p.Carried, func(name string) bool { return !other.Carries(name) })
	maps.DeleteFunc(p.SavedSelves, func(today, saved string) bool { return other.SavedSelves[today] != saved })
	return p
}
