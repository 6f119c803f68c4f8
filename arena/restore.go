package arena

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/memarena/arena/internal/stats"
	"example.com/memarena/arena/internal/tally"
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
	switch {
	case len(r.Tables) != len(plan.Tables) || r.Scores != nil && len(r.Scores.tables) != len(plan.Tables):
		err = fmt.Errorf("it has %d tables, and its plan or its scores another number", len(r.Tables))
	case plan.DrawnSalt != "" && plan.saltHash() != r.SaltHash:
		err = errors.New("its drawn salt contradicts salt_hash")
	case r.Confidence != plan.Confidence:
		err = errors.New("confidence contradicts its plan")
	}
	if err != nil {
		return nil, inconsistent(err)
	}

	l := newLedger(plan, r.SaltHash)
	for i, table := range r.Tables {
		err := l.tables[i].restore(table, plan, plan.Tables[i])
		if err == nil && r.Scores != nil {
			err = l.tables[i].restoreScores(r.Scores.tables[i], plan.Tables[i], plan.worstScore(plan.Tables[i]))
		}
		if err != nil {
			return nil, inconsistent(fmt.Errorf("at %s, %w", plan.Tables[i], err))
		}
	}
	partial := slices.ContainsFunc(r.Tables, func(t Table) bool { return t.Missing.Count() > 0 })
	if r.Complete == partial {
		return nil, inconsistent(errors.New("complete contradicts missing_seeds"))
	}
	return l, nil
}

func (s *tableSums) restore(table Table, plan Plan, planned TablePlan) error {
	s.Games, s.seeds = table.Games, table.Seeds
	unplayed := planned.Seeds.without(table.Seeds)
	// A table that ended on its last seed is not marked: given more seeds, it looks again.
	stoppedShort := unplayed.Count() > 0 && table.Missing.Count() == 0
	s.Ended = stoppedShort && plan.Until != "" && isLook(table.Games)
	switch {
	case table.Games != table.Seeds.Count() || table.Seeds.without(planned.Seeds).Count() > 0:
		return errors.New("games and seeds do not agree with each other and the plan")
	case table.Pairs != planned.Pairs || table.Memory != planned.Memory:
		return errors.New("pairs or memory contradicts the plan")
	case table.Dealer != plan.Dealer || table.Known != plan.Known:
		return errors.New("dealer or known contradicts the plan")
	case !s.Ended && !table.Missing.equal(unplayed):
		return errors.New("missing_seeds contradicts the plan")
	case s.Games == 0 && len(table.entrants()) == 0:
		return nil
	case !slices.Equal(table.entrants(), planned.names()):
		return errors.New("the rows and faults are not those of the roster")
	}

	for _, fault := range table.Faults {
		if !table.Seeds.contains(fault.Seed) || fault.Kind == "" {
			return fmt.Errorf("the fault of %q has no kind, or a seed that was not played", fault.Strategy)
		}
		s.Faults[planned.index(fault.Strategy)] = &tally.Fault{Seed: fault.Seed, Fault: fault.Fault}
	}
	for _, d := range table.Dropped {
		couldDrop := plan.Until == UntilBest && d.Games <= table.Games && isLook(d.Games)
		if !couldDrop || d.TotalTurns/d.Games < int64(table.Pairs) {
			return fmt.Errorf("%q cannot have been dropped after %d games and %d turns", d.Strategy, d.Games, d.TotalTurns)
		}
		s.Drops[planned.index(d.Strategy)] = &tally.Drop{Games: d.Games, Turns: d.TotalTurns, BeatenBy: d.BeatenBy}
	}
	for _, row := range table.Rows {
		if err := table.checkRow(row, plan.worstScore(planned)); err != nil {
			return fmt.Errorf("the row of %q %w", row.Strategy, err)
		}
		s.Turns[planned.index(row.Strategy)] = tally.Turns{
			Histogram: maps.Clone(row.Histogram),
			Min:       tally.Game{Turns: row.Min, Seed: row.MinSeed},
			Max:       tally.Game{Turns: row.Max, Seed: row.MaxSeed},
		}
	}
	return s.restoreDuels(table, planned)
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

func (t Table) checkRow(row Row, worst int64) error {
	games, total, least, most := int64(0), int64(0), int64(math.MaxInt64), int64(0)
	for turns, count := range row.Histogram {
		possible := turns >= int64(t.Pairs) && turns <= worst && count >= 1 && count <= t.Games
		if !possible || count > (math.MaxInt64-total)/turns {
			return fmt.Errorf("cannot have %d games of %d turns", count, turns)
		}
		games += count
		total += count * turns
		least, most = min(least, turns), max(most, turns)
	}
	if games != t.Games || total != row.TotalTurns || least != row.Min || most != row.Max {
		return errors.New("does not agree with its histogram")
	}
	if !t.Seeds.contains(row.MinSeed) || !t.Seeds.contains(row.MaxSeed) {
		return errors.New("names a seed that was not played")
	}
	return nil
}

func (s *tableSums) restoreDuels(table Table, planned TablePlan) error {
	if rows := len(table.Rows); len(table.Versus) != rows*(rows-1)/2 {
		return fmt.Errorf("%d rows have %d comparisons", rows, len(table.Versus))
	}
	rest := table.Versus
	for high, a := range table.Rows {
		for _, b := range table.Rows[high+1:] {
			duel, addsUp := table.duelOf(rest[0], a, b)
			if !addsUp {
				return fmt.Errorf("the comparison of %q and %q does not add up", a.Strategy, b.Strategy)
			}
			s.AddDuel(planned.index(a.Strategy), planned.index(b.Strategy), duel)
			rest = rest[1:]
		}
	}
	return nil
}

// duelOf returns the sums of a comparison, and whether two rows could have them.
func (t Table) duelOf(v Versus, a, b Row) (duel tally.Duel, addsUp bool) {
	squares, err := stats.ParseUint128(v.SquaredDiffs)
	counted := min(v.Wins, v.Draws, v.Losses) >= 0 && v.Wins+v.Draws+v.Losses == t.Games
	if err != nil || !counted || v.A != a.Strategy || v.B != b.Strategy {
		return duel, false
	}
	differences := stats.Sample{Count: v.Wins + v.Losses, Sum: a.TotalTurns - b.TotalTurns, Squares: squares}
	if !differences.Possible(max(a.Max-b.Min, b.Max-a.Min)) {
		return duel, false
	}
	duel = tally.Duel{Wins: v.Wins, Losses: v.Losses, Squares: squares}
	duel.WidestWin, duel.WidestLoss = v.BWorst.game(), v.AWorst.game()
	wasPlayed := func(loss *Loss) bool { return loss == nil || t.Seeds.contains(loss.Seed) }
	return duel, wasPlayed(v.AWorst) && wasPlayed(v.BWorst)
}

func (l *Loss) game() tally.Game {
	if l == nil {
		return tally.Game{}
	}
	return tally.Game{Turns: l.Turns, Seed: l.Seed}
}
