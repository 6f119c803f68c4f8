package arena

import (
	"fmt"
	"slices"
)

// A ledger is a result before ranking: the plan, and exact sums for each of its tables.
type ledger struct {
	plan     Plan // resolved
	saltHash string
	pages    []page
}

// A page is the games of one table.
type page struct {
	tally
	seeds Seeds    // played
	ended bool     // the goal of Plan.Until was reached, so the other seeds are not missing
	kept  [][]byte // each entrant's scores, or nil if they are not kept; see appendScore
}

func newLedger(plan Plan, saltHash string) *ledger {
	l := &ledger{plan, saltHash, make([]page, len(plan.Tables))}
	l.plan.salted = saltHash != "" && plan.DrawnSalt == ""
	for i, table := range plan.Tables {
		l.pages[i].reset(len(table.Roster))
	}
	return l
}

// resume fills an empty ledger with the games of an earlier result.
func (l *ledger) resume(r Runner) error {
	earlier, err := r.Resume.ledger()
	if err != nil {
		return err
	}
	earlier = earlier.withSavedSelves(l.plan)
	earlier.plan.Baseline = l.plan.Baseline
	if earlier.plan.Until == "" {
		earlier.plan.Confidence = l.plan.Confidence
	}
	if err := checkEntriesAreFixed(earlier.plan, l.plan); err != nil {
		return err
	}
	if err := l.checkSameSettings(earlier, r.Catalog); err != nil {
		return err
	}
	if err := checkUnchanged(earlier.plan, l.plan); err != nil && !r.NoRecheck {
		return err
	}
	if err := earlier.checkTimeouts(l.plan.Bots); err != nil {
		return err
	}
	started := slices.ContainsFunc(earlier.pages, func(p page) bool { return p.games > 0 })
	switch {
	case !l.hasScores():
		earlier.dropScores()
	case !started:
		earlier.startScores()
	}
	l.pages = earlier.pages
	return nil
}

// result works out every figure from the sums. It shares nothing that can change with the ledger.
func (l *ledger) result() *Result {
	result := &Result{
		FormatVersion: formatVersion, Complete: true, Confidence: l.plan.Confidence,
		Plan: l.plan.published(), SaltHash: l.saltHash, Scores: l.scores(),
	}
	for i, planned := range l.plan.Tables {
		table := l.pages[i].table(&l.plan, planned)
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
