package stats

import (
	"math"
	"math/big"
)

// Ratios are the sums for the difference of two ratios of totals, a/b - c/d,
// where the four are counted on the same games.
type Ratios struct {
	count    int64
	totals   [4]int64
	products [4][4]Uint128
}

// Add takes one game's counts, of which none is negative.
func (r *Ratios) Add(a, b, c, d int64) {
	counts := [4]int64{a, b, c, d}
	r.count++
	for i, x := range counts {
		r.totals[i] += x
		for j, y := range counts {
			r.products[i][j] = r.products[i][j].Plus(Product(uint64(x), uint64(y)))
		}
	}
}

// Mean is the difference. It needs totals of b and d above 0.
func (r *Ratios) Mean() float64 {
	return float64(r.totals[0])/float64(r.totals[1]) - float64(r.totals[2])/float64(r.totals[3])
}

// Margin is so many standard errors of the difference, by the delta method. It needs 2 games or more.
func (r *Ratios) Margin(critical float64) float64 {
	a, b, c, d := r.totals[0], r.totals[1], r.totals[2], r.totals[3]
	times := func(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) }
	slopes := [4]*big.Rat{ // of the difference, in each total
		big.NewRat(1, b), times(big.NewRat(-a, b), big.NewRat(1, b)),
		big.NewRat(-1, d), times(big.NewRat(c, d), big.NewRat(1, d)),
	}
	squares := new(big.Rat)
	for i, row := range r.products {
		for j, product := range row {
			squares.Add(squares, times(times(slopes[i], slopes[j]), new(big.Rat).SetInt(product.big())))
		}
	}
	variance, _ := times(squares, big.NewRat(r.count, r.count-1)).Float64()
	return critical * math.Sqrt(variance)
}
