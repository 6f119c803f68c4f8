// Package mates keeps what a player with bounded memory knows: which cards may
// still be mates, which are held, and which pairs are forced.
//
// Call [Graph.Start] at the start of each game, and then flip and forget through
// the graph, never through the board. A card is named by its location. The
// built-in strategies greedy and tracker are written on it.
package mates

import (
	"fmt"
	"slices"

	"example.com/memarena/strategies/game"
)

// MaxPairs is the largest board that a Graph takes, as it grows with their square.
const MaxPairs = 2_000

// none stands for no location, or no label.
const none = -1

// A Graph joins each two cards that may still be mates. A card is open until its
// mate is known: because the two showed the same label, or because one of them
// has no other possible mate. The graph makes no deeper deduction than that.
//
// The zero value is ready to start, and keeps its buffers from game to game. The
// slices and sets that it returns are its own: do not change them, and ask again
// after a flip or a forget.
type Graph struct {
	board  *game.Board
	open   Set
	rows   []uint64 // each card's possible mates, as a Set
	degree []int
	lonely []int // cards whose degree has fallen to 1
	held   []game.Card
	forced [][2]int

	faceUp int   // none between turns
	spare  []int // the labels that cards of forced pairs have shown in this turn
}

// Start begins a game, holding the board's known cards. It fails on a board of more than [MaxPairs].
func (g *Graph) Start(b *game.Board) error {
	if b.Pairs() > MaxPairs {
		return fmt.Errorf("a graph of mates takes at most %d pairs, not %d", MaxPairs, b.Pairs())
	}
	g.board, g.faceUp = b, none
	g.held, g.forced, g.spare = g.held[:0], g.forced[:0], g.spare[:0]
	g.joinAll(2 * b.Pairs())
	for _, card := range b.Known() {
		g.compare(card)
	}
	g.deduce()
	return nil
}

// Open returns the cards whose mates are not known.
func (g *Graph) Open() Set { return g.open }

// Mates returns the possible mates of an open card. Any other card has none.
func (g *Graph) Mates(location int) Set {
	words := len(g.open)
	return g.rows[location*words:][:words]
}

// Degree returns the size of [Graph.Mates], which is 2 or more for an open card.
func (g *Graph) Degree(location int) int { return g.degree[location] }

// Held returns the cards that are held, oldest first, each with its label as its
// Symbol. They are all open, as a forced pair needs no memory and is forgotten.
func (g *Graph) Held() []game.Card { return g.held }

// Forced returns the pairs that are known and still on the board, oldest first.
func (g *Graph) Forced() [][2]int { return g.forced }

// Flip flips any card, compares it with the card that is face up and those that
// are held, and holds it if it is still open. If not, it returns the card's mate.
func (g *Graph) Flip(location int) (mate int, known bool) {
	label := g.board.Flip(location)
	if g.open.Has(location) {
		g.compare(game.Card{Location: location, Symbol: label})
	} else {
		g.spare = append(g.spare, label)
	}
	first := g.faceUp
	if first == none {
		g.faceUp = location
		g.deduce()
		return g.mateOf(location)
	}
	g.endTurn(first, location)
	if g.board.Removed(location) {
		g.forced = slices.DeleteFunc(g.forced, func(pair [2]int) bool { return slices.Contains(pair[:], location) })
		return first, true
	}
	return g.mateOf(location)
}

// Forget frees the label of a card. It does nothing if the card is not held.
func (g *Graph) Forget(location int) {
	i := slices.IndexFunc(g.held, func(card game.Card) bool { return card.Location == location })
	if i >= 0 {
		g.board.Forget(g.held[i].Symbol)
		g.held = slices.Delete(g.held, i, i+1)
	}
}

// compare compares an open card with those that are held, and holds it if its label is new.
func (g *Graph) compare(card game.Card) {
	for _, other := range g.held {
		if other.Symbol == card.Symbol {
			if other.Location != card.Location {
				g.pairUp(other.Location, card.Location)
			}
			return
		}
		g.ruleOut(card.Location, other.Location)
	}
	g.held = append(g.held, card)
}

// endTurn compares a turn's two cards by its outcome, since the first may have been forgotten.
func (g *Graph) endTurn(first, second int) {
	if g.open.Has(first) && g.board.Removed(first) {
		g.pairUp(first, second)
	}
	g.ruleOut(first, second)
	g.deduce()
	for _, label := range g.spare {
		g.board.Forget(label)
	}
	g.faceUp, g.spare = none, g.spare[:0]
}

func (g *Graph) mateOf(location int) (mate int, known bool) {
	for _, pair := range g.forced {
		if i := slices.Index(pair[:], location); i >= 0 {
			return pair[1-i], true
		}
	}
	return none, false
}
