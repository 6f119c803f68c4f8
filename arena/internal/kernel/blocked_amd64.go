//go:build !purego

package kernel

import "math/bits"

//nolint:unused // The assembly reads some.
const (
	// drawWidth is the number of swaps that are computed at once.
	drawWidth = 8
	// lookahead is how many locations early a swap is computed: enough work to
	// cover a trip to main memory. It is a power of two.
	lookahead = 64
	// prefetchFrom is the first location whose swap is prefetched. The places
	// below it stay in a core's own cache.
	prefetchFrom = 1 << 15
	// roughUntil is where one float32 division starts to be enough for a swap.
	// Its two roundings put the quotient of a 31-bit state off by at most
	// 256/choices, and rounding that to a whole number adds a half. With over
	// 512 choices the error is thus under 1, which is easy to mend.
	roughUntil = 512
	// placesAtOnce is the number of places that markLone reads in one step.
	placesAtOnce = 16
)

// blocked counts one game at a time with AVX2. It makes the shuffle's swaps in
// the opposite order, from the bottom up, which gives the inverse permutation:
// not the card at each location, but the two places of each symbol. That needs
// no sorted deck to start from, and finding the lone cards then takes one random
// access for each pair, where a deck takes two for each card.
//
// Its limit is the swap, two loads and two stores, since AVX2 has no scatter. On
// big boards each one misses the cache, and a longer prefetch gains nothing.
//
//nolint:unused // The assembly uses the ring.
type blocked struct {
	places []uint32 // symbol s lies at places[2*s] and places[2*s+1]
	marks  []uint64 // a bit for each card, by rank; all zero between counts

	times, plus [drawWidth]uint32     // the leaps from a seed to the lowest locations' states
	back        leap                  // from one such group of states to the next
	ring        [2 * lookahead]uint32 // takes numbers from vectors to the loop that uses them
}

func newBlocked(pairs int) singlePath {
	// markLone reads zeros past the last place, and marks a spare word past the last.
	words := roundUp(2*pairs, 64) / 64
	b := &blocked{
		places: make([]uint32, 2*pairs, roundUp(2*pairs, placesAtOnce)),
		marks:  make([]uint64, words, words+1),
		back:   stepBack().repeated(drawWidth),
	}
	toLocation := stepOn().repeated(2*pairs - 1)
	for location := range drawWidth {
		b.times[location], b.plus[location] = toLocation.times, toLocation.plus
		toLocation = toLocation.then(stepBack())
	}
	return b
}

func (b *blocked) deal(seed int) { placeCards(b, uint32(seed)) }

func (b *blocked) misses(play Play) int {
	pairs := len(b.places) / 2
	switch play {
	case Cautious:
		return pairs - b.freshStarts()
	case Survey:
		return pairs - b.matchedAtSight()
	default:
		markLone(b, orderOf(play, pairs))
		return b.missesInRuns()
	}
}

// missesInRuns counts the first, third, fifth... mark of every run, and clears the marks.
func (b *blocked) missesInRuns() int {
	const evenBits = 0x5555555555555555
	var misses int
	var last, oddRuns, carry uint64
	for _, lone := range b.marks {
		starts := lone &^ (lone<<1 | last>>63)
		// Adding its lowest bit to a run clears it. The runs that stay start on an odd bit.
		oddRuns, carry = bits.Add64(lone, starts&evenBits, carry)
		misses += bits.OnesCount64(lone & (oddRuns ^ evenBits))
		last = lone
	}
	clear(b.marks)
	return misses
}

// freshStarts counts the locations below which every card has its mate.
func (b *blocked) freshStarts() int {
	places, marks := b.places, b.marks
	for i := 1; i < len(places); i += 2 {
		first := lower(places[i-1], places[i])
		marks[first/64] |= 1 << (first % 64)
	}
	starts, singles := 0, 0
	for i, firsts := range marks {
		if singles >= 64 { // No location in this word can have them all matched.
			singles += 2*bits.OnesCount64(firsts) - 64
			continue
		}
		for range min(64, len(places)-64*i) / 2 {
			if singles == 0 {
				starts++
			}
			singles += 2*int(firsts&1) + int(firsts&2) - 2
			firsts >>= 2
		}
	}
	clear(marks)
	return starts
}

// matchedAtSight counts the pairs that lie at an even location and the next.
func (b *blocked) matchedAtSight() int {
	places, matched := b.places, 0
	for i := 1; i < len(places); i += 2 {
		if places[i-1]^places[i] == 1 {
			matched++
		}
	}
	return matched
}

// lower is min, for locations. The compiler makes min a branch where the result
// is an index, and no CPU can predict a shuffle.
func lower(a, b uint32) uint32 {
	difference := int32(a - b)
	return b + uint32(difference&(difference>>31))
}

// placeCards fills b.places for a seed. The swaps do not depend on the cards, so
// it computes them ahead in vectors, which also tells it what to prefetch.
//
//go:noescape
func placeCards(b *blocked, seed uint32)

// markLone marks the cards that are lone in an order.
//
//go:noescape
func markLone(b *blocked, o order)
