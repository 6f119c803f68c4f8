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

// table ranks the games of a page.
func (p *page) table(plan *Plan, planned TablePlan) Table {
	t := Table{
		Pairs: planned.Pairs, Dealer: plan.Dealer, Known: plan.Known, Memory: planned.Memory, Seeds: p.seeds, Games: p.games,
		Rows: []Row{}, Versus: []Versus{}, Faults: []Fault{}, Dropped: []Drop{}, Notes: []string{},
	}
	if !p.ended {
		t.Missing = planned.Seeds.without(p.seeds)
	}
	t.rank(&p.tally, planned.names(), plan)
	t.annotate(plan.Baseline)
	t.annotateDeals(plan)
	if plan.Until != "" {
		t.annotateStop(plan.Until, p.ended)
	}
	return t
}

// rank fills in the rows and the comparisons, and lists the entrants that have none.
func (t *Table) rank(sums *tally, names []string, plan *Plan) {
	var order []int // the entrants that have a row
	samples := make([]stats.Sample, len(names))
	for e := range names {
		switch {
		case sums.faults[e] != nil:
			t.Faults = append(t.Faults, *sums.faults[e])
		case sums.drops[e] != nil:
			t.Dropped = append(t.Dropped, *sums.drops[e])
		case t.Games > 0:
			order = append(order, e)
			samples[e] = sums.scores[e].sample()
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
		t.Rows = append(t.Rows, newRow(names[e], &sums.scores[e], samples[e], alone))
	}
	for high, a := range order {
		for low := high + 1; low < len(order); low++ {
			b, y := order[low], together
			if plan.SavedSelves[names[a]] == names[b] || plan.SavedSelves[names[b]] == names[a] {
				y = ofSelves
			}
			versus := newVersus(t.Rows[high], t.Rows[low], sums.between(a, b), t.Games, y)
			t.Versus = append(t.Versus, versus)
			if versus.Verdict == Better || t.Games < fewestGames && t.Rows[high].TotalTurns < t.Rows[low].TotalTurns {
				t.Rows[low].Rank++
			}
		}
	}
}

// changedSelves counts the entrants that a game has told from their saved selves.
// Only these pairs share a risk, so that a crowd does not blunt the question
// whether one got worse.
func changedSelves(sums *tally, names []string, plan *Plan) (changed int) {
	for today, saved := range plan.SavedSelves {
		a, b := slices.Index(names, today), slices.Index(names, saved)
		if a < 0 || b < 0 {
			continue
		}
		couldGiveVerdict := sums.in(a) && sums.in(b) || plan.Until != ""
		if couldGiveVerdict && !sums.alike(a, b) {
			changed++
		}
	}
	return changed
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
	if games >= fewestGames && !y.anytime {
		y.critical = stats.Critical(y.alpha, games-1)
	}
	return y
}

// interval needs the distance from the lowest score involved to the highest.
func (y yardstick) interval(sample stats.Sample, span int64) (low, high *float64) {
	var margin float64
	switch {
	case sample.Count < fewestGames:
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

func newRow(name string, s *score, turns stats.Sample, y yardstick) Row {
	row := Row{
		Rank: 1, Strategy: name, TotalTurns: turns.Sum, Mean: turns.Mean(), Histogram: maps.Clone(s.histogram),
		Min: s.min.turns, MinSeed: s.min.seed, Max: s.max.turns, MaxSeed: s.max.seed,
	}
	if turns.Count > 1 {
		row.SD = new(turns.SD())
	}
	row.CILow, row.CIHigh = y.interval(turns, row.Max-row.Min)
	return row
}

func newVersus(a, b Row, d duel, games int64, y yardstick) Versus {
	diffs := stats.Sample{Count: games, Sum: a.TotalTurns - b.TotalTurns, Squares: d.squares}
	v := Versus{
		A: a.Strategy, B: b.Strategy, MeanDiff: diffs.Mean(), Verdict: Undecided, SquaredDiffs: d.squares.String(),
		Wins: d.wins, Draws: games - d.wins - d.losses, Losses: d.losses,
		AWorst: d.widestLoss.loss(), BWorst: d.widestWin.loss(),
	}
	if v.Draws == games {
		v.Verdict = Identical
		return v
	}
	v.CILow, v.CIHigh = y.interval(diffs, max(a.Max, b.Max)-min(a.Min, b.Min))
	if games >= fewestGames && (v.CIHigh == nil || *v.CIHigh < 0) { // nil: A won every game by the same margin
		v.Verdict = Better
	}
	return v
}

func (x extreme) loss() *Loss {
	if x.turns == 0 {
		return nil
	}
	return &Loss{Seed: x.seed, Turns: x.turns}
}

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
