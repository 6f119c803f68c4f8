package arena

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/arena/internal/stats"
	"example.com/memarena/strategies/game"
)

// fewestGames is the smallest sample that gets intervals and verdicts.
const fewestGames = 30

// A ledger is a result before ranking: the plan and, for each of its tables,
// the seeds played and their tally.
type ledger struct {
	plan     Plan // resolved
	saltHash string
	played   []Seeds
	tallies  []tally
}

func newLedger(plan Plan, saltHash string) *ledger {
	l := &ledger{plan, saltHash, make([]Seeds, len(plan.Tables)), make([]tally, len(plan.Tables))}
	l.plan.Salt = ""
	for i, table := range plan.Tables {
		l.tallies[i].reset(len(table.Roster))
	}
	return l
}

func (l *ledger) result() *Result {
	result := &Result{FormatVersion: formatVersion, Complete: true, Confidence: l.plan.Confidence, Plan: l.plan, SaltHash: l.saltHash}
	for i, planned := range l.plan.Tables {
		table := Table{
			Pairs: planned.Pairs, Dealer: l.plan.Dealer, Known: l.plan.Known,
			Seeds: l.played[i], Missing: planned.Seeds.without(l.played[i]), Games: l.tallies[i].games,
			Rows: []Row{}, Versus: []Versus{}, Faults: []Fault{}, Notes: []string{},
		}
		table.rank(&l.tallies[i], planned.names(), l.plan.Confidence)
		table.annotate(l.plan.Baseline)
		result.Tables = append(result.Tables, table)
		result.Complete = result.Complete && table.Missing.Count() == 0
	}
	return result
}

// rank fills in the rows, the comparisons and the faults.
func (t *Table) rank(sums *tally, names []string, confidence float64) {
	var order []int // the entrants that have a row
	samples := make([]stats.Sample, len(names))
	for e, fault := range sums.faults {
		if fault != nil {
			t.Faults = append(t.Faults, *fault)
		} else if t.Games > 0 {
			order, samples[e] = append(order, e), sums.scores[e].sample()
		}
	}
	// The roster is in order of name, which a stable sort keeps among equals.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(samples[a].Sum, samples[b].Sum) })

	var alone, together float64 // critical values
	if t.Games >= fewestGames {
		comparisons := max(1, len(order)*(len(order)-1)/2)
		alone = stats.Critical(1-confidence, t.Games-1)
		together = stats.Critical((1-confidence)/float64(comparisons), t.Games-1)
	}
	for _, e := range order {
		t.Rows = append(t.Rows, newRow(names[e], &sums.scores[e], samples[e], alone))
	}
	for high, a := range order {
		for low := high + 1; low < len(order); low++ {
			b := order[low]
			d := *sums.duel(min(a, b), max(a, b))
			if a > b {
				d.wins, d.losses = d.losses, d.wins
			}
			diffs := stats.Sample{Count: t.Games, Sum: samples[a].Sum - samples[b].Sum, Squares: d.squares}
			versus := newVersus(names[a], names[b], d, diffs, together)
			t.Versus = append(t.Versus, versus)
			if versus.Verdict == Better || t.Games < fewestGames && diffs.Sum < 0 {
				t.Rows[low].Rank++
			}
		}
	}
}

func newRow(name string, s *score, turns stats.Sample, critical float64) Row {
	row := Row{
		Rank: 1, Strategy: name, TotalTurns: turns.Sum, Mean: turns.Mean(), Histogram: maps.Clone(s.histogram),
		Min: s.min.turns, MinSeed: s.min.seed, Max: s.max.turns, MaxSeed: s.max.seed,
	}
	if turns.Count > 1 {
		row.SD = new(turns.SD())
	}
	row.CILow, row.CIHigh = interval(turns, critical)
	return row
}

func newVersus(a, b string, d duel, diffs stats.Sample, critical float64) Versus {
	v := Versus{
		A: a, B: b, MeanDiff: diffs.Mean(), Verdict: Undecided, SquaredDiffs: d.squares.String(),
		Wins: d.wins, Draws: diffs.Count - d.wins - d.losses, Losses: d.losses,
	}
	v.CILow, v.CIHigh = interval(diffs, critical)
	switch {
	case v.Draws == diffs.Count:
		v.Verdict = Identical
	case diffs.Count >= fewestGames && (v.CIHigh == nil || *v.CIHigh < 0): // nil: A won every game by the same margin
		v.Verdict = Better
	}
	return v
}

func interval(sample stats.Sample, critical float64) (low, high *float64) {
	if sample.Count < fewestGames || !sample.Varies() {
		return nil, nil
	}
	l, h := sample.Interval(critical)
	return &l, &h
}

// annotate chooses the baseline and writes the notes.
func (t *Table) annotate(wanted string) {
	if len(t.Rows) == 0 {
		return
	}
	baseline := t.Rows[0].Strategy
	for _, name := range []string{"alex", wanted} {
		if slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Strategy == name }) {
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
	if rules := (game.Rules{Pairs: t.Pairs, Dealer: t.Dealer}); t.Dealer == game.Exhaustive && t.Games == int64(rules.LastSeed())+1 {
		t.Notes = append(t.Notes, "Every pairing was played, so a deterministic strategy that only compares symbols has its exact mean.")
	}
}
