package arena

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/memarena/arena/internal/stats"
)

func inconsistent(err error) error { return fmt.Errorf("it is inconsistent: %w", err) }

// ledger recovers the sums that a result was ranked from, and checks that they
// agree. It ignores the figures that follow from them.
func (r *Result) ledger() (*ledger, error) {
	if err := checkVersion(r.FormatVersion); err != nil {
		return nil, err
	}
	plan, err := r.Plan.Resolve()
	if err != nil {
		return nil, inconsistent(fmt.Errorf("in its plan, %w", err))
	}
	partial := slices.ContainsFunc(r.Tables, func(t Table) bool { return t.Missing.Count() > 0 })
	switch {
	case len(r.Tables) != len(plan.Tables) || r.Scores != nil && len(r.Scores.tables) != len(plan.Tables):
		err = fmt.Errorf("it has %d tables, and its plan or its scores another number", len(r.Tables))
	case plan.DrawnSalt != "" && hashSalt(plan.DrawnSalt) != r.SaltHash:
		err = errors.New("its drawn salt contradicts salt_hash")
	case r.Confidence != plan.Confidence:
		err = errors.New("confidence contradicts its plan")
	}
	if err != nil {
		return nil, inconsistent(err)
	}

	l := newLedger(plan, r.SaltHash)
	for i, table := range r.Tables {
		err := l.pages[i].restore(table, plan, plan.Tables[i])
		if err == nil && r.Scores != nil {
			err = l.pages[i].restoreScores(r.Scores.tables[i], plan.Tables[i])
		}
		if err != nil {
			return nil, inconsistent(fmt.Errorf("at %s, %w", plan.Tables[i], err))
		}
	}
	if r.Complete == partial {
		return nil, inconsistent(errors.New("complete contradicts missing_seeds"))
	}
	return l, nil
}

func (p *page) restore(table Table, plan Plan, planned TablePlan) error {
	p.games, p.seeds = table.Games, table.Seeds
	unplayed := planned.Seeds.without(table.Seeds)
	// A table that ended on its last seed is not marked: given more seeds, it looks again.
	p.ended = plan.Until != "" && isLook(table.Games) && unplayed.Count() > 0 && table.Missing.Count() == 0
	switch {
	case table.Pairs != planned.Pairs || table.Games != table.Seeds.Count() || table.Seeds.without(planned.Seeds).Count() > 0:
		return errors.New("pairs, games and seeds do not agree with each other and the plan")
	case table.Dealer != plan.Dealer || table.Known != plan.Known || table.Memory != planned.Memory:
		return errors.New("dealer, known or memory contradicts the plan")
	case !p.ended && !table.Missing.equal(unplayed):
		return errors.New("missing_seeds contradicts the plan")
	}

	names, listed := planned.names(), table.entrants()
	if p.games == 0 && len(listed) == 0 {
		return nil
	}
	if !slices.Equal(listed, names) {
		return errors.New("the rows and faults are not those of the roster")
	}
	for _, fault := range table.Faults {
		if !table.Seeds.Contains(fault.Seed) || fault.Kind == "" {
			return fmt.Errorf("the fault of %q has no kind, or a seed that was not played", fault.Strategy)
		}
		p.faults[slices.Index(names, fault.Strategy)] = &fault
	}
	for _, drop := range table.Dropped {
		if plan.Until != UntilBest || drop.Games > table.Games || !isLook(drop.Games) || drop.TotalTurns/drop.Games < int64(table.Pairs) {
			return fmt.Errorf("%q cannot have been dropped after %d games and %d turns", drop.Strategy, drop.Games, drop.TotalTurns)
		}
		drop.Mean = stats.Sample{Count: drop.Games, Sum: drop.TotalTurns}.Mean()
		p.drops[slices.Index(names, drop.Strategy)] = &drop
	}
	for _, row := range table.Rows {
		if err := p.scores[slices.Index(names, row.Strategy)].restore(row, table, planned.MaxTurns); err != nil {
			return fmt.Errorf("the row of %q %w", row.Strategy, err)
		}
	}
	return p.restoreDuels(table, names)
}

// entrants returns all the names in a table, sorted.
func (t Table) entrants() []string {
	var names []string
	for _, row := range t.Rows {
		names = append(names, row.Strategy)
	}
	for _, fault := range t.Faults {
		names = append(names, fault.Strategy)
	}
	for _, drop := range t.Dropped {
		names = append(names, drop.Strategy)
	}
	slices.Sort(names)
	return names
}

func (s *score) restore(row Row, table Table, maxTurns int64) error {
	games, total, least, most := int64(0), int64(0), int64(math.MaxInt64), int64(0)
	for turns, count := range row.Histogram {
		if turns < int64(table.Pairs) || turns > maxTurns || count < 1 || count > table.Games || count > (math.MaxInt64-total)/turns {
			return fmt.Errorf("cannot have %d games of %d turns", count, turns)
		}
		games += count
		total += count * turns
		least, most = min(least, turns), max(most, turns)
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

func (p *page) restoreDuels(table Table, names []string) error {
	if rows := len(table.Rows); len(table.Versus) != rows*(rows-1)/2 {
		return fmt.Errorf("%d rows have %d comparisons", rows, len(table.Versus))
	}
	spreads := make([]stats.Spread, len(table.Rows))
	for i, row := range table.Rows {
		spreads[i] = stats.NewSpread(row.Histogram)
	}
	rest := table.Versus
	for high, a := range table.Rows {
		for low := high + 1; low < len(table.Rows); low++ {
			v, b := rest[0], table.Rows[low]
			rest = rest[1:]
			squares, err := stats.ParseUint128(v.SquaredDiffs)
			record := stats.Record{Wins: v.Wins, Draws: v.Draws, Losses: v.Losses, Squares: squares}
			if err != nil || v.A != a.Strategy || v.B != b.Strategy || !record.Possible(spreads[high], spreads[low]) ||
				!table.couldLose(v.AWorst, v.Losses, a, b) || !table.couldLose(v.BWorst, v.Wins, b, a) {
				return fmt.Errorf("the comparison of %q and %q does not add up", a.Strategy, b.Strategy)
			}
			d := duel{v.Wins, v.Losses, squares, v.BWorst.extreme(), v.AWorst.extreme()}
			first, second := slices.Index(names, a.Strategy), slices.Index(names, b.Strategy)
			if first > second {
				d, first, second = d.reversed(), second, first
			}
			*p.duel(first, second) = d
		}
	}
	return nil
}

func (t Table) couldLose(worst *Loss, losses int64, loser, winner Row) bool {
	return worst == nil || losses > 0 && t.Seeds.Contains(worst.Seed) && worst.Turns > 0 && worst.Turns <= loser.Max-winner.Min
}

func (l *Loss) extreme() extreme {
	if l == nil {
		return extreme{}
	}
	return extreme{l.Turns, l.Seed}
}
