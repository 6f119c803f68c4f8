package game

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/memarena/shuffle"
)

// A Dealer is a way to turn a seed into a deal.
type Dealer string

const (
	// LCG is the canonical, biased shuffle of [shuffle.LCG].
	LCG Dealer = "lcg"
	// Uniform is the fair shuffle of [shuffle.Uniform].
	Uniform Dealer = "uniform"
	// Exhaustive deals the pairing that has the seed as its number; see [shuffle.Pairing].
	Exhaustive Dealer = "exhaustive"
	// Adversary fixes each card as it is first flipped, and so forces at least 2*pairs-1 turns.
	Adversary Dealer = "adversary"
)

// Rules are all that decides a game, apart from its seed and its player. Only
// Pairs must be set.
type Rules struct {
	Pairs    int
	Dealer   Dealer // LCG if empty
	Known    int    // cards shown before play; LCG and Uniform only
	Salt     string // keys every random stream; not for LCG
	MaxTurns int64  // if 0, the larger of 10,000 and 100*Pairs*Pairs
}

// Resolve checks the rules and returns them with the defaults filled in.
func (r Rules) Resolve() (Rules, error) {
	r.Dealer = cmp.Or(r.Dealer, LCG)
	r.MaxTurns = cmp.Or(r.MaxTurns, max(10_000, 100*int64(r.Pairs)*int64(r.Pairs)))
	shuffled := r.Dealer == LCG || r.Dealer == Uniform
	switch {
	case r.Pairs < 1 || r.Pairs > shuffle.MaxPairs:
		return Rules{}, fmt.Errorf("pairs must be from 1 to %d, not %d", shuffle.MaxPairs, r.Pairs)
	case !shuffled && r.Dealer != Exhaustive && r.Dealer != Adversary:
		return Rules{}, fmt.Errorf("dealer must be lcg, uniform, exhaustive or adversary, not %q", r.Dealer)
	case r.Dealer == Exhaustive && shuffle.Pairings(r.Pairs) == 0:
		return Rules{}, fmt.Errorf("pairs must be from 1 to 9 with the exhaustive dealer, not %d", r.Pairs)
	case r.Known < 0 || r.Known > r.Pairs:
		return Rules{}, fmt.Errorf("known must be from 0 to the number of pairs, %d, not %d", r.Pairs, r.Known)
	case r.Known > 0 && !shuffled:
		return Rules{}, fmt.Errorf("known must be 0 with the %s dealer, not %d; only lcg and uniform show cards", r.Dealer, r.Known)
	case r.Salt != "" && r.Dealer == LCG:
		return Rules{}, errors.New("salt cannot change the lcg deal; leave it out, or set dealer to uniform")
	case r.MaxTurns < 0:
		return Rules{}, fmt.Errorf("max-turns must be 1 or more, not %d", r.MaxTurns)
	}
	return r, nil
}

// LastSeed returns the highest seed that the dealer has a deal for.
func (r Rules) LastSeed() int {
	if r.Dealer == Exhaustive {
		return shuffle.Pairings(r.Pairs) - 1
	}
	return shuffle.MaxSeed
}
