package tracker

import (
	"iter"
	"math/bits"
	"slices"
)

// A set has a bit for each card.
type set []uint64

func wordsFor(cards int) int { return (cards + 63) / 64 }

func bit(card int) uint64 { return 1 << (card & 63) }

func (s set) has(card int) bool { return s[card>>6]&bit(card) != 0 }
func (s set) add(card int)      { s[card>>6] |= bit(card) }
func (s set) remove(card int)   { s[card>>6] &^= bit(card) }

// lowest returns none if the set is empty, as highest does.
func (s set) lowest() int {
	for i, word := range s {
		if word != 0 {
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return none
}

func (s set) highest() int {
	for i, word := range slices.Backward(s) {
		if word != 0 {
			return 64*i + bits.Len64(word) - 1
		}
	}
	return none
}

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// narrow keeps the cards that are also in another set, unless there are none.
func (s set) narrow(other set) {
	for i := range s {
		if s[i]&other[i] != 0 {
			for j := range s {
				s[j] &= other[j]
			}
			return
		}
	}
}
