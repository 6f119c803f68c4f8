//go:build !purego

package kernel

const (
	// drawWidth is the number of swaps that drawBlock computes at once.
	drawWidth = 8
	// blockCards is a multiple of drawWidth whose swaps fit in the L1 cache.
	blockCards = 2048
	// lookahead is how many cards early a swap is prefetched: enough work to
	// cover a trip to main memory.
	lookahead = 64
)

// blocked counts one game at a time with AVX2. The swaps do not depend on the
// deck, so it computes them ahead, a block of locations at a time. That leaves
// the dealing loop little to do, and tells it which cards to prefetch.
type blocked struct {
	// swaps is in the order of dealing. Past the block's end it holds leftovers,
	// which are only prefetched, and a prefetch cannot fault.
	swaps  [blockCards + lookahead]uint32
	states [drawWidth]uint32 // the next states of the LCG

	// These step the LCG drawWidth times at once.
	leapMultiplier, leapIncrement uint32

	origins []uint32 // the deck, as each card's location before the shuffle
	seen    []uint8  // 1 for each symbol that lies at least two locations above
	tally   tally
}

// A tally is the part of the count that carries over from block to block.
type tally struct {
	above  uint32 // the symbol dealt last
	miss   uint32 // 1 if it cost a miss
	misses uint32
}

func newBlocked(pairs int) *blocked {
	b := &blocked{
		leapMultiplier: 1,
		origins:        make([]uint32, 2*pairs),
		seen:           make([]uint8, pairs+1), // a spare symbol lies above the top card
	}
	for range drawWidth {
		b.leapMultiplier *= multiplier
		b.leapIncrement = step(b.leapIncrement)
	}
	for location := range b.origins {
		b.origins[location] = uint32(location)
	}
	return b
}

func (b *blocked) count(first uint32, turns []int64) {
	pairs := len(b.origins) / 2
	for i := range turns {
		state := first + uint32(i)
		for j := range b.states {
			b.states[j], state = state, step(state)
		}
		clear(b.seen)
		b.tally = tally{above: uint32(pairs), miss: 0, misses: 0}
		for left := len(b.origins); left > 0; left -= blockCards {
			swaps := b.swaps[:min(left, blockCards)]
			drawBlock(b, swaps, left)
			dealBlock(b, swaps, left)
		}
		turns[i] = int64(pairs) + int64(b.tally.misses)
	}
}

// drawBlock computes the swaps of the top cards among those left to deal, and
// steps b.states past them. It writes on to a multiple of drawWidth.
//
//go:noescape
func drawBlock(b *blocked, swaps []uint32, left int)

// dealBlock makes those swaps, and adds the cards that they deal to b.tally.
// It reads lookahead swaps past the end.
//
//go:noescape
func dealBlock(b *blocked, swaps []uint32, left int)
