// Package kernel counts the turns of perfect-memory play from the deck, without
// playing the games. [PlayOf] says which entrants it can count, and [New] makes
// a [Counter] for them.
//
// A score is one turn for each pair, plus the misses. Line the cards up in the
// order of exploring, and call one lone if its mate comes later, and not next.
// Alex meets every run of lone cards at the start of a turn and flips them two
// by two. If one is left over, he misses once more, because the card after it
// is not its mate. So each run costs half its length in misses, rounded up.
//
// The LCG has four paths. With AVX2, small boards are laned (32 games at once)
// and the rest blocked (one game, eight cards at once). Elsewhere, and under the
// purego build tag, small boards are scalar and the rest staged. Other dealers
// hand over their decks.
package kernel

import "example.com/memarena/strategies/game"

// The LCG steps its state to (state*multiplier + increment) % modulus.
const (
	multiplier = 1103515245
	increment  = 12345
	modulus    = 1 << 31
)

// step returns the LCG's next state, unreduced: the top bit never reaches the
// others, so dropping it can wait until the state is used.
func step(state uint32) uint32 { return state*multiplier + increment }

// maxLanedPairs is the largest board on which a difference of two scores fits
// in a byte. Laned work grows with the square of the board, so that little more
// would pay.
const maxLanedPairs = 127

// A Counter counts the games of some plays, under one set of rules. It is not
// safe for concurrent use, and once made it does not allocate.
type Counter struct {
	pairs int
	plays []Play

	// Just one of these is set.
	lanes  lanedPath
	single singlePath
	decks  *reader
}

// A lanedPath deals and counts many small games at once.
type lanedPath interface {
	count(first int, turns [][]int64)
	sum(first, games int, sums Sums)
}

// A singlePath deals one game at a time.
type singlePath interface {
	deal(seed int)
	misses(Play) int
}

// New returns a Counter for plays that [PlayOf] gave under the same rules. It
// takes the fastest path that the CPU can run, and holds under 10 MB on the
// largest board.
func New(rules game.Rules, plays []Play) *Counter {
	return newCounter(rules, plays, hasVectors())
}

func newCounter(rules game.Rules, plays []Play, vectors bool) *Counter {
	c := &Counter{pairs: rules.Pairs, plays: plays}
	switch {
	case rules.Dealer != game.LCG:
		c.decks = new(newReader(rules.Pairs))
	case !vectors && rules.Pairs <= maxScalarPairs:
		c.single = newScalar(rules.Pairs)
	case !vectors:
		c.single = newStaged(rules.Pairs)
	case rules.Pairs <= maxLanedPairs:
		c.lanes = newLaned(rules.Pairs, plays)
	default:
		c.single = newBlocked(rules.Pairs)
	}
	return c
}

// Deals reports whether the counter deals for itself, in [Counter.Count].
// If not, it must be given each deck, in [Counter.CountDeck].
func (c *Counter) Deals() bool { return c.decks == nil }

// Count sets turns[p][i] to the score of play p on seed first+i. The rows must
// be of one length.
func (c *Counter) Count(first int, turns [][]int64) {
	if c.lanes != nil {
		c.lanes.count(first, turns)
		return
	}
	for i := range turns[0] {
		c.single.deal(first + i)
		for p, play := range c.plays {
			turns[p][i] = int64(c.pairs + c.single.misses(play))
		}
	}
}

// CountDeck sets turns[p][i] to the score of play p on a deck.
func (c *Counter) CountDeck(deck []int32, turns [][]int64, i int) {
	for p, play := range c.plays {
		turns[p][i] = int64(c.pairs + c.decks.misses(deck, play))
	}
}

// CanSum reports whether [Counter.Sum] may be called. It is there for the games
// that cost less to count than to tally one by one.
func (c *Counter) CanSum() bool { return c.lanes != nil }

// Sum counts the games on some seeds from first on, and hands over only their bins.
func (c *Counter) Sum(first, games int, sums Sums) { c.lanes.sum(first, games, sums) }

// Sums takes in bins. Bins of one value come in the order of their seeds.
type Sums interface {
	// AddScores takes games on which a play had one score.
	AddScores(play int, bin Bin)
	// AddDifferences takes games on which the score of play a, less that of a
	// later play b, had one value.
	AddDifferences(a, b int, bin Bin)
}

// A Bin is some games that share a value.
type Bin struct {
	Value int64
	Games int64
	Seed  int // the lowest
}
