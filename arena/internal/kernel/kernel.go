// Package kernel counts Alex's turns on the LCG shuffle for many consecutive
// seeds, without playing the games. Make a [Counter] with [New], and call
// [Counter.Count].
//
// Alex's score is one turn for each pair, plus his misses. Call a card lone if
// its mate lies above it, and not directly above. He meets every run of lone
// cards at the start of a turn and flips them two by two. If one is left over,
// he misses once more, because the card after it is not its mate. So each run
// costs half its length in misses, rounded up. That can be counted from either
// end and without a branch, which lets it follow the shuffle from the top down.
//
// There are four paths. With AVX2, small boards are laned (32 games at once)
// and the rest blocked (swaps computed ahead, cards prefetched). Elsewhere, and
// under the purego build tag, small boards are scalar (one pass) and the rest
// staged (a short loop for each job).
package kernel

// The LCG steps its state to (state*multiplier + increment) % modulus.
const (
	multiplier = 1103515245
	increment  = 12345
	modulus    = 1 << 31
)

// A Counter counts games on one size of board. It is not safe for concurrent
// use, so each worker needs its own.
type Counter struct {
	path path
}

// A path is one way to count. All of them give the same turns.
type path interface {
	count(first uint32, turns []int64)
}

// New returns a Counter for a board of 1 to 1,000,000 pairs, on the fastest
// path that the CPU can run. It holds 9 MB on the largest board.
func New(pairs int) *Counter {
	if vector, ok := newVector(pairs); ok {
		return &Counter{vector}
	}
	return &Counter{newPortable(pairs)}
}

// Count sets turns[i] to Alex's score on seed first+i. The seeds must lie in
// 0 to 2^31-1. It does not allocate.
func (c *Counter) Count(first int, turns []int64) {
	c.path.count(uint32(first), turns)
}

// newPortable returns the path for a board that every CPU can run.
func newPortable(pairs int) path {
	if pairs <= maxScalarPairs {
		return newScalar(pairs)
	}
	return newStaged(pairs)
}

// step returns the LCG's next state, unreduced: the top bit never reaches the
// others, so dropping it can wait until the state is used.
func step(state uint32) uint32 {
	return state*multiplier + increment
}
