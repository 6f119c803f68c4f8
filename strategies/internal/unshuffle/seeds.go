package unshuffle

import (
	"math/bits"

	"example.com/memarena/shuffle"
)

// maxTop is the most cards that a search takes. Each one about doubles its work.
const maxTop = 12

// The generator of [shuffle.LCG].
const (
	stateBits  = 31
	states     = shuffle.MaxSeed + 1
	multiplier = 1103515245
	increment  = 12345
	inverse    = 4005161829 // of the multiplier, modulo 2^32
)

// listSeeds lists in a buffer, in no fixed order, every seed whose deck has the
// symbols top at its highest locations, highest first. There must be from 1 to
// maxTop of them, and fewer than the deck has cards. If the seeds outnumber the
// buffer's capacity, it stops there and reports false.
//
// Step t of the shuffle fixes the t-th card from the top, by fetching it from
// the location state % (cards-t). So a symbol seen there gives that remainder,
// but for which of its two cards it is. The runs of states with given remainders
// are a coset of a lattice, and its few points in the cube of 31-bit numbers can
// be found without trying the rest.
func listSeeds(buffer []int32, cards int, top []int32) (seeds []int32, all bool) {
	s := search{cards: cards, top: top}
	s.walk.found = buffer[:0]
	s.spanLattice()
	all = s.trySources(0)
	return buffer[:len(s.walk.found)], all
}

// A search tries each way in which the shuffle can have fetched the top cards.
type search struct {
	cards   int
	top     []int32
	sources [maxTop]int // the location from which each step fetched its card
	evenest int         // the step whose modulus has the most factors of two
	walk    walk
}

// modulus splits the number of cards that a step picks from into odd<<twos.
func (s *search) modulus(step int) (odd int64, twos int) {
	twos = bits.TrailingZeros(uint(s.cards - step))
	return int64(s.cards-step) >> twos, twos
}

// spanLattice sets up the differences between two runs of states, taken as any
// integers, that have the same remainders.
func (s *search) spanLattice() {
	l := &s.walk.lattice
	l.dimension = len(s.top)
	var lowBits int
	for step := range s.top {
		_, twos := s.modulus(step)
		if twos > lowBits {
			s.evenest, lowBits = step, twos
		}
	}
	// A state's low bits follow from the seed's, so two such seeds share them.
	odd, _ := s.modulus(0)
	l.basis[0][0] = odd << lowBits
	difference := uint32(l.basis[0][0])
	for step := 1; step < len(s.top); step++ {
		odd, _ := s.modulus(step)
		difference *= multiplier
		l.basis[0][step] = withLowBits(0, odd, difference, stateBits)
		l.basis[step][step] = odd << stateBits
	}
	l.reduce()
}

// trySources tries both cards of each symbol from a step on, and reports
// whether there was room for the seeds.
func (s *search) trySources(step int) bool {
	if step == len(s.top) {
		run, possible := s.someRun()
		return !possible || s.walk.coset(&run)
	}
	for twin := range 2 {
		location, free := s.follow(2*int(s.top[step])+twin, step)
		s.sources[step] = location
		if free && !s.trySources(step+1) {
			return false
		}
	}
	return true
}

// follow returns where some steps leave the card that started at a location,
// unless one of them has fetched it.
func (s *search) follow(start, steps int) (location int, free bool) {
	location = start
	for step, source := range s.sources[:steps] {
		switch location {
		case source:
			return 0, false
		case s.cards - 1 - step:
			location = source
		}
	}
	return location, true
}

// someRun returns a run of states, of any size, whose remainders are the
// sources. There is none if they disagree about the seed's low bits.
func (s *search) someRun() (run vector, possible bool) {
	seed := uint32(s.sources[s.evenest])
	for range s.evenest {
		seed = (seed - increment) * inverse
	}
	state := seed
	for step := range s.top {
		_, twos := s.modulus(step)
		if bits.TrailingZeros32(state^uint32(s.sources[step])) < twos {
			return run, false
		}
		state = state*multiplier + increment
	}

	odd, _ := s.modulus(0)
	_, lowBits := s.modulus(s.evenest)
	run[0] = withLowBits(int64(s.sources[0]), odd, seed, lowBits)
	state = uint32(run[0])
	for step := 1; step < len(s.top); step++ {
		odd, _ := s.modulus(step)
		state = state*multiplier + increment
		run[step] = withLowBits(int64(s.sources[step]), odd, state, stateBits)
	}
	return run, true
}

// withLowBits adds multiples of an odd number to a value until its lowest bits
// are those of low: the Chinese remainder theorem, a bit at a time.
func withLowBits(value, odd int64, low uint32, count int) int64 {
	for bit := range count {
		wrong := (value ^ int64(low)) & (1 << bit)
		value += odd * wrong
	}
	return value
}
