// Package tracker is the strongest player of the game with bounded memory.
//
// All that it knows is a graph of the cards that may still be mates, and which
// cards it holds. Every flip compares one card with all that are held, so it
// either finds a pair or takes edges out of the graph.
package tracker

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/memarena/strategies/game"
)

// MaxPairs is the largest board that a Player takes.
const MaxPairs = 2_000

// none stands for no card.
const none = -1

// A Player plays one game at a time. The zero value is ready.
type Player struct {
	board  *game.Board
	memory int
	graph
	held    []int    // cards, oldest first; the last may be face up
	label   []int    // of each held card
	certain [][2]int // the locations of pairs that are known, and still on the board
	choice  set
}

// Play plays a game to its end.
func (p *Player) Play(b *game.Board) error {
	if b.Pairs() > MaxPairs {
		return fmt.Errorf("tracker plays at most %d pairs, not %d", MaxPairs, b.Pairs())
	}
	p.start(b)
	for {
		for len(p.held) > p.memory {
			p.release(p.leastUseful())
		}
		for _, pair := range p.certain {
			b.Flip(pair[0])
			b.Flip(pair[1])
		}
		p.certain = p.certain[:0]
		if p.size == 0 {
			return nil
		}
		p.explore()
	}
}

func (p *Player) start(b *game.Board) {
	p.board = b
	p.memory = cmp.Or(b.Memory(), b.Pairs())
	p.reset(2 * b.Pairs())
	p.joinAll()
	p.held, p.certain = p.held[:0], p.certain[:0]
	p.label = zeroed(p.label, p.size)
	for _, known := range b.Known() {
		p.see(known.Location, known.Symbol)
	}
	p.deduce()
}

// explore plays a turn that begins with a card whose mate is not known.
func (p *Player) explore() {
	first := p.firstFlip()
	p.flip(first)
	if p.cards.has(first) {
		p.flip(p.secondFlip(first))
		if !p.board.Removed(first) {
			return
		}
	}
	i := slices.IndexFunc(p.certain, func(pair [2]int) bool { return pair[0] == first || pair[1] == first })
	if !p.board.Removed(first) {
		p.board.Flip(p.certain[i][0] + p.certain[i][1] - first)
	}
	p.certain = slices.Delete(p.certain, i, i+1)
}

func (p *Player) flip(card int) {
	p.see(card, p.board.Flip(card))
	p.deduce()
}

// see compares a card with those that are held, and holds it if it is new.
func (p *Player) see(card, label int) {
	for _, other := range p.held {
		if p.label[other] == label {
			p.pairUp(other, card)
			return
		}
		p.ruleOut(card, other)
	}
	p.held = append(p.held, card)
	p.label[card] = label
}

// deduce pairs up each card that has one possible mate.
func (p *Player) deduce() {
	for {
		card, mate := p.forced()
		if card == none {
			return
		}
		p.pairUp(card, mate)
	}
}

// pairUp notes where a pair lies, which takes no memory.
func (p *Player) pairUp(a, b int) {
	p.certain = append(p.certain, [2]int{a, b})
	for _, card := range [...]int{a, b} {
		p.remove(card)
		p.release(card)
	}
}

// release forgets a card's symbol, if it is held.
func (p *Player) release(card int) {
	i := slices.Index(p.held, card)
	if i >= 0 {
		p.board.Forget(p.label[card])
		p.held = slices.Delete(p.held, i, i+1)
	}
}
