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
	// Denier says that cards differ whenever it can. It needs a bound on memory,
	// and forces at least pairs*(pairs-1)/(2*memory+1) turns.
	Denier Dealer = "denier"
	// Custom deals the [Decks] of the rules, one after another.
	Custom Dealer = "custom"
)

// Facts are all that code outside the referee needs to know of a dealer.
type Facts struct {
	Shuffled     bool // its deals stand for the game at large, so the best mean on fair shuffles bears on them
	Fair         bool // every pairing is as likely as any other
	EveryPairing bool // its seeds, up to [Rules.LastSeed], deal each pairing once
	Adaptive     bool // it fixes no deal, but answers each player's flips, so two players have none in common
	Revises      bool // the symbol of a card that has shown may change until the game is over
	TakesSalt    bool
	Public       bool // anyone can work out where a seed's pairs lie, whatever the salt

	Games int64 // how many to play by default; 0 if the dealer has no say
	Floor int64 // the turns that it forces on every player; 0 if it forces none

	// These are whole sentences, or empty.
	Scope   string // what the figures describe, if not the game at large; it belongs in the result
	Note    string // how to read a table, after the Floor if there is one
	Caption string // how to read a plot
}

// Facts returns those of the rules' Dealer. Only Games, Floor and the sentences
// depend on the other rules. An unknown dealer has none.
func (r Rules) Facts() Facts {
	d, found := findDealer(r.Dealer)
	if !found {
		return Facts{}
	}
	return d.facts(r)
}

// A dealer is the one declaration of a Dealer.
type dealer struct {
	name     Dealer
	facts    func(Rules) Facts
	deal     func(*Referee) // fills its deck, for its seed
	newHook  func() hook    // nil unless it is adaptive
	maxPairs int

	showsCards, needsDecks, needsMemory bool
}

// A hook is how an adaptive dealer decides cards during a game.
type hook interface {
	// start sets the referee's deck for a new game.
	start(r *Referee)
	// decide may change the deck and the cells just before a legal flip. It is
	// called for every card that is undealt, and for all under a bound on memory.
	decide(r *Referee, location int)
}

var dealers = [...]dealer{
	{name: LCG, facts: lcgFacts, deal: dealLCG, maxPairs: shuffle.MaxPairs, showsCards: true},
	{name: Uniform, facts: uniformFacts, deal: dealUniform, maxPairs: shuffle.MaxPairs, showsCards: true},
	{name: Exhaustive, facts: exhaustiveFacts, deal: dealPairing, maxPairs: 9},
	{name: Adversary, facts: adversaryFacts, deal: dealByHook, newHook: newAdversary, maxPairs: shuffle.MaxPairs},
	{
		name: Denier, facts: denierFacts, deal: dealByHook, newHook: newDenier, maxPairs: maxDeniedPairs,
		needsMemory: true,
	},
	{name: Custom, facts: customFacts, deal: dealCustom, maxPairs: shuffle.MaxPairs, showsCards: true, needsDecks: true},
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

func lcgFacts(Rules) Facts {
	return Facts{
		Shuffled: true, Public: true,
		Note:    "These games use TopCoder's shuffle, which is biased; compare with --dealer uniform, which is fair.",
		Caption: "TopCoder's shuffle, lcg, is not fair.",
	}
}

func dealLCG(r *Referee) { shuffle.LCG(r.deck, r.seed) }

func uniformFacts(Rules) Facts { return Facts{Shuffled: true, Fair: true, TakesSalt: true} }

func dealUniform(r *Referee) { shuffle.Uniform(r.deck, r.seed, r.rules.Salt) }

func exhaustiveFacts(r Rules) Facts {
	return Facts{
		Shuffled: true, Fair: true, EveryPairing: true, TakesSalt: true, Public: true,
		Games: int64(shuffle.Pairings(r.Pairs)),
	}
}

func dealPairing(r *Referee) {
	shuffle.Pairing(r.deck, r.seed)
	r.disguiseSymbols()
}

func dealByHook(r *Referee) {
	r.permuteSymbols()
	r.hook.start(r)
}

func customFacts(r Rules) Facts {
	f := Facts{TakesSalt: true, Scope: "These figures describe only the decks that were given, not the game at large."}
	if r.Decks != nil {
		f.Games = int64(r.Decks.Count)
	}
	return f
}

func dealCustom(r *Referee) {
	decks := r.rules.Decks
	number := r.seed % decks.Count
	copy(r.deck, decks.cards[number*len(r.deck):])
	if !decks.numbered[number] {
		r.disguiseSymbols()
	}
}
