package kernel

// staged counts one game at a time on boards that outgrow the cache, where the
// time goes in waiting for cards. Go has no prefetch, so it computes the swaps
// ahead and leaves the count for later. The loop that remains is so short that
// the CPU runs far ahead in it, and fetches many cards at once.
type staged struct {
	deck  []uint32 // sorted between games
	seen  []uint8  // 1 for each symbol that lies at least two locations above
	swaps [1024]uint32
}

func newStaged(pairs int) *staged {
	return &staged{
		deck: sortedDeck(pairs),
		seen: make([]uint8, pairs+1), // a spare symbol lies above the top card
	}
}

func (s *staged) count(first uint32, turns []int64) {
	for i := range turns {
		s.deal(first + uint32(i))
		clear(s.seen)
		turns[i] = int64(len(s.deck)/2) + int64(s.misses())
	}
}

// deal shuffles the deck, len(s.swaps) locations at a time.
func (s *staged) deal(state uint32) {
	deck := s.deck
	for high := len(deck); high > 0; high -= len(s.swaps) {
		low := max(0, high-len(s.swaps))
		top := deck[low:high]
		swaps := s.swaps[:len(top)]
		// A table of reciprocals would cost more in cache misses than it saves.
		for i := len(swaps) - 1; i >= 0; i-- {
			swaps[i] = state % modulus % uint32(low+i+1)
			state = step(state)
		}
		for i := len(swaps) - 1; i >= 0; i-- {
			swap := swaps[i]
			top[i], deck[swap] = deck[swap], top[i]
		}
	}
}

// misses counts the dealt game as scalar.misses does, and sorts the deck again.
func (s *staged) misses() uint32 {
	deck, seen := s.deck, s.seen
	above := uint32(len(deck) / 2)
	var miss, misses uint32
	for location := len(deck) - 1; location >= 0; location-- {
		symbol := deck[location]
		deck[location] = uint32(location) / 2

		miss = uint32(seen[symbol]) &^ miss
		misses += miss
		seen[above] = 1
		above = symbol
	}
	return misses
}
