package game

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/memarena/shuffle"
)

// Deal deals the board of a seed. Any number of strategies can then play it.
func (r *Referee) Deal(seed int) error {
	if err := r.checkSeed(seed); err != nil {
		return err
	}
	if r.rules.Decks != nil && !r.rules.Decks.dealable() {
		return errors.New("the decks have no cards, as in a saved result; make them with NewDecks")
	}
	r.clearDeal(seed)
	r.deal(r)
	r.showKnown()
	return nil
}

func (r *Referee) checkSeed(seed int) error {
	switch {
	case r.deal == nil:
		return errors.New("this referee has no rules; make one with NewReferee")
	case seed < 0 || seed > r.lastSeed:
		return fmt.Errorf("seed must be from 0 to %d, not %d", r.lastSeed, seed)
	}
	return nil
}

// DealDeck lays out a deck written by hand, with each of the symbols 0 to
// pairs-1 twice. Known cards and random numbers are those of seed 0.
func (r *Referee) DealDeck(deck ...int) error {
	if err := r.layOut(0, deck); err != nil {
		return err
	}
	r.showKnown()
	return nil
}

// Redeal lays out a deal as [Referee.Dealt], [Referee.Deck] and [Referee.Known]
// once gave it, so it needs neither the salt nor the decks of that deal.
func (r *Referee) Redeal(seed int, deck []int, known []Card) error {
	if err := r.layOut(seed, deck); err != nil {
		return err
	}
	for symbol, card := range known {
		if card.Symbol != symbol || card.Location < 0 || card.Location >= len(deck) || deck[card.Location] != symbol {
			return fmt.Errorf("known card %d must be a card of the symbol %[1]d", symbol)
		}
	}
	if len(known) != r.rules.Known {
		return fmt.Errorf("there must be %d known cards, not %d", r.rules.Known, len(known))
	}
	copy(r.known, known)
	return nil
}

// Dealt returns the rules, with their defaults filled in, and the seed of the current deal.
func (r *Referee) Dealt() (Rules, int) { return r.rules, r.seed }

func (r *Referee) layOut(seed int, deck []int) error {
	if err := r.checkSeed(seed); err != nil {
		return err
	}
	if r.hook != nil {
		return fmt.Errorf("the %s deals its own deck", r.rules.Dealer)
	}
	if err := checkDeck(deck, r.rules.Pairs); err != nil {
		return err
	}
	r.clearDeal(seed)
	for location, symbol := range deck {
		r.deck[location] = int32(symbol)
	}
	return nil
}

// Deck returns the symbol at each location of the current deal. The adversary
// deals as the game goes, so its deck has -1 for a card not yet flipped.
// The denier's is one that fits all its answers so far.
func (r *Referee) Deck() []int {
	deck := make([]int, len(r.deck))
	for location, symbol := range r.deck {
		deck[location] = int(symbol)
	}
	return deck
}

// AppendDeck is [Referee.Deck] for a caller that reads many deals, and keeps a
// buffer for them.
func (r *Referee) AppendDeck(buffer []int32) []int32 { return append(buffer, r.deck...) }

// Known returns the cards of the current deal that are shown before play.
func (r *Referee) Known() []Card { return slices.Clone(r.known) }

func (r *Referee) clearDeal(seed int) {
	if r.deck == nil {
		r.deck = make([]int32, len(r.cells))
		r.known = make([]Card, r.rules.Known)
	}
	r.seed = seed
}

// showKnown picks one card of each of the lowest symbols, by a coin.
func (r *Referee) showKnown() {
	if len(r.known) == 0 {
		return
	}
	r.dealing.start("known", r.seed, r.rules.Salt)
	for symbol := range r.known {
		r.known[symbol] = Card{Location: -1, Symbol: symbol}
	}
	for location, symbol := range r.deck {
		if int(symbol) < len(r.known) && (r.known[symbol].Location < 0 || r.dealing.IntN(2) == 1) {
			r.known[symbol].Location = location
		}
	}
}

// disguiseSymbols keeps the pairs of the deck where they are, under other symbols.
func (r *Referee) disguiseSymbols() {
	r.permuteSymbols()
	for location, symbol := range r.deck {
		r.deck[location] = r.symbols[symbol]
	}
}

func (r *Referee) permuteSymbols() {
	r.symbols = r.symbols[:0]
	for symbol := range int32(r.rules.Pairs) {
		r.symbols = append(r.symbols, symbol)
	}
	r.dealing.start("symbols", r.seed, r.rules.Salt)
	r.dealing.Shuffle(len(r.symbols), func(i, j int) { r.symbols[i], r.symbols[j] = r.symbols[j], r.symbols[i] })
}

// A stream is a random generator that can be keyed again without allocating.
type stream struct {
	rand.Rand
	source rand.PCG
	inUse  bool
}

func (s *stream) start(label string, seed int, salt string) {
	key := shuffle.Key(label, seed, salt)
	s.source.Seed(binary.BigEndian.Uint64(key[:8]), binary.BigEndian.Uint64(key[8:16]))
	s.Rand, s.inUse = *rand.New(&s.source), true
}
