package theory

import "math"

// asymptote returns what the best mean approaches on big boards.
//
// With no known cards it is Velleman and Warrington's, and off by O(1/pairs).
// With some it is only the leading term, and off by less than a turn: each pair
// costs one turn if a card of it is known and two if not, less one for every
// turn that shows two new symbols, which the integral below counts.
func asymptote(pairs, known int) float64 {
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

// perfectMean returns the mean of the turns, far sooner than moments does. It
// follows the game from its start, where few counts of singles are likely at once.
func perfectMean(pairs, known int) float64 {
	const negligible = 1e-18
	// row[k+1] is the chance of getting to k singles, and is 0 unless k is from low to high.
	row, fewer := make([]float64, pairs+2), make([]float64, pairs+2)
	row[known+1] = 1
	low, high, misses := known, known, 0.0
	for n := pairs; n > 0; n-- {
		for ; row[low+1] < negligible; low++ {
			row[low+1] = 0
		}
		for ; row[high+1] < negligible; high-- {
			row[high+1] = 0
		}
		missed := 0.0
		for k := low; k <= high; k++ {
			here, p := row[k+1], chancesAt(n, k)
			row[k+1] = 0
			fewer[k] += here * p.mate
			fewer[k+1] += here * (p.lucky + p.late)
			missed += here * (p.late + p.bothNew)
			if here*p.bothNew >= negligible {
				row[k+3] += here * p.bothNew
				high = max(high, k+2)
			}
		}
		row, fewer = fewer, row
		low, misses = max(low-1, 0), misses+missed
	}
	return float64(pairs) + misses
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
			variance := p.mate*spread(mate, 0) + p.lucky*spread(same, 0) +
				p.late*spread(same, 1) + p.bothNew*spread(more, 0)
			row[k+1] = moment{1 + rest, variance}
		}
	}
	return row[known+1].mean, row[known+1].variance
}
