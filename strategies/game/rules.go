package game

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"

	"example.com/memarena/shuffle"
)

// Rules are all that decides a game, apart from its seed and its player. Only
// Pairs must be set.
type Rules struct {
	Pairs    int
	Dealer   Dealer // LCG if empty, or Custom if there are Decks
	Known    int    // cards shown before play; only for LCG, Uniform and Custom
	Salt     string // keys every random stream; not for LCG
	Budget   int64  // if not 0, the turns after which a game stops with no fault; see [Referee.Play]
	MaxTurns int64  // if 0, the larger of 10,000 and 100*Pairs*Pairs; it stays 0 under a Budget
	Memory   int    // how many symbols may be held between turns; no bound if 0
	Decks    *Decks // for the Custom dealer
}

// MaxBudget keeps the sum of the scores on all seeds within 63 bits.
const MaxBudget = 1_000_000_000

// Resolve checks the rules and returns them with the defaults filled in.
func (r Rules) Resolve() (Rules, error) {
	if r.Decks != nil {
		r.Dealer = cmp.Or(r.Dealer, Custom)
	}
	r.Dealer = cmp.Or(r.Dealer, LCG)
	if r.Budget == 0 {
		r.MaxTurns = cmp.Or(r.MaxTurns, max(10_000, 100*int64(r.Pairs)*int64(r.Pairs)))
	}
	if err := r.check(); err != nil {
		return Rules{}, err
	}
	return r, nil
}

func (r Rules) check() error {
	d, found := findDealer(r.Dealer)
	switch {
	case r.Pairs < 1 || r.Pairs > shuffle.MaxPairs:
		return fmt.Errorf("pairs must be from 1 to %d, not %d", shuffle.MaxPairs, r.Pairs)
	case !found:
		return fmt.Errorf("dealer must be one of %v, not %.60q", Dealers(), r.Dealer)
	case r.Pairs > d.maxPairs:
		return fmt.Errorf("pairs must be from 1 to %d with the %s dealer, not %d", d.maxPairs, r.Dealer, r.Pairs)
	case r.Known < 0 || r.Known > r.Pairs:
		return fmt.Errorf("known must be from 0 to the number of pairs, %d, not %d", r.Pairs, r.Known)
	case r.Known > 0 && !d.showsCards:
		return fmt.Errorf("known must be 0 with the %s dealer, not %d; it shows no cards before play",
			r.Dealer, r.Known)
	case r.Salt != "" && !d.facts(r).TakesSalt:
		return fmt.Errorf("salt cannot change the %s deal; leave it out, or set dealer to uniform", r.Dealer)
	case r.MaxTurns < 0:
		return fmt.Errorf("max-turns must be 1 or more, not %d", r.MaxTurns)
	case r.Budget < 0 || r.Budget > MaxBudget:
		return fmt.Errorf("budget must be from 1 to %d, not %d", MaxBudget, r.Budget)
	case r.Budget > 0 && r.MaxTurns > 0:
		return errors.New("budget takes the place of max-turns, since it stops a game with no fault; leave one out")
	case r.Memory < 0 || r.Memory > shuffle.MaxPairs:
		return fmt.Errorf("memory must be from 1 to %d, not %d", shuffle.MaxPairs, r.Memory)
	case r.Memory == 0 && d.needsMemory:
		return fmt.Errorf("the %s dealer needs a bound on memory, since it answers in labels; set memory", r.Dealer)
	case r.Decks == nil && d.needsDecks:
		return errors.New("the custom dealer needs decks")
	case r.Decks != nil && !d.needsDecks:
		return fmt.Errorf("decks take the place of a dealer, so dealer cannot be %s; leave one out", r.Dealer)
	case r.Decks != nil && r.Decks.Pairs != r.Pairs:
		return fmt.Errorf("pairs is %d, but the decks have %d; leave pairs out", r.Pairs, r.Decks.Pairs)
	}
	return nil
}

// PairsLeft returns how many pairs were still on the board in a game of some
// score. It is 0 unless the Budget stopped that game.
func (r Rules) PairsLeft(score int64) int64 {
	if r.Budget == 0 {
		return 0
	}
	return max(0, score-r.Budget)
}

// SaltHash tells salts apart without giving them away. It is "" if there is none.
func (r Rules) SaltHash() string {
	if r.Salt == "" {
		return ""
	}
	key := shuffle.Key("salt", 0, r.Salt)
	return hex.EncodeToString(key[:])
}

// LastSeed returns the highest seed that the dealer has a deal for.
func (r Rules) LastSeed() int {
	if r.Facts().EveryPairing {
		return shuffle.Pairings(r.Pairs) - 1
	}
	return shuffle.MaxSeed
}
