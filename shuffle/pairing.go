package shuffle

import (
	"fmt"
	"math/bits"
)

// Pairings returns the number of ways to pair the locations of a board,
// (2*pairs-1)!!. Above 9 pairs there are too many to deal, and it returns 0.
func Pairings(pairs int) int {
	if pairs < 1 || pairs > 9 {
		return 0
	}
	count := 1
	for odd := 3; odd < 2*pairs; odd += 2 {
		count *= odd
	}
	return count
}

// Pairing deals the pairing with the given number, from 0 to Pairings(pairs)-1,
// and panics on any other, or on an odd deck.
// Symbols rise in the order of their first cards. The
// numbering is scrambled, so that a range of numbers is a fair sample.
func Pairing(deck []int32, number int) {
	count := Pairings(len(deck) / 2)
	if len(deck)%2 != 0 {
		panic(fmt.Sprintf("shuffle: %d cards cannot be paired", len(deck)))
	}
	if number < 0 || number >= count {
		panic(fmt.Sprintf("shuffle: %d cards have no pairing number %d", len(deck), number))
	}
	digits := scramble(uint32(number), uint32(count))
	free := uint32(1)<<len(deck) - 1
	for symbol := int32(0); free != 0; symbol++ {
		deck[bits.TrailingZeros32(free)] = symbol
		free &= free - 1

		// The next mixed-radix digit says which free location holds the mate.
		choices := uint32(bits.OnesCount32(free))
		rest := free
		for range digits % choices {
			rest &= rest - 1
		}
		digits /= choices
		mate := bits.TrailingZeros32(rest)
		deck[mate] = symbol
		free &^= 1 << mate
	}
}

// scramble permutes 0..count-1. A Feistel network permutes the next power of
// four, and is applied again until it lands inside the range.
func scramble(x, count uint32) uint32 {
	half := (bits.Len32(count-1) + 1) / 2
	mask := uint32(1)<<half - 1
	for {
		left, right := x>>half, x&mask
		for round := range uint64(6) {
			hash := (uint64(right)<<8 | round + 1) * 0x9e3779b97f4a7c15
			hash = (hash ^ hash>>32) * 0xbf58476d1ce4e5b9
			left, right = right, left^uint32(hash>>40)&mask
		}
		if x = left<<half | right; x < count {
			return x
		}
	}
}
