// Package shuffle deals decks for solitaire Memory.
//
// A deck has one symbol for each location. The caller makes it, two cards for
// each pair, and [LCG], [Uniform] or [Pairing] overwrites it with the symbols
// 0 to pairs-1, twice each. A deal is the same on every platform and in every
// release, because saved results depend on it.
package shuffle

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"sync"
)

const (
	// MaxPairs is the size of the largest board.
	MaxPairs = 1_000_000
	// MaxSeed is the last seed; the first is 0.
	MaxSeed = 1<<31 - 1
)

// LCG deals the shuffle of TopCoder problem 16009, MemoryGame. It is the
// canonical deal, and not a fair one.
func LCG(deck []int32, seed int) {
	sorted(deck)
	state := uint32(seed)
	for i := len(deck) - 1; i > 0; i-- {
		// The top bit never reaches the others, so it is dropped on use, off the critical path.
		j := state % (1 << 31) % uint32(i+1)
		deck[i], deck[j] = deck[j], deck[i]
		state = state*1103515245 + 12345
	}
}

// Uniform deals a fair shuffle. Without the salt, neither the seed nor the
// cards seen so far tell anything about the rest.
func Uniform(deck []int32, seed int, salt string) {
	sorted(deck)
	source := sources.Get().(*rand.ChaCha8)
	defer sources.Put(source)
	source.Seed(Key("deal", seed, salt))
	rand.New(source).Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
}

// sources only saves an allocation for each deal: every use keys its source anew.
var sources = sync.Pool{New: func() any { return new(rand.ChaCha8) }}

// Key hashes a seed and a salt into the key of a random stream. Each use of a
// seed has a label of its own, so that no stream gives away another.
func Key(label string, seed int, salt string) [32]byte {
	text := make([]byte, 0, 256)
	text = append(text, "memarena/"...)
	text = append(text, label...)
	text = append(text, 0)
	text = binary.BigEndian.AppendUint32(text, uint32(seed))
	return sha256.Sum256(append(text, salt...))
}

func sorted(deck []int32) {
	for i := range deck {
		deck[i] = int32(i >> 1)
	}
}
