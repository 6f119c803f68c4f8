package game

import "example.com/memarena/shuffle"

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
	// Custom deals the [Decks] of the rules, one after another.
	Custom Dealer = "custom"
)

// A dealer is the one declaration of a Dealer.
type dealer struct {
	name     Dealer
	deal     func(*Referee) // fills its deck, for its seed
	maxPairs int
	deals    func(pairs int) int // how many it has; nil if one for every seed

	showsCards, takesSalt, needsDecks bool
}

var dealers = [...]dealer{
	{name: LCG, deal: dealLCG, maxPairs: shuffle.MaxPairs, showsCards: true},
	{name: Uniform, deal: dealUniform, maxPairs: shuffle.MaxPairs, showsCards: true, takesSalt: true},
	{name: Exhaustive, deal: dealPairing, maxPairs: 9, deals: shuffle.Pairings, takesSalt: true},
	{name: Adversary, deal: dealNothingYet, maxPairs: shuffle.MaxPairs, takesSalt: true},
	{name: Custom, deal: dealCustom, maxPairs: shuffle.MaxPairs, showsCards: true, takesSalt: true, needsDecks: true},
}

// Dealers lists the dealers that need only a seed, which is all but [Custom].
func Dealers() []Dealer {
	var names []Dealer
	for _, d := range dealers {
		if !d.needsDecks {
			names = append(names, d.name)
		}
	}
	return names
}

func findDealer(name Dealer) (dealer, bool) {
	for _, d := range dealers {
		if d.name == name {
			return d, true
		}
	}
	return dealer{}, false
}

func dealLCG(r *Referee) { shuffle.LCG(r.deck, r.seed) }

func dealUniform(r *Referee) { shuffle.Uniform(r.deck, r.seed, r.rules.Salt) }

func dealPairing(r *Referee) {
	shuffle.Pairing(r.deck, r.seed)
	r.disguiseSymbols()
}

func dealNothingYet(r *Referee) {
	r.permuteSymbols()
	r.adversary.reset(r.deck)
}

func dealCustom(r *Referee) {
	decks := r.rules.Decks
	number := r.seed % decks.Count
	copy(r.deck, decks.cards[number*len(r.deck):])
	if !decks.numbered[number] {
		r.disguiseSymbols()
	}
}
