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
// Flip does not return if the flip is illegal, the turns run out or the game
// is cancelled: it unwinds the strategy, running its deferred calls.
//
//go:nosplit
func (b *Board) Flip(location int) (symbol int) {
	// This is most of a game's time, so the usual flip runs straight through,
	// with no check of the stack.
	r := b.referee()
	if cells, upAt := r.unwatched, r.upAt; uint(location) < uint(len(cells)) && cells[location] >= 0 {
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
	return r.flipSlowly(location)
}

// Removed reports whether the card at a location has left the board. It is
// false for a location that does not exist.
func (b *Board) Removed(location int) bool {
	cells := b.referee().cells
	return uint(location) < uint(len(cells)) && cells[location] == removed
}

// Done reports whether the game is over.
func (b *Board) Done() bool { return b.referee().pairsLeft == 0 }

// Known returns the cards shown before play, each of a different symbol. The
// slice is the strategy's to change, until the next call.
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
