//go:build !purego

package kernel

import (
	"bytes"
	"slices"
)

const (
	// lanes is the number of bytes in an AVX2 register.
	lanes = 32
	// traceWidth is the number of cards that traceCards follows at once.
	traceWidth = 8
	// symbolZero is how symbol 0 is stored. VPSHUFB looks up the 16 bytes from
	// there on, and turns the 128 after them into 0.
	symbolZero = 0x70 //nolint:unused // The assembly reads it.
	// fewPairs is the largest board whose set of symbols stays in registers.
	fewPairs = 32
	// drawnBatches is the number of batches whose swaps are drawn at once.
	drawnBatches = 8
	// spanGames is the number of games that are binned at once, a multiple of
	// those that are drawn at once.
	spanGames = 8192
)

// A row holds one byte for each game of a batch.
type row [lanes]uint8

// laned counts a batch of 32 games at once with AVX2, one in each byte lane.
// Its limit is following the cards through the swaps: two instructions for each
// pair of locations, which already keep the vector units nearly full.
type laned struct {
	pairs  int
	plays  []Play
	routes [][]uint32 // by play: the offset of each location's row, the last explored first

	next  uint32 // the seed of the draws' first lane
	draws []draw // by location

	swaps   []row // by batch, then location: the one that the shuffle swaps it with
	symbols []row // by location
	digests []row // along a route: it changes at each new symbol; all zero between counts

	misses      [][spanGames]uint8 // by play, then game
	differences [spanGames]uint8
}

// A draw steps one location's swaps from batch to batch, with no division. The
// LCG is linear, so 32 seeds later its state is further on by a constant. The
// remainder then moves by one of two constants: which, depends on whether the
// state has passed a multiple of the modulus.
type draw struct {
	states [lanes]uint32 // unreduced, in the order of packed
	swaps  row

	stride            uint32    // what a state gains
	loss, wrappedLoss uint32    // what a swap loses, modulo the choices, in every byte
	choices           uint32    // the location plus 1, in every byte
	_                 [4]uint32 // keeps the next draw's rows aligned
}

// packed returns the index of the state that VPACKSSDW and VPACKSSWB bring to a
// lane. They work on each half of a register separately.
func packed(lane int) int { return lane%16/4*8 + lane/16*4 + lane%4 }

func newLaned(pairs int, plays []Play) lanedPath {
	cards := 2 * pairs
	l := &laned{
		pairs:   pairs,
		plays:   plays,
		draws:   make([]draw, cards),
		swaps:   make([]row, drawnBatches*cards+traceWidth),
		symbols: make([]row, cards+traceWidth),
		digests: make([]row, cards),
		misses:  make([][spanGames]uint8, len(plays)),
	}
	for _, play := range plays {
		l.routes = append(l.routes, routeOf(orderOf(play, pairs), cards))
	}
	const everyByte = 0x01010101
	stride := uint32(lanes)
	for location := cards - 1; location >= 0; location-- {
		d, choices := &l.draws[location], uint32(location+1)
		d.stride = stride % modulus
		d.loss = (choices - d.stride%choices) % choices * everyByte
		d.wrappedLoss = (modulus - d.stride) % choices * everyByte
		d.choices = choices * everyByte
		stride *= multiplier
	}
	l.seek(0)
	return l
}

func routeOf(o order, cards int) []uint32 {
	route := make([]uint32, cards)
	for location := range uint32(cards) {
		route[o.rank(location)] = location * lanes
	}
	if o.backwards == 0 {
		slices.Reverse(route)
	}
	return route
}

// seek sets the draws to the batch that starts at a seed.
func (l *laned) seek(first uint32) {
	l.next = first
	for lane := range lanes {
		state := first + uint32(lane)
		for location := len(l.draws) - 1; location >= 0; location-- {
			d := &l.draws[location]
			d.states[packed(lane)] = state
			d.swaps[lane] = uint8(state % modulus % uint32(location+1))
			state = step(state)
		}
	}
}

