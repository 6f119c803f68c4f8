// Package theory works out what best play achieves on fair shuffles. [Of] gives
// every figure for one board, and [BestMean] only the mean, quickly.
//
// With perfect memory, best play is Alex's rule. Between turns, all that matters
// to it is how many pairs are left and how many of those it knows one card of, so
// every exact figure comes from a recurrence over those two numbers. With bounded
// memory no such rule is known: small boards have been solved by search, and
// [Floor] bounds the mean on the others.
package theory

import (
	"math"

	"example.com/memarena/strategies/game"
)

// TurnsPerPair is what best play with perfect memory approaches on big boards.
const TurnsPerPair = 3 - 2*math.Ln2

// maxDistribution is the largest board for which [Of] gives the distribution.
const maxDistribution = 1_000

// maxMoments is the largest for which it gives the exact mean and deviation, within about a second.
const maxMoments = 10_000

// Figures describe best play on one board. What is not known is nil, and so is
// a figure for perfect memory that does not hold under the bound.
type Figures struct {
	Pairs        int          `json:"pairs"`
	Known        int          `json:"known"`
	Memory       int          `json:"memory,omitempty"`
	Mean         *float64     `json:"mean"` // the asymptote, unless Exact
	SD           *float64     `json:"sd"`
	Exact        bool         `json:"exact"`
	Asymptote    *float64     `json:"asymptote"`
	LowerBound   float64      `json:"lower_bound"` // on the mean of any strategy; under Memory, the Floor
	UpperBound   *float64     `json:"upper_bound"` // on the mean of the best
	WorstCase    *int         `json:"worst_case"`
	Distribution distribution `json:"distribution"` // from turns to chance

	// Under Memory, some deck takes this many turns from any player whose random numbers are fixed.
	WorstDealFloor int64 `json:"worst_deal_floor,omitempty"`
}

// Of returns the figures for the rules' Pairs, Known and Memory, which must be
// ones that [game.Rules.Resolve] accepts. Where memory is short, the mean is known
// only on boards of up to 5 pairs with no known cards.
func Of(rules game.Rules) Figures {
	if rules.Memory == 0 {
		return withPerfectMemory(rules.Pairs, rules.Known)
	}
	f := Figures{Pairs: rules.Pairs, Known: rules.Known}
	if memorySuffices(rules) {
		f = withPerfectMemory(rules.Pairs, rules.Known)
	} else if mean, _, known := BestMean(rules); known {
		f.Mean, f.Exact = &mean, true
	}
	f.Memory = rules.Memory
	f.LowerBound, _ = Floor(rules)
	if f.Exact { // Where the two are equal, rounding must not put the bound above the mean.
		f.LowerBound = min(f.LowerBound, *f.Mean)
	}
	if rules.Known == 0 {
		f.WorstDealFloor = worstDealFloor(rules.Pairs, rules.Memory)
	}
	return f
}

// memorySuffices reports whether Alex's rule can be played turn for turn. With
// a card of every pair seen, one symbol can go: its mate is the card that
// matches none of the others.
func memorySuffices(rules game.Rules) bool {
	return rules.Memory == 0 || rules.Memory >= rules.Pairs-1
}

func withPerfectMemory(pairs, known int) Figures {
	n, k := float64(pairs), float64(known)
	f := Figures{
		Pairs: pairs, Known: known, Mean: new(asymptote(pairs, known)), Asymptote: new(asymptote(pairs, known)),
		LowerBound: 1.5*n - k/2 - 1, UpperBound: new(1.75 * n), WorstCase: new(2*pairs - max(known, 1)),
	}
	if known > 0 {
		f.UpperBound = new(2*n - k)
	}
	if pairs <= maxMoments {
		mean, variance := moments(pairs, known)
		f.Mean, f.SD, f.Exact = &mean, new(math.Sqrt(variance)), true
	}
	f.Distribution = Distribute(pairs, known, 1e-280)
	return f
}

// BestMean returns the best mean on fair shuffles under the rules' Pairs, Known
// and Memory, and how many of its decimals are right, if it is known. It is
// quick, since a report may have many big boards.
func BestMean(table game.Rules) (mean float64, decimals int, ok bool) {
	switch {
	case !memorySuffices(table):
		mean, ok = optima[board{table.Pairs, table.Memory}]
		return mean, 9, ok && table.Known == 0
	case table.Pairs <= maxDistribution || table.Known > 0 && table.Pairs <= maxMoments:
		return perfectMean(table.Pairs, table.Known), 9, true
	case table.Known == 0:
		return asymptote(table.Pairs, 0), 3, true
	}
	return asymptote(table.Pairs, table.Known), 0, true
}

type board struct{ pairs, memory int }

// optima are the best means wherever memory is short, as all the pairings' turns over their number.
// The search that finds them takes seconds, so it is in search_test.go, and the tests run it again.
var optima = map[board]float64{
	{3, 1}: 70.0 / 15,
	{4, 1}: 728.0 / 105,
	{4, 2}: 634.0 / 105,
	{5, 1}: 9009.0 / 945,
	{5, 2}: 7622.0 / 945,
	{5, 3}: 7245.0 / 945,
}
