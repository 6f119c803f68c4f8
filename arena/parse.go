package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"example.com/memarena/arena/internal/stats"
)

// ParseResult reads a result that this or an earlier release saved as JSON. It
// works out every figure again from the exact sums, and refuses a result that
// is cut short, contradicts itself or is of a newer format.
func ParseResult(data []byte) (*Result, error) {
	var header struct {
		FormatVersion int `json:"format_version"`
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, fmt.Errorf("it is cut short, or is not a JSON result: %w", err)
	}
	if header.FormatVersion < 1 {
		return nil, errors.New("it is not a memarena result: it has no format_version")
	}
	if header.FormatVersion > formatVersion {
		return nil, fmt.Errorf("its format_version is %d, and this release reads up to %d; upgrade memarena", header.FormatVersion, formatVersion)
	}
	var saved Result
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, inconsistent(err)
	}
	ledger, err := saved.ledger()
	if err != nil {
		return nil, err
	}
	result := ledger.result()
	if saved.Complete != result.Complete || saved.Confidence != result.Confidence {
		return nil, inconsistent(errors.New("complete or confidence contradicts its plan"))
	}
	for i, table := range result.Tables {
		if err := checkFigures(saved.Tables[i], table); err != nil {
			return nil, inconsistent(fmt.Errorf("at %d pairs, %w", table.Pairs, err))
		}
	}
	return result, nil
}

func inconsistent(err error) error { return fmt.Errorf("it is inconsistent: %w", err) }

// ledger recovers the sums that a result was ranked from.
func (r *Result) ledger() (*ledger, error) {
	plan, err := r.Plan.Resolve()
	if err != nil {
		return nil, inconsistent(fmt.Errorf("in its plan, %w", err))
	}
	if len(r.Tables) != len(plan.Tables) {
		return nil, inconsistent(fmt.Errorf("it has %d tables, and its plan %d", len(r.Tables), len(plan.Tables)))
	}
	l := newLedger(plan, r.SaltHash)
	for i, table := range r.Tables {
		l.played[i] = table.Seeds
		if err := l.tallies[i].restore(table, plan.Tables[i]); err != nil {
			return nil, inconsistent(fmt.Errorf("at %d pairs, %w", plan.Tables[i].Pairs, err))
		}
	}
	return l, nil
}

func (t *tally) restore(table Table, planned TablePlan) error {
	t.games = table.Games
	if table.Pairs != planned.Pairs || table.Games != table.Seeds.Count() || table.Seeds.without(planned.Seeds).Count() > 0 {
		return errors.New("pairs, games and seeds do not agree with each other and the plan")
	}
	names := planned.names()
	var listed []string
	for _, fault := range table.Faults {
		listed = append(listed, fault.Strategy)
	}
	for _, row := range table.Rows {
		listed = append(listed, row.Strategy)
	}
	if t.games == 0 && len(listed) == 0 {
		return nil
	}
	if slices.Sort(listed); !slices.Equal(listed, names) {
		return errors.New("the rows and faults are not those of the roster")
	}

	for _, fault := range table.Faults {
		if !table.Seeds.Contains(fault.Seed) || fault.Kind == "" {
			return fmt.Errorf("the fault of %q has no kind, or a seed that was not played", fault.Strategy)
		}
		t.faults[slices.Index(names, fault.Strategy)] = &fault
	}
	entrants := make([]int, len(table.Rows))
	for i, row := range table.Rows {
		entrants[i] = slices.Index(names, row.Strategy)
		if err := t.scores[entrants[i]].restore(row, table, planned.MaxTurns); err != nil {
			return fmt.Errorf("the row of %q %w", row.Strategy, err)
		}
	}
	return t.restoreDuels(table, entrants)
}

func (s *score) restore(row Row, table Table, maxTurns int64) error {
	games, total, least, most := int64(0), int64(0), int64(math.MaxInt64), int64(0)
	for turns, count := range row.Histogram {
		if turns < int64(table.Pairs) || turns > maxTurns || count < 1 || count > table.Games || count > (math.MaxInt64-total)/turns {
			return fmt.Errorf("cannot have %d games of %d turns", count, turns)
		}
		games, total, least, most = games+count, total+count*turns, min(least, turns), max(most, turns)
	}
	if games != table.Games || total != row.TotalTurns || least != row.Min || most != row.Max {
		return errors.New("does not agree with its histogram")
	}
	if !table.Seeds.Contains(row.MinSeed) || !table.Seeds.Contains(row.MaxSeed) {
		return errors.New("names a seed that was not played")
	}
	*s = score{maps.Clone(row.Histogram), extreme{row.Min, row.MinSeed}, extreme{row.Max, row.MaxSeed}}
	return nil
}

// restoreDuels needs the number in the roster of each row.
func (t *tally) restoreDuels(table Table, entrants []int) error {
	if rows := len(table.Rows); len(table.Versus) != rows*(rows-1)/2 {
		return fmt.Errorf("%d rows have %d comparisons", rows, len(table.Versus))
	}
	rest := table.Versus
	for high, a := range table.Rows {
		for low := high + 1; low < len(table.Rows); low++ {
			v, b := rest[0], table.Rows[low]
			rest = rest[1:]
			squares, err := stats.ParseUint128(v.SquaredDiffs)
			diffs := stats.Sample{Count: t.games, Sum: a.TotalTurns - b.TotalTurns, Squares: squares}
			counted := min(v.Wins, v.Draws, v.Losses) >= 0 && max(v.Wins, v.Draws, v.Losses) <= t.games && v.Wins+v.Draws+v.Losses == t.games
			if err != nil || v.A != a.Strategy || v.B != b.Strategy || !counted || !diffs.Possible() {
				return fmt.Errorf("the comparison of %q and %q does not add up", a.Strategy, b.Strategy)
			}
			d, first, second := duel{v.Wins, v.Losses, squares}, entrants[high], entrants[low]
			if first > second {
				d.wins, d.losses, first, second = d.losses, d.wins, second, first
			}
			*t.duel(first, second) = d
		}
	}
	return nil
}

// checkFigures holds a saved table to the one ranked again from its sums.
func checkFigures(saved, ranked Table) error {
	if saved.Dealer != ranked.Dealer || saved.Known != ranked.Known ||
		saved.Missing.String() != ranked.Missing.String() || !reflect.DeepEqual(saved.Baseline, ranked.Baseline) {
		return errors.New("dealer, known, missing_seeds or baseline contradicts the plan")
	}
	for i, want := range ranked.Rows {
		has := saved.Rows[i]
		if has.Strategy != want.Strategy || has.Rank != want.Rank || !near(&has.Mean, &want.Mean) ||
			!near(has.SD, want.SD) || !near(has.CILow, want.CILow) || !near(has.CIHigh, want.CIHigh) {
			return fmt.Errorf("the figures of %q do not follow from the sums", has.Strategy)
		}
	}
	for i, want := range ranked.Versus {
		has := saved.Versus[i]
		if has.Verdict != want.Verdict || !near(&has.MeanDiff, &want.MeanDiff) || !near(has.CILow, want.CILow) || !near(has.CIHigh, want.CIHigh) {
			return fmt.Errorf("the figures of %q against %q do not follow from the sums", has.A, has.B)
		}
	}
	return nil
}

// near allows for the rounding of another platform.
func near(a, b *float64) bool {
	if a == nil || b == nil {
		return a == b
	}
	return math.Abs(*a-*b) <= 1e-6*max(1, math.Abs(*b))
}