// countSpan fills l.misses for at most spanGames games. It counts whole batches:
// lanes past the last seed wrap around to seed 0, which does no harm.
func (l *laned) countSpan(first, games int) {
	if l.next != uint32(first) {
		l.seek(uint32(first))
	}
	cards := 2 * l.pairs
	for batch := range roundUp(games, lanes) / lanes {
		if batch%drawnBatches == 0 {
			drawSwaps(l.swaps, l.draws)
			l.next += drawnBatches * lanes
		}
		traceCards(l.symbols, l.swaps[batch%drawnBatches*cards:][:cards])
		for p, play := range l.plays {
			l.countBatch(play, l.routes[p], (*row)(l.misses[p][batch*lanes:]))
		}
	}
}

func (l *laned) countBatch(play Play, route []uint32, misses *row) {
	switch {
	case play == Survey:
		surveyMisses(misses, l.symbols[:len(route)])
	case play == Cautious:
		digestSymbols(l.digests, l.symbols, route)
		cautiousMisses(misses, l.digests)
	case l.pairs <= fewPairs:
		alexMissesOfFew(misses, l.symbols, route)
	default:
		digestSymbols(l.digests, l.symbols, route)
		alexMisses(misses, l.digests, l.symbols, route)
	}
}

func (l *laned) count(first int, turns [][]int64) {
	for done := 0; done < len(turns[0]); done += spanGames {
		games := min(spanGames, len(turns[0])-done)
		l.countSpan(first+done, games)
		pairs := int64(l.pairs)
		for p := range l.plays {
			scores := turns[p][done:][:games]
			for i, misses := range l.misses[p][:games] {
				scores[i] = pairs + int64(misses)
			}
		}
	}
}

func (l *laned) sum(first, games int, sums Sums) {
	for games > 0 {
		span := min(spanGames, games)
		l.countSpan(first, span)
		for b := range l.plays {
			eachBin(l.misses[b][:span], first, func(bin Bin) {
				bin.Value += int64(l.pairs)
				sums.AddScores(b, bin)
			})
			for a := range b {
				subtract(l.differences[:span], &l.misses[a], &l.misses[b])
				eachBin(l.differences[:span], first, func(bin Bin) { sums.AddDifferences(a, b, bin) })
			}
		}
		first += span
		games -= span
	}
}

// eachBin sorts signed bytes, one for each seed from first on, into bins. They
// lie close together, so it looks for each value in turn, outwards from the
// first: package bytes does that in vectors.
func eachBin(values []uint8, first int, add func(Bin)) {
	for left, try := len(values), 0; left > 0; try++ {
		value := values[0] + uint8(try>>1^-(try&1)) // 0, -1, 1, -2, 2...
		at := bytes.IndexByte(values, value)
		if at < 0 {
			continue
		}
		games := bytes.Count(values[at:], values[at:at+1])
		add(Bin{Value: int64(int8(value)), Games: int64(games), Seed: first + at})
		left -= games
	}
}

// drawSwaps fills drawnBatches batches of swaps, and steps the draws past them.
//
//go:noescape
func drawSwaps(swaps []row, draws []draw)

// traceCards deals one batch. It reads and writes on to a multiple of traceWidth.
//
//go:noescape
func traceCards(symbols, swaps []row)

// digestSymbols follows a route, and sets each digest from the set of symbols
// met so far. It differs from the last digest just if the set has grown.
//
//go:noescape
func digestSymbols(digests, symbols []row, route []uint32)

// alexMisses counts the misses of Alex's rule along a route, and clears the digests.
//
//go:noescape
func alexMisses(misses *row, digests, symbols []row, route []uint32)

// alexMissesOfFew is digestSymbols and alexMisses in one pass, up to fewPairs.
//
//go:noescape
func alexMissesOfFew(misses *row, symbols []row, route []uint32)

// cautiousMisses counts the misses of [Cautious], and clears the digests.
//
//go:noescape
func cautiousMisses(misses *row, digests []row)

// surveyMisses counts the misses of [Survey].
//
//go:noescape
func surveyMisses(misses *row, symbols []row)

// subtract sets differences to a-b. It writes on to a multiple of lanes.
//
//go:noescape
func subtract(differences []uint8, a, b *[spanGames]uint8)
