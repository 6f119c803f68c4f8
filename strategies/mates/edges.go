package mates

import "slices"

// joinAll makes a graph of so many cards, any two of which may be mates.
func (g *Graph) joinAll(size int) {
	words := (size + 63) / 64
	g.open = zeroed(g.open, words)
	g.rows = zeroed(g.rows, size*words)
	g.degree = zeroed(g.degree, size)
	for card := range size {
		g.open.add(card)
	}
	for card := range size {
		copy(g.Mates(card), g.open)
		g.Mates(card).remove(card)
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

// ruleOut notes that two cards are not mates.
func (g *Graph) ruleOut(a, b int) {
	if g.Mates(a).Has(b) {
		g.cut(a, b)
		g.cut(b, a)
	}
}

func (g *Graph) cut(card, mate int) {
	g.Mates(card).remove(mate)
	g.degree[card]--
	if g.degree[card] == 1 {
		g.lonely = append(g.lonely, card)
	}
}

// pairUp notes where a pair lies, which takes no memory.
func (g *Graph) pairUp(a, b int) {
	g.forced = append(g.forced, [2]int{a, b})
	for _, card := range [...]int{a, b} {
		for mate := range g.Mates(card).All() {
			g.cut(mate, card)
		}
		clear(g.Mates(card))
		g.degree[card] = 0
		g.open.remove(card)
		g.Forget(card)
	}
}

// deduce pairs up each card that has one possible mate.
func (g *Graph) deduce() {
	for len(g.lonely) > 0 {
		last := len(g.lonely) - 1
		card := g.lonely[last]
		g.lonely = g.lonely[:last]
		for mate := range g.Mates(card).All() { // There is none if it has been paired since.
			g.pairUp(card, mate)
		}
	}
}
