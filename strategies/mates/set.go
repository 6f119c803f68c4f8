package mates

import (
	"iter"
	"math/bits"
)

// A Set of locations has location i in bit i%64 of word i/64. The sets of one
// game have the same length, so they can be combined word by word.
type Set []uint64

// Has reports whether a location of the board is in the set.
func (s Set) Has(location int) bool { return s[location>>6]&bit(location) != 0 }

// All yields the locations from the lowest up.
func (s Set) All() iter.Seq[int] {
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

func (s Set) add(location int)    { s[location>>6] |= bit(location) }
func (s Set) remove(location int) { s[location>>6] &^= bit(location) }

func bit(location int) uint64 { return 1 << (location & 63) }
