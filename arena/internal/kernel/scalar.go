package kernel

const (
	// fractionBits is the precision of a reciprocal. A remainder is exact if it
	// covers the 31 bits of a state and the 16 of a divisor, and the product of
	// a fraction and a divisor then still fits in 64 bits.
	fractionBits = 31 + 16
	// maxScalarPairs is the largest board with such divisors. It is also about
	// the largest whose deck and reciprocals stay in a core's own cache.
	maxScalarPairs = 1 << 15
)

// scalar counts one game at a time, in the same pass that deals it.
type scalar struct {
	deck        []uint32 // sorted between games
	reciprocals []uint64 // of each location plus 1, rounded up
	seen        []uint8  // 1 for each symbol that lies at least two locations above
}

func newScalar(pairs int) *scalar {
	s := &scalar{
		deck:        sortedDeck(pairs),
		reciprocals: make([]uint64, 2*pairs),
		seen:        make([]uint8, pairs+1), // a spare symbol lies above the top card
	}
	for location := range s.reciprocals {
		s.reciprocals[location] = (1<<fractionBits-1)/uint64(location+1) + 1
	}
	return s
}

func (s *scalar) count(first uint32, turns []int64) {
	for i := range turns {
		clear(s.seen)
		turns[i] = int64(len(s.deck)/2) + int64(s.misses(first+uint32(i)))
	}
}

// misses deals the game that starts from state, and counts it.
func (s *scalar) misses(state uint32) uint32 {
	deck, seen, reciprocals := s.deck, s.seen, s.reciprocals[:len(s.deck)]
	above := uint32(len(deck) / 2)
	var miss, misses uint32
	for location := len(deck) - 1; location >= 0; location-- {
		swap := remainder(state%modulus, uint64(location+1), reciprocals[location])
		state = step(state)

		// Nothing reads this location again, so it gets the next game's card.
		symbol := deck[swap]
		deck[swap] = deck[location]
		deck[location] = uint32(location) / 2

		// A card is lone if its symbol is in seen, and every other card of a
		// run costs a miss.
		miss = uint32(seen[symbol]) &^ miss
		misses += miss
		seen[above] = 1
		above = symbol
	}
	return misses
}

// remainder returns state % divisor without dividing: it scales the fractional
// part of state/divisor back up.
func remainder(state uint32, divisor, reciprocal uint64) uint64 {
	fraction := uint64(state) * reciprocal % (1 << fractionBits)
	return fraction * divisor >> fractionBits
}

func sortedDeck(pairs int) []uint32 {
	deck := make([]uint32, 2*pairs)
	for location := range deck {
		deck[location] = uint32(location / 2)
	}
	return deck
}
