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

// scalar deals one game at a time. The loop mostly waits on its multiplications,
// so it counts Alex on the way for nothing.
type scalar struct {
	reader       reader
	sorted, deck []int32
	reciprocals  []uint64 // of each location plus 1, rounded up
	alexMisses   int
}

func newScalar(pairs int) *scalar {
	s := &scalar{
		reader:      newReader(pairs),
		sorted:      make([]int32, 2*pairs),
		deck:        make([]int32, 2*pairs),
		reciprocals: make([]uint64, 2*pairs),
	}
	for location := range s.reciprocals {
		s.sorted[location] = int32(location / 2)
		s.reciprocals[location] = (1<<fractionBits-1)/uint64(location+1) + 1
	}
	return s
}

func (s *scalar) deal(seed int) {
	copy(s.deck, s.sorted)
	clear(s.reader.seen)
	deck, seen, reciprocals := s.deck, s.reader.seen, s.reciprocals[:len(s.deck)]
	state, w := uint32(seed), newWalk(deck)
	for location := len(deck) - 1; location >= 0; location-- {
		swap := remainder(state%modulus, uint64(location+1), reciprocals[location])
		state = step(state)

		symbol := deck[swap]
		deck[swap], deck[location] = deck[location], symbol
		w = w.meet(symbol, seen)
	}
	s.alexMisses = int(w.misses)
}

func (s *scalar) misses(play Play) int {
	if play == Alex {
		return s.alexMisses
	}
	return s.reader.misses(s.deck, play)
}

// remainder returns state % divisor without dividing: it scales the fractional
// part of state/divisor back up.
func remainder(state uint32, divisor, reciprocal uint64) uint64 {
	fraction := uint64(state) * reciprocal % (1 << fractionBits)
	return fraction * divisor >> fractionBits
}
