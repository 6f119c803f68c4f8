package kernel

// staged deals boards that outgrow the cache, where the time goes in waiting
// for cards. Go has no prefetch, so it computes the swaps ahead and leaves the
// count for later. The loop that remains is so short that the CPU runs far
// ahead in it, and fetches many cards at once.
type staged struct {
	reader reader
	deck   []int32
	swaps  [1024]uint32
}

func newStaged(pairs int) *staged {
	return &staged{reader: newReader(pairs), deck: make([]int32, 2*pairs)}
}

// deal shuffles the deck, len(s.swaps) locations at a time.
func (s *staged) deal(seed int) {
	deck, state := s.deck, uint32(seed)
	for location := range deck {
		deck[location] = int32(location >> 1)
	}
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

func (s *staged) misses(play Play) int { return s.reader.misses(s.deck, play) }
