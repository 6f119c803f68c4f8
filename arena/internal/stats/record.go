package stats

import (
	"maps"
	"slices"
)

// A Spread is a histogram in rising order.
type Spread []bin

type bin struct{ value, count int64 }

// NewSpread sorts a histogram of positive integers, whose sum is below 2^63.
func NewSpread(histogram map[int64]int64) Spread {
	var spread Spread
	for _, value := range slices.Sorted(maps.Keys(histogram)) {
		spread = append(spread, bin{value, histogram[value]})
	}
	return spread
}

func (s Spread) sums() (count, sum int64) {
	for _, b := range s {
		count += b.count
		sum += b.value * b.count
	}
	return count, sum
}

// A Record is what came of setting two samples against each other, one to one.
// The lower integer wins, and Squares is the sum of the squared differences.
type Record struct {
	Wins, Draws, Losses int64
	Squares             Uint128
}

// Possible is false if no matching of a with b could give the record. It checks
// bounds, so a record may pass that is impossible in a subtler way.
func (r Record) Possible(a, b Spread) bool {
	count, sumA := a.sums()
	_, sumB := b.sums()
	if min(r.Wins, r.Draws, r.Losses) < 0 || max(r.Wins, r.Draws, r.Losses) > count || r.Wins+r.Draws+r.Losses != count {
		return false
	}
	lead, decided := sumB-sumA, r.Wins+r.Losses
	falling := slices.Clone(b)
	slices.Reverse(falling)
	switch {
	case r.Wins > mostWins(a, b) || r.Losses > mostWins(b, a) || r.Draws > mostDraws(a, b):
	case r.Losses == 0 && lead < r.Wins || r.Wins == 0 && -lead < r.Losses:
	case r.Squares.Less(squaresInOrder(a, b)) || squaresInOrder(a, falling).Less(r.Squares):
	case r.Squares.Less(Product(uint64(decided), 1)) || r.Squares.Odd() != (lead%2 != 0):
	case decided == 0 && r.Squares != Uint128{}:
	default:
		return Sample{Count: decided, Sum: lead, Squares: r.Squares}.Possible()
	}
	return false
}

// mostWins gives each of b a lower one of a, while there is one.
func mostWins(a, b Spread) (wins int64) {
	var lower int64
	for _, rival := range b {
		for ; len(a) > 0 && a[0].value < rival.value; a = a[1:] {
			lower += a[0].count
		}
		won := min(lower, rival.count)
		wins += won
		lower -= won
	}
	return wins
}

func mostDraws(a, b Spread) (draws int64) {
	for _, rival := range b {
		for len(a) > 0 && a[0].value < rival.value {
			a = a[1:]
		}
		if len(a) > 0 && a[0].value == rival.value {
			draws += min(a[0].count, rival.count)
		}
	}
	return draws
}

// squaresInOrder matches the samples as they are listed. Both rising gives the
// least sum of squared differences, and one falling the greatest.
func squaresInOrder(a, b Spread) (squares Uint128) {
	var usedA, usedB int64
	for len(a) > 0 && len(b) > 0 {
		count := min(a[0].count-usedA, b[0].count-usedB)
		gap := max(a[0].value-b[0].value, b[0].value-a[0].value)
		squares = squares.Plus(Product(uint64(gap), uint64(gap*count)))
		usedA += count
		usedB += count
		if usedA == a[0].count {
			a, usedA = a[1:], 0
		}
		if usedB == b[0].count {
			b, usedB = b[1:], 0
		}
	}
	return squares
}
