// Package stats turns exact integer sums into means and intervals.
package stats

import (
	"math"
	"math/big"

	"gonum.org/v1/gonum/mathext"
)

// FewestGames is the smallest sample that gets intervals and verdicts.
const FewestGames = 30

// A Sample is the count, the sum and the sum of squares of some integers.
type Sample struct {
	Count, Sum int64
	Squares    Uint128
}

// Add takes one more integer.
func (s *Sample) Add(n int64) {
	size := uint64(max(n, -n))
	s.Count, s.Sum, s.Squares = s.Count+1, s.Sum+n, s.Squares.Plus(Product(size, size))
}

// Mean needs a count of 1 or more.
func (s Sample) Mean() float64 {
	mean, _ := big.NewRat(s.Sum, s.Count).Float64()
	return mean
}

// spread is count*(count-1) times the variance. Taking it exactly keeps a small
// variance from drowning in a large mean.
func (s Sample) spread() *big.Int {
	spread, sum := s.Squares.big(), big.NewInt(s.Sum)
	spread.Mul(spread, big.NewInt(s.Count))
	return spread.Sub(spread, sum.Mul(sum, sum))
}

// Possible is false if no integers up to a size could have these sums.
func (s Sample) Possible(size int64) bool {
	most := new(big.Int).Mul(Product(uint64(size), uint64(size)).big(), big.NewInt(s.Count))
	return s.spread().Sign() >= 0 && s.Squares.big().Cmp(most) <= 0
}

// Varies reports whether any two of the integers differ.
func (s Sample) Varies() bool { return s.spread().Sign() > 0 }

// SD is the sample standard deviation. It needs a count of 2 or more.
func (s Sample) SD() float64 {
	variance, _ := new(big.Rat).SetFrac(s.spread(), big.NewInt(s.Count*(s.Count-1))).Float64()
	return math.Sqrt(variance)
}

// Margin is so many standard errors of the mean.
func (s Sample) Margin(critical float64) float64 {
	return critical * s.SD() / math.Sqrt(float64(s.Count))
}

// AnytimeMargin is the half-width of a normal-mixture confidence sequence: the
// chance that the true mean is ever outside it, at any count, is about alpha.
//
// The integers are taken to lie within span of each other, or 10 if that is more.
// The mixture's weight is that of one more integer, three spans out, so that a
// rare, large value which has not yet come up is not taken for one that never does.
func (s Sample) AnytimeMargin(alpha float64, span int64) float64 {
	squares, _ := new(big.Rat).SetFrac(s.spread(), big.NewInt(s.Count)).Float64()
	reach := 3 * float64(max(span, 10))
	weight := float64(reach * reach) // The conversion keeps any CPU from fusing it with the sum.
	surprise := rounded(math.Log((squares + weight) / weight / (alpha * alpha)))
	return math.Sqrt((squares+weight)*surprise) / float64(s.Count)
}

// rounded keeps the last bits of one platform's exp and log out of the output.
func rounded(x float64) float64 { return math.Round(x*1e8) / 1e8 }

// Critical returns the value that Student's t exceeds, in either direction,
// with the chance alpha. It is rounded to eight decimals.
func Critical(alpha float64, freedom int64) float64 {
	v := float64(freedom)
	var t float64
	if freedom < 5000 {
		x := mathext.InvRegIncBeta(v/2, 0.5, alpha)
		t = math.Sqrt(v * (1 - x) / x)
	} else {
		// Here 1-x cancels, but the series about the normal quantile has converged.
		z := -mathext.NormalQuantile(alpha / 2)
		zz := z * z
		t = z * (1 + (zz+1)/(4*v) + ((5*zz+16)*zz+3)/(96*v*v) + (((3*zz+19)*zz+17)*zz-15)/(384*v*v*v))
	}
	return rounded(t)
}
