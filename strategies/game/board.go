// Package game is solitaire Memory as a strategy sees it, and the referee that
// keeps it honest.
//
// A strategy flips cards on a [Board] until it is done. A [Referee] deals the
// board, checks every flip and counts the turns; use one directly to test a
// strategy on a deck written by hand.
package game

import (
	"context"
	"math/rand/v2"
	"unsafe"
)

// A Card is a symbol at a location.
type Card struct{ Location, Symbol int }

// A Board is one game in progress. Its locations are 0 to 2*Pairs()-1 and its
// symbols 0 to Pairs()-1. It is valid until the strategy returns, and only on
// the goroutine that was handed it.
type Board struct {
	// The Referee, as a pointer that neither fmt nor reflect will follow to the deck.
	hidden unsafe.Pointer
}

func (b *Board) referee() *Referee { return (*Referee)(b.hidden) }

// Pairs returns the number of pairs that were dealt.
func (b *Board) Pairs() int { return b.referee().rules.Pairs }

// Flip shows the card at a location. Every second flip ends a turn, and two
// equal symbols then leave the board.
//
// Under a bound on [Board.Memory] it returns a label in place of the symbol. A
// symbol that is held keeps its label. Any other gets the lowest label not in
// use, and is then held until it is matched or forgotten.
//
// Flip does not return if the flip is illegal, the turns run out or the game
// is cancelled: it unwinds the strategy, running its deferred calls. Under a
// budget an illegal flip returns -1 instead, and ends the turn.
//
//go:nosplit
func (b *Board) Flip(location int) (symbol int) {
	// This is most of a game's time, so the usual flips run straight through, with
	// no check of the stack: first without labels, and then with. What is left is the
	// call, which is too big to inline, and the strategy's own unpredictable branches.
	r := b.referee()
	if cells, upAt := r.quickCells, r.upAt; uint(location) < uint(len(cells)) && cells[location] >= 0 {
		symbol = int(cells[location])
		if uint(upAt) >= uint(len(cells)) { // No card is face up.
			r.upAt = location
			return symbol
		}
		if location != upAt {
			if cells[upAt] == cells[location] {
				cells[upAt], cells[location] = removed, removed
				r.pairsLeft--
			}
			r.upAt = -1
			if r.untilReview--; r.untilReview != 0 {
				return symbol
			}
			return r.review(symbol)
		}
	}
	if cells, upAt := r.labelledCells, r.upAt; uint(location) < uint(len(cells)) && cells[location] >= 0 {
		if uint(upAt) >= uint(len(cells)) {
			if r.labels.held <= r.rules.Memory {
				r.upAt = location
				return r.labels.holdLow(cells[location])
			}
		} else if location != upAt {
			symbol = r.labels.holdLow(cells[location])
			if cells[upAt] == cells[location] {
				cells[upAt], cells[location] = removed, removed
				r.pairsLeft--
				r.labels.freeHeld(symbol)
			}
			r.upAt = -1
			if r.untilReview--; r.untilReview != 0 {
				return symbol
			}
			return r.review(symbol)
		}
	}
	return r.flipInFull(location)
}

// Memory returns how many symbols may be held just before a turn's first flip,
// or 0 if there is no bound. Holding more is a fault.
func (b *Board) Memory() int { return b.referee().rules.Memory }

// Forget frees a label, at any time. The card that is face up still matches its
// mate, which then shows the lowest free label. Forget does nothing if the label
// is not held, or if memory has no bound.
func (b *Board) Forget(label int) {
	if r := b.referee(); r.bounded() {
		r.forget(label)
	}
}

//go:nosplit
func (r *Referee) forget(label int) {
	if r.labelledCells != nil {
		if r.labels.isHeld(label) {
			r.labels.freeHeld(label)
		}
		return
	}
	if r.OnMove != nil {
		r.OnMove(Move{Label: label, Forget: true})
	}
	r.labels.free(label)
}

// Removed reports whether the card at a location has left the board. It is
// false for a location that does not exist.
func (b *Board) Removed(location int) bool {
	cells := b.referee().cells
	return uint(location) < uint(len(cells)) && cells[location] == removed
}

// Done reports whether the game is over.
func (b *Board) Done() bool {
	return (*Referee)(b.hidden).pairsLeft == 0 && b.confirmDone()
}

// Known returns the cards shown before play, each of a different symbol. The
// slice is the strategy's to change, until the next call. Under a bound on
// memory they are all held at the start, and each Symbol is its label.
func (b *Board) Known() []Card {
	r := b.referee()
	if len(r.known) == 0 {
		return nil
	}
	r.knownCopy = append(r.knownCopy[:0], r.known...)
	return r.knownCopy
}

// Rand returns the strategy's random numbers for this game. Every entrant gets
// the same ones on a seed, and they tell nothing about the deal.
func (b *Board) Rand() *rand.Rand {
	r := b.referee()
	if !r.random.inUse {
		r.random.start("strategy", r.seed, r.rules.Salt)
	}
	return &r.random.Rand
}

// Context is cancelled when the game is abandoned. A strategy that waits or
// thinks for long should watch it.
func (b *Board) Context() context.Context { return b.referee().ctx }
