package game

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"slices"
	"strconv"
)

// Decks are a user's own decks, all of one size. Seed s plays deck s modulo
// their number. A result holds only the exported fields, which cannot be dealt.
type Decks struct {
	File  string `json:"file"` // where they came from, for the commands in a report
	Pairs int    `json:"pairs"`
	Count int    `json:"count"`
	Hash  string `json:"hash"` // SHA-256 of the deals, in hexadecimal
	// Repeats says that two of them have their pairs in the same places.
	Repeats bool `json:"repeats,omitempty"`

	cards    []int32 // deck after deck
	numbered []bool  // by deck: its cards were written as its symbols
	// The words of the other decks, a word for each pair, are run together, as strings would take thrice the room.
	words    []byte
	wordEnds []int
}

// NewDecks gathers decks, and stops at the first that is bad. A card is any
// text, and stands exactly twice. Cards that are the numbers 0 to pairs-1 keep
// their values. Others get new symbols in each game, which tell a player nothing.
func NewDecks(decks iter.Seq[[]string]) (*Decks, error) {
	d := new(Decks)
	key, seen := maphash.MakeSeed(), map[uint64]bool{}
	for cards := range decks {
		pairing, err := pairUp(cards)
		if err == nil {
			err = d.add(cards, pairing)
		}
		if err != nil {
			return nil, err
		}
		if !d.Repeats {
			hash := hashOf(key, pairing)
			d.Repeats, seen[hash] = seen[hash], true
		}
	}
	if d.Count == 0 {
		return nil, errors.New("there are no decks")
	}
	d.Hash = d.hash()
	return d, nil
}

func hashOf(key maphash.Seed, pairing []int32) uint64 {
	var hash maphash.Hash
	hash.SetSeed(key)
	for _, symbol := range pairing {
		maphash.WriteComparable(&hash, symbol)
	}
	return hash.Sum64()
}

func (d *Decks) add(cards []string, deck []int32) error {
	switch {
	case len(deck) == 0:
		return errors.New("a deck has no cards")
	case d.Count > 0 && len(deck) != 2*d.Pairs:
		return fmt.Errorf("this deck has %d cards, and the first %d; all must be of one size", len(deck), 2*d.Pairs)
	}
	values, numbered := valuesOf(cards)
	if numbered {
		deck = values
	} else {
		d.keepWords(cards, deck)
	}
	d.Pairs, d.Count = len(deck)/2, d.Count+1
	d.cards, d.numbered = append(d.cards, deck...), append(d.numbered, numbered)
	return nil
}

func (d *Decks) keepWords(cards []string, deck []int32) {
	next := int32(0)
	for location, symbol := range deck {
		if symbol == next {
			d.words = append(d.words, cards[location]...)
			d.wordEnds = append(d.wordEnds, len(d.words))
			next++
		}
	}
}

// Words returns the card at each location of a seed's deck, as it was written.
// It is nil if the cards are their own symbols.
func (d *Decks) Words(seed int) []string {
	if !d.dealable() || d.numbered[seed%d.Count] {
		return nil
	}
	number, earlier := seed%d.Count, 0
	for _, numbered := range d.numbered[:number] {
		if !numbered {
			earlier += d.Pairs
		}
	}
	ends := append([]int{0}, d.wordEnds[:earlier+d.Pairs]...)[earlier:]
	var words []string
	for _, symbol := range d.cards[number*2*d.Pairs:][:2*d.Pairs] {
		words = append(words, string(d.words[ends[symbol]:ends[symbol+1]]))
	}
	return words
}

// pairUp numbers the cards in the order of their first showing.
func pairUp(cards []string) ([]int32, error) {
	symbols := make(map[string]int32, len(cards)/2)
	deck, counts := make([]int32, len(cards)), make([]int, len(cards))
	for location, card := range cards {
		symbol, seen := symbols[card]
		if !seen {
			symbol = int32(len(symbols))
			symbols[card] = symbol
		}
		deck[location] = symbol
		counts[symbol]++
	}
	for location, card := range cards {
		switch count := counts[deck[location]]; {
		case count == 1:
			return nil, fmt.Errorf("the card %.60q stands once; each must stand exactly twice", card)
		case count > 2:
			return nil, fmt.Errorf("the card %.60q stands %d times; each must stand exactly twice", card, count)
		}
	}
	return deck, nil
}

// valuesOf reports whether the cards are the numbers 0 to pairs-1, twice each.
func valuesOf(cards []string) ([]int32, bool) {
	values, counts := make([]int32, len(cards)), make([]int, len(cards)/2)
	for location, card := range cards {
		value, err := strconv.Atoi(card)
		if err != nil || value < 0 || value >= len(counts) || counts[value] == 2 {
			return nil, false
		}
		values[location] = int32(value)
		counts[value]++
	}
	return values, true
}

func (d *Decks) hash() string {
	digest := sha256.New()
	var text []byte
	for number, numbered := range d.numbered {
		text = binary.BigEndian.AppendUint32(text[:0], uint32(d.Pairs))
		text = strconv.AppendBool(text, numbered)
		for _, symbol := range d.cards[number*2*d.Pairs:][:2*d.Pairs] {
			text = binary.BigEndian.AppendUint32(text, uint32(symbol))
		}
		digest.Write(text)
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// String tells decks apart by their deals, wherever they came from.
func (d *Decks) String() string {
	if d == nil {
		return "none"
	}
	return fmt.Sprintf("%d with the hash %s", d.Count, d.Hash)
}

// dealable reports whether the cards are there, and are those that the fields describe.
func (d *Decks) dealable() bool {
	return d.Count > 0 && len(d.numbered) == d.Count && len(d.cards) == 2*d.Pairs*d.Count
}

// checkDeck wants each of the symbols 0 to pairs-1 twice.
func checkDeck(deck []int, pairs int) error {
	if len(deck) != 2*pairs {
		return fmt.Errorf("a board of %d pairs needs %d cards, not %d", pairs, 2*pairs, len(deck))
	}
	for i, symbol := range slices.Sorted(slices.Values(deck)) {
		if symbol != i/2 {
			return fmt.Errorf("a deck must hold each of the symbols 0 to %d twice; see symbol %d", pairs-1, min(symbol, i/2))
		}
	}
	return nil
}
