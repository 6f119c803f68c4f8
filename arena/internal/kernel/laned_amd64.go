//go:build !purego

package kernel

const (
	// lanes is the number of bytes in an AVX2 register.
	lanes = 32
	// maxLanedPairs is the largest board whose locations fit in a byte. The
	// work grows with the square of the board, so more would not pay anyway.
	maxLanedPairs = 128
	// traceWidth is the number of locations that traceCards follows at once.
	traceWidth = 4
)

// A row holds one byte for each of the games being counted.
type row [lanes]uint8

// laned counts 32 games at once with AVX2, one in each byte lane. Its slices
// are indexed by location.
type laned struct {
	draws   []draw
	swaps   []row // the location that the shuffle swaps this one with
	origins []row // where the card that ends up here lay before the shuffle
	lone    []row // not zero for a lone card; all zero between batches
}

// A draw lets one division find a location's swap in every lane. The LCG is
// linear, so at a given step each lane's state is ahead of lane 0's by an
// offset that does not depend on the seed. Its remainder therefore differs from
// lane 0's by one of two constants: which, depends on whether adding the offset
// wraps around the modulus.
type draw struct {
	offset     [lanes]uint32
	lag        row // what to take from lane 0's remainder, modulo location+1
	wrappedLag row // the same, where the state has wrapped
}

func newLaned(pairs int) *laned {
	cards := 2 * pairs
	padded := (cards + traceWidth - 1) / traceWidth * traceWidth
	l := &laned{
		draws:   newDraws(cards),
		swaps:   make([]row, padded),
		origins: make([]row, padded),
		lone:    make([]row, cards),
	}
	// The padding swaps with itself, so that it moves no card.
	for location := cards; location < padded; location++ {
		for lane := range lanes {
			l.swaps[location][lane] = uint8(location)
		}
	}
	return l
}

func newDraws(cards int) []draw {
	draws := make([]draw, cards)
	stride := uint32(1) // between the states of neighbouring lanes
	for location := cards - 1; location >= 0; location-- {
		d, choices := &draws[location], uint32(location+1)
		for lane := range uint32(lanes) {
			offset := lane * stride % modulus
			d.offset[lane] = offset
			d.lag[lane] = uint8((choices - offset%choices) % choices)
			d.wrappedLag[lane] = uint8((modulus - offset) % choices)
		}
		stride *= multiplier
	}
	return draws
}

// count always plays whole batches, and drops the games that were not asked
// for. Lanes past the last seed wrap around to seed 0, which does no harm.
func (l *laned) count(first uint32, turns []int64) {
	pairs := int64(len(l.lone) / 2)
	var misses row
	for ; len(turns) > 0; first += lanes {
		drawSwaps(l.swaps, l.draws, first)
		traceCards(l.origins, l.swaps)
		markLone(l.lone, l.origins)
		countMisses(&misses, l.lone)

		batch := turns[:min(lanes, len(turns))]
		for lane := range batch {
			batch[lane] = pairs + int64(misses[lane])
		}
		turns = turns[len(batch):]
	}
}

// drawSwaps fills the first len(draws) rows of swaps for the seeds from first on.
//
//go:noescape
func drawSwaps(swaps []row, draws []draw, first uint32)

// traceCards fills origins from swaps. Both have the same length, a multiple
// of traceWidth.
//
//go:noescape
func traceCards(origins, swaps []row)

// markLone marks the lone cards in the first len(lone) rows of origins.
//
//go:noescape
func markLone(lone, origins []row)

// countMisses counts each game's misses, and clears lone for the next batch.
//
//go:noescape
func countMisses(misses *row, lone []row)
