package stats

import (
	"math"
	"testing"
)

// The values come from bisecting the closed form of Student's distribution for
// whole degrees of freedom; the last is the normal quantile.
func TestCritical(t *testing.T) {
	for _, c := range []struct {
		alpha   float64
		freedom int64
		want    float64
	}{
		{0.05, 29, 2.04522964}, {0.5, 100, 0.67695104}, {0.05, 4999, 1.96043865}, {0.05, 5000, 1.96043855}, {0.005, 9999, 2.80765708},
		{1e-6, 29, 6.17005610}, {1e-6, 4999, 4.89774329}, {1e-6, 5000, 4.89774207}, {0.05, 1<<31 - 1, 1.95996399},
	} {
		if got := Critical(c.alpha, c.freedom); math.Abs(got-c.want) > 1e-7 {
			t.Errorf("Critical(%g, %d) = %.8f, want %.8f", c.alpha, c.freedom, got, c.want)
		}
	}
}

func TestASmallSpreadSurvivesAHugeMean(t *testing.T) {
	const centre = 1e15
	var s Sample
	for _, x := range []int64{centre - 1, centre, centre + 1} {
		s = Sample{s.Count + 1, s.Sum + x, s.Squares.Plus(Product(uint64(x), uint64(x)))}
	}
	if s.Mean() != centre || s.SD() != 1 {
		t.Errorf("mean %g, sd %g", s.Mean(), s.SD())
	}
	const squares = "3000000000000000000000000000002"
	if back, err := ParseUint128(squares); s.Squares.String() != squares || back != s.Squares || err != nil {
		t.Errorf("wrote %v, and read %v, %v", s.Squares, back, err)
	}
}

func TestSumsCarry(t *testing.T) {
	const half = 1 << 63
	if got := Product(half, 1).Plus(Product(half, 3)).String(); got != "36893488147419103232" { // 2^65
		t.Errorf("got %s", got)
	}
}

// Every way to match two small samples is a possible record, and most others are refused.
func TestAnytimeMargin(t *testing.T) {
	s := Sample{Count: 100, Sum: 100, Squares: Product(800, 1)}
	if got := s.AnytimeMargin(0.05, 7); math.Abs(got-1.025033) > 1e-6 {
		t.Errorf("got %g", got)
	}
}
