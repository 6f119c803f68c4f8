// Package tracker is the strongest player of the game with bounded memory.
//
// All that it knows is a graph of the cards that may still be mates, and which
// cards it holds. Every flip compares one card with all that are held, so it
// either finds a pair or takes edges out of the graph. A card with one edge left
// has found its mate too.
//
// A turn has three choices: the first flip, the second, and what to forget. While
// the board is big a quick rule makes them (opening.go). On the last 32 pairs each
// candidate is measured (survey.go, features.go)
// and scored by a small network (network.go).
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

// A position is what the player knows of the cards whose mates it has not found.
type position struct {
	graph
	held   []int // cards, oldest first; the last may be face up
	memory int   // how many may be held between turns
}

// A policy makes a turn's choices. It never flips a card that is held, and its
// second flip may be the mate of one that is, so every turn makes progress.
type policy interface {
	firstFlip(*position) int
	secondFlip(*position) int
	leastUseful(*position) int
}

// A Player plays one game at a time. The zero value is ready.
type Player struct {
	position
	board    *game.Board
	location []int    // of each card
	label    []int    // of each card that is held
	certain  [][2]int // the locations of pairs that are known, and still on the board

	policy  policy
	opening opening
	fitted  fitted
}

// Play plays a game to its end.
func (p *Player) Play(b *game.Board) error {
	if b.Pairs() > MaxPairs {
		return fmt.Errorf("tracker plays at most %d pairs, not %d", MaxPairs, b.Pairs())
	}
	p.start(b)
	for {
		if p.size <= surveyed && p.policy != &p.fitted {
			p.renumber()
			p.fitted.start(&p.position)
			p.policy = &p.fitted
		}
		for len(p.held) > p.memory {
			p.release(p.policy.leastUseful(&p.position))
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
	p.board, p.policy = b, &p.opening
	p.memory = cmp.Or(b.Memory(), b.Pairs())
	p.reset(2 * b.Pairs())
	p.held, p.certain, p.location = p.held[:0], p.certain[:0], p.location[:0]
	for card := range p.size {
		p.location = append(p.location, card)
	}
	p.label = zeroed(p.label, p.size)
	for _, known := range b.Known() {
		p.see(known.Location, known.Symbol)
	}
	p.deduce()
}

// renumber counts the cards that are left from 0, so that a set of them is one word.
func (p *Player) renumber() {
	if len(p.cards) == 1 {
		return
	}
	old := slices.Collect(p.cards.all())
	p.shrinkTo(old)
	for card, was := range old {
		p.location[card], p.label[card] = p.location[was], p.label[was]
	}
	for i, was := range p.held {
		p.held[i] = slices.Index(old, was)
	}
}

// explore plays a turn that begins with a card whose mate is not known.
func (p *Player) explore() {
	card := p.policy.firstFlip(&p.position)
	first := p.location[card]
	p.flip(card)
	mateKnown := !p.cards.has(card)
	if !mateKnown {
		p.flip(p.policy.secondFlip(&p.position))
		if !p.board.Removed(first) {
			return
		}
	}

	// This turn takes the first card's pair, so no later one has to.
	i := slices.IndexFunc(p.certain, func(pair [2]int) bool { return pair[0] == first || pair[1] == first })
	mate := p.certain[i][0] + p.certain[i][1] - first
	p.certain = slices.Delete(p.certain, i, i+1)
	if mateKnown {
		p.board.Flip(mate)
	}
}

func (p *Player) flip(card int) {
	p.see(card, p.board.Flip(p.location[card]))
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
	p.certain = append(p.certain, [2]int{p.location[a], p.location[b]})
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
