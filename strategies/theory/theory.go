// Package theory works out what best play achieves on fair shuffles.
//
// Best play is Alex's rule. Between turns, all that matters to it is how many
// pairs are left and how many of those it knows one card of, so every exact
// figure comes from a recurrence over those two numbers.
package theory

import (
	"math"

	"example.com/memarena/strategies/game"
)

// The largest boards for which Of is exact, within about a second.
const (
	MaxDistribution = 1_000
	MaxMoments      = 10_000
)

// Figures describe best play on one board. What is not known is nil.
type Figures struct {
	Pairs        int          `json:"pairs"`
	Known        int          `json:"known"`
	Mean         float64      `json:"mean"` // the asymptote, unless Exact
	SD           *float64     `json:"sd"`
	Exact        bool         `json:"exact"`
	Asymptote    float64      `json:"asymptote"`
	LowerBound   float64      `json:"lower_bound"` // on the mean of any strategy
	UpperBound   float64      `json:"upper_bound"` // on the mean of the best
	WorstCase    int          `json:"worst_case"`
	Distribution Distribution `json:"distribution"`
}

// Of returns the figures for a board on which known cards are shown before play.
func Of(pairs, known int) Figures {
	n, k := float64(pairs), float64(known)
	f := Figures{
		Pairs: pairs, Known: known, Asymptote: Asymptote(pairs, known),
		LowerBound: 1.5*n - k/2 - 1, UpperBound: 1.75 * n, WorstCase: 2*pairs - max(known, 1),
	}
	if known > 0 {
		f.UpperBound = 2*n - k
	}
	f.Mean = f.Asymptote
	if pairs <= MaxMoments {
		mean, variance := moments(pairs, known)
		f.Mean, f.SD, f.Exact = mean, new(math.Sqrt(variance)), true
	}
	if pairs <= MaxDistribution {
		f.Distribution = Distribute(pairs, known, 1e-280)
	}
	return f
}

// BestMean returns the best mean on fair shuffles under the rules' Pairs, Known
// and Memory, and how many of its decimals are right, if it is known. It is
// quick, since a report may have many big boards.
func BestMean(table game.Rules) (mean float64, decimals int, ok bool) {
	switch {
	case table.Memory > 0:
		return 0, 0, false
	case table.Pairs <= MaxDistribution || table.Known > 0 && table.Pairs <= MaxMoments:
		mean, _ = moments(table.Pairs, table.Known)
		return mean, 9, true
	case table.Known == 0:
		return Asymptote(table.Pairs, 0), 3, true
	}
	return Asymptote(table.Pairs, table.Known), 0, true
}

// TurnsPerPair is what best play approaches on big boards.
const TurnsPerPair = 3 - 2*math.Ln2

// Asymptote returns what the best mean approaches on big boards.
//
// With no known cards it is Velleman and Warrington's, and off by O(1/pairs).
// With some it is only the leading term, and off by less than a turn: each pair
// costs one turn if a card of it is known and two if not, less one for every
// turn that shows two new symbols, which the integral below counts.
func Asymptote(pairs, known int) float64 {
	n, k := float64(pairs), float64(known)
	switch known {
	case 0:
		return TurnsPerPair*n + 7.0/8 - 2*math.Ln2
	case pairs:
		return n
	}
	// With the share x of the unseen cards left, a card is new with the chance
	// p = c*x. A turn uses 1+p cards, and shows two new symbols with the chance p*p.
	unseen := 2*n - k
	c := 2 * (n - k) / unseen
	return unseen - unseen/c*(c*c/2-c+math.Log1p(c))
}

// chances are the ways in which a turn can go, with pairs left and singles known.
type chances struct {
	mate    float64 // the first card is a single's mate: one pair and one single fewer
	lucky   float64 // a new card and its own mate: one pair fewer
	late    float64 // a new card, then a single's mate: one pair fewer, in two turns
	bothNew float64 // two singles more
}

func chancesAt(pairs, singles int) chances {
	if singles == pairs {
		return chances{mate: 1}
	}
	k, fresh := float64(singles), float64(2*(pairs-singles))
	scale := 1 / ((fresh + k) * (fresh + k - 1))
	each := fresh * scale // a new first card, then one given second card
	return chances{k * (fresh + k - 1) * scale, each, each * k, each * (fresh - 2)}
}

// moments returns the mean and the variance of the turns.
func moments(pairs, known int) (mean, variance float64) {
	type moment struct{ mean, variance float64 }
	// Rows are indexed by singles+1, and padded so that a way with no chance needs no test.
	fewer, row := make([]moment, pairs+4), make([]moment, pairs+4)
	for n := 1; n <= pairs; n++ {
		fewer, row = row, fewer
		for k := n; k >= 0; k-- {
			p := chancesAt(n, k)
			mate, same, more := fewer[k], fewer[k+1], row[k+3]
			rest := p.mate*mate.mean + p.lucky*same.mean + p.late*(same.mean+1) + p.bothNew*more.mean
			// The law of total variance, which unlike raw second moments cancels nothing.
			spread := func(m moment, extra float64) float64 {
				return m.variance + (m.mean+extra-rest)*(m.mean+extra-rest)
			}
			row[k+1] = moment{1 + rest, p.mate*spread(mate, 0) + p.lucky*spread(same, 0) + p.late*spread(same, 1) + p.bothNew*spread(more, 0)}
		}
	}
	return row[known+1].mean, row[known+1].variance
}
