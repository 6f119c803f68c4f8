package game

import "slices"

// maxDeniedPairs keeps a game under a second: its time grows as the cube of the board.
const maxDeniedPairs = 300

func denierFacts(r Rules) Facts {
	const formula = "The denier's floor is n(n-1)/(2K+1), rounded up, for n pairs and memory K."
	pairs, perTurn := int64(r.Pairs), 2*int64(r.Memory)+1
	return Facts{
		Adaptive: true, Revises: true, TakesSalt: true,
		Games: min(500, 500_000/max(1, pairs*pairs)),
		Floor: (pairs*(pairs-1) + perTurn - 1) / perTurn,
		Scope: "A score is that of one real deck, with that seed's random numbers.",
		Note:  formula, Caption: formula,
	}
}

// The denier says that two cards differ whenever some pairing fits that and all
// its earlier answers. The referee's deck is always one that fits. docs/theory.md
// has the argument for its floor.
type denier struct {
	matching
	shownAt []int // by symbol: where a held symbol last showed
	held    []int // the card of each label, or none
}

func newDenier() hook { return new(denier) }

func (d *denier) start(r *Referee) {
	d.reset(len(r.deck))
	d.shownAt = slices.Grow(d.shownAt[:0], r.rules.Pairs)[:r.rules.Pairs]
	d.held = d.held[:0]
	d.layOut(r)
}

func (d *denier) decide(r *Referee, location int) {
	d.held = d.held[:0]
	for _, symbol := range r.labels.symbols {
		card := none
		if symbol != none {
			card = d.shownAt[symbol]
		}
		d.held = append(d.held, card)
	}
	mate := d.mates[location] // A denied mate never comes back, so any change to the pairing changes it.
	d.compare(location, r.upAt)
	if d.mates[location] != mate {
		d.layOut(r)
		for i, symbol := range r.deck {
			if r.cells[i] != removed {
				r.cells[i] = symbol
			}
		}
	}
	d.shownAt[r.deck[location]] = location
}

// compare answers for the card that is face up and then for each that is held, until one is the same.
func (d *denier) compare(location, upAt int) {
	if upAt >= 0 && !d.deny(location, upAt) {
		return
	}
	for _, card := range d.held {
		if card == location || card != none && !d.deny(location, card) {
			return
		}
	}
}

// layOut gives the pairs their symbols in order, so that the deck depends on
// the pairing alone. A card that is held keeps its label.
func (d *denier) layOut(r *Referee) {
	symbols := r.symbols
	for location, mate := range d.mates {
		if location < mate {
			r.deck[location], r.deck[mate] = symbols[0], symbols[0]
			symbols = symbols[1:]
		}
	}
	for symbol := range r.labels.ofSymbol {
		r.labels.ofSymbol[symbol] = none
	}
	for label, card := range d.held {
		if card != none {
			symbol := r.deck[card]
			r.labels.symbols[label], r.labels.ofSymbol[symbol], d.shownAt[symbol] = symbol, int32(label), card
		}
	}
}
