package kernel

// A reader counts a play from a deck.
type reader struct {
	seen []uint8 // 1 for each symbol met so far, and one spare
}

func newReader(pairs int) reader { return reader{make([]uint8, pairs+1)} }

func (r reader) misses(deck []int32, play Play) int {
	clear(r.seen)
	top, start := len(deck)-1, newWalk(deck)
	switch play {
	case Alex:
		return int(r.follow(start, deck, top, -1).misses)
	case Reverse:
		return int(r.follow(start, deck, 0, 1).misses)
	case Evens:
		odds := r.follow(start, deck, top, -2)
		return int(r.follow(odds, deck, top-1, -2).misses)
	case Cautious:
		return r.cautious(deck)
	default:
		return survey(deck)
	}
}

// A walk counts Alex's misses against the order of exploring, so that a card is
// lone if its symbol has been met, and not last.
type walk struct {
	last   int32  // the last symbol, which is not yet in seen
	missed uint32 // 1 if it cost a miss
	misses uint32
}

func newWalk(deck []int32) walk { return walk{last: int32(len(deck) / 2)} }

func (w walk) meet(symbol int32, seen []uint8) walk {
	missed := uint32(seen[symbol]) &^ w.missed // Every other card of a run costs a miss.
	seen[w.last] = 1
	return walk{last: symbol, missed: missed, misses: w.misses + missed}
}

// follow takes a walk on from a location, by a stride, to the end of the deck.
func (r reader) follow(w walk, deck []int32, location, stride int) walk {
	for ; uint(location) < uint(len(deck)); location += stride {
		w = w.meet(deck[location], r.seen)
	}
	return w
}

// cautious counts a miss for every second location that leaves a card single.
func (r reader) cautious(deck []int32) int {
	misses, singles := 0, 0
	for i := 1; i < len(deck); i += 2 {
		misses += min(singles, 1)
		for _, symbol := range deck[i-1 : i+1] {
			singles += 1 - 2*int(r.seen[symbol])
			r.seen[symbol] = 1
		}
	}
	return misses
}

func survey(deck []int32) int {
	misses := 0
	for i := 1; i < len(deck); i += 2 {
		if deck[i-1] != deck[i] {
			misses++
		}
	}
	return misses
}
