package arena

import (
	"cmp"
	"maps"
	"slices"

	"example.com/memarena/arena/internal/stats"
	"example.com/memarena/arena/internal/tally"
	"example.com/memarena/strategies/game"
)

// FewestGames is the smallest sample that gets intervals and verdicts.
const FewestGames = stats.FewestGames

// ranked works out a table's figures from its sums.
func (s *tableSums) ranked(plan *Plan, planned TablePlan) Table {
	t := Table{
		Pairs: planned.Pairs, Dealer: plan.Dealer, Known: plan.Known, Memory: planned.Memory,
		Seeds: s.seeds, Games: s.Games,
		Rows: []Row{}, Versus: []Versus{}, Faults: []Fault{}, Dropped: []Drop{}, Notes: []string{},
	}
	if !s.Ended {
		t.Missing = planned.Seeds.without(s.seeds)
	}
	t.rank(&s.Sums, planned.names(), plan)
	if plan.Budget > 0 {
		t.addMatched(plan.Rules(planned))
	}
	t.annotate(plan)
	t.annotateDeals(plan, plan.Rules(planned))
	if plan.Until != "" {
		t.annotateStop(plan, planned, s.Ended)
	}
	return t
}

// rank fills in the rows and the comparisons, and lists the entrants that have none.
func (t *Table) rank(sums *tally.Sums, names []string, plan *Plan) {
	var order []int // the entrants that have a row
	samples := make([]stats.Sample, len(names))
	for e := range names {
		switch fault, drop := sums.Faults[e], sums.Drops[e]; {
		case fault != nil:
			t.Faults = append(t.Faults, Fault{names[e], fault.Seed, fault.Fault})
		case drop != nil:
			mean := stats.Sample{Count: drop.Games, Sum: drop.Turns}.Mean()
			t.Dropped = append(t.Dropped, Drop{names[e], drop.Games, drop.Turns, mean, drop.BeatenBy})
		case t.Games > 0:
			order = append(order, e)
			samples[e] = sums.Turns[e].Sample()
		}
	}
	// The roster is in order of name, which a stable sort keeps among equals.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(samples[a].Sum, samples[b].Sum) })

	rivals := len(order)
	if plan.Until != "" { // Those that are out have had their chances of a false verdict.
		rivals = len(names)
	}
	alone := newYardstick(plan, t.Games, 1)
	together := newYardstick(plan, t.Games, max(1, rivals*(rivals-1)/2))
	ofSelves := newYardstick(plan, t.Games, max(1, changedSelves(sums, names, plan)))
	for _, e := range order {
		t.Rows = append(t.Rows, newRow(names[e], sums.Turns[e], samples[e], alone))
	}
	for high, a := range order {
		for low := high + 1; low < len(order); low++ {
			b, y := order[low], together
			if plan.areSelves(names[a], names[b]) {
				y = ofSelves
			}
			versus := newVersus(t.Rows[high], t.Rows[low], sums.Duel(a, b), t.Games, y)
			t.Versus = append(t.Versus, versus)
			if versus.Verdict == Better || t.Games < FewestGames && t.Rows[high].TotalTurns < t.Rows[low].TotalTurns {
				t.Rows[low].Rank++
			}
		}
	}
}

func (t *Table) addMatched(rules game.Rules) {
	dealt := t.Games * int64(t.Pairs)
	for i, row := range t.Rows {
		matched := dealt
		for score, games := range row.Histogram {
			matched -= games * rules.PairsLeft(score)
		}
		t.Rows[i].Matched = new(float64(matched) / float64(dealt))
	}
}

// A yardstick gives the intervals of one table.
type yardstick struct {
	anytime  bool // they must hold at every look of Plan.Until
	alpha    float64
	critical float64
}

// newYardstick shares the plan's risk among so many intervals.
func newYardstick(plan *Plan, games int64, intervals int) yardstick {
	y := yardstick{anytime: plan.Until != "", alpha: (1 - plan.Confidence) / float64(intervals)}
	if games >= FewestGames && !y.anytime {
		y.critical = stats.Critical(y.alpha, games-1)
	}
	return y
}

// interval needs the distance from the lowest score involved to the highest.
func (y yardstick) interval(sample stats.Sample, span int64) (low, high *float64) {
	var margin float64
	switch {
	case sample.Count < FewestGames:
		return nil, nil
	case y.anytime && span > 0:
		margin = sample.AnytimeMargin(y.alpha, span)
	case sample.Varies():
		margin = sample.Margin(y.critical)
	default:
		return nil, nil
	}
	mean := sample.Mean()
	return new(mean - margin), new(mean + margin)
}

func newRow(name string, s tally.Turns, turns stats.Sample, y yardstick) Row {
	row := Row{
		Rank: 1, Strategy: name, TotalTurns: turns.Sum, Mean: turns.Mean(), Histogram: maps.Clone(s.Histogram),
		Min: s.Min.Turns, MinSeed: s.Min.Seed, Max: s.Max.Turns, MaxSeed: s.Max.Seed,
	}
	if turns.Count > 1 {
		row.SD = new(turns.SD())
	}
	row.CILow, row.CIHigh = y.interval(turns, row.Max-row.Min)
	return row
}

func newVersus(a, b Row, d tally.Duel, games int64, y yardstick) Versus {
	diffs := stats.Sample{Count: games, Sum: a.TotalTurns - b.TotalTurns, Squares: d.Squares}
	v := Versus{
		A: a.Strategy, B: b.Strategy, MeanDiff: diffs.Mean(), Verdict: Undecided, SquaredDiffs: d.Squares.String(),
		Wins: d.Wins, Draws: games - d.Wins - d.Losses, Losses: d.Losses,
		AWorst: lossOf(d.WidestLoss), BWorst: lossOf(d.WidestWin),
	}
	if v.Draws == games {
		v.Verdict = Identical
		return v
	}
	v.CILow, v.CIHigh = y.interval(diffs, max(a.Max, b.Max)-min(a.Min, b.Min))
	if games >= FewestGames && (v.CIHigh == nil || *v.CIHigh < 0) { // nil: A won every game by the same margin
		v.Verdict = Better
	}
	return v
}

func lossOf(x tally.Game) *Loss {
	if x.Turns == 0 {
		return nil
	}
	return &Loss{Seed: x.Seed, Turns: x.Turns}
}
