package tracker

import "slices"

// A graph joins each two cards that may still be mates. A card leaves it as soon
// as its mate is known, which may be before the two leave the board.
type graph struct {
	cards  set
	size   int      // how many cards there are
	rows   []uint64 // each card's possible mates, as a set
	degree []int    // how many those are
	lonely []int    // cards whose degree has fallen to 1
}

// reset makes a graph of so many cards, any two of which may be mates.
func (g *graph) reset(size int) {
	words := wordsFor(size)
	g.size = size
	g.cards = zeroed(g.cards, words)
	g.rows = zeroed(g.rows, size*words)
	g.degree = zeroed(g.degree, size)
	for card := range size {
		g.cards.add(card)
	}
	for card := range size {
		copy(g.mates(card), g.cards)
		g.mates(card).remove(card)
		g.degree[card] = size - 1
	}
	g.lonely = g.lonely[:0]
	if size == 2 {
		g.lonely = append(g.lonely, 0)
	}
}

func zeroed[S ~[]E, E int | uint64](buffer S, size int) S {
	buffer = slices.Grow(buffer[:0], size)[:size]
	clear(buffer)
	return buffer
}

// shrinkTo numbers the cards, at most 64 and in rising order, from 0.
func (g *graph) shrinkTo(cards []int) {
	var rows [64]uint64
	for i, card := range cards {
		for j, other := range cards {
			if g.mates(card).has(other) {
				rows[i] |= bit(j)
			}
		}
		g.degree[i] = g.degree[card]
	}
	g.rows = append(g.rows[:0], rows[:]...)
	g.cards = append(g.cards[:0], 1<<len(cards)-1)
}

// mates returns the possible mates of a card.
func (g *graph) mates(card int) set {
	words := len(g.cards)
	return g.rows[card*words:][:words]
}

// ruleOut notes that two cards are not mates.
func (g *graph) ruleOut(a, b int) {
	if g.mates(a).has(b) {
		g.cut(a, b)
		g.cut(b, a)
	}
}

func (g *graph) cut(card, mate int) {
	g.mates(card).remove(mate)
	g.degree[card]--
	if g.degree[card] == 1 {
		g.lonely = append(g.lonely, card)
	}
}

func (g *graph) remove(card int) {
	for mate := range g.mates(card).all() {
		g.cut(mate, card)
	}
	g.cards.remove(card)
	g.size--
}

// forced returns a card that has one possible mate, and that mate, or none.
func (g *graph) forced() (card, mate int) {
	for len(g.lonely) > 0 {
		last := len(g.lonely) - 1
		card, g.lonely = g.lonely[last], g.lonely[:last]
		if g.cards.has(card) {
			return card, g.mates(card).lowest()
		}
	}
	return none, none
}
