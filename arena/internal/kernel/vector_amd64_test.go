//go:build !purego

package kernel

import (
	"math/rand/v2"
	"testing"

	"example.com/memarena/shuffle"
)

func needVectors(t *testing.T) {
	t.Helper()
	if !hasVectors() {
		t.Skip("the CPU has no AVX2")
	}
}

// Every path gives the same turns, so no other test would notice a slow choice.
func TestNewChoosesVectorPaths(t *testing.T) {
	needVectors(t)
	for pairs, want := range map[int]string{1: "laned", maxLanedPairs: "laned", maxLanedPairs + 1: "blocked"} {
		if got := pathOf(New(lcg(pairs), allPlays())); got != want {
			t.Errorf("%d pairs: got %s, want %s", pairs, got, want)
		}
	}
}

// A score could hide one wrong swap, and only a few divisions come near their
// bound of error. So this compares whole deals, on both sides of roughUntil.
func TestBlockedDealsTheLCGsDeck(t *testing.T) {
	needVectors(t)
	random := rand.New(rand.NewPCG(1, 2))
	b, deck := newBlocked(roughUntil).(*blocked), make([]int32, 2*roughUntil)
	for range 5000 {
		seed := int(random.Int32())
		b.deal(seed)
		shuffle.LCG(deck, seed)
		for card, place := range b.places {
			if int(deck[place]) != card/2 {
				t.Fatalf("seed %d: symbol %d is placed at %d, which holds %d", seed, card/2, place, deck[place])
			}
		}
	}
}

// The LCG seldom deals a run that fills a word, or a late fresh start.
func TestBlockedCountsOddDecks(t *testing.T) {
	needVectors(t)
	const pairs = 200
	random := rand.New(rand.NewPCG(3, 4))
	b, deck := newBlocked(pairs).(*blocked), make([]int32, 2*pairs)
	for range 500 {
		// Each stretch holds whole pairs: their first cards, and then their second.
		for low := 0; low < pairs; {
			size := 1 + random.IntN(pairs-low)
			for i, mate := range random.Perm(size) {
				symbol, first, second := low+i, 2*low+i, 2*low+size+mate
				deck[first], deck[second] = int32(symbol), int32(symbol)
				b.places[2*symbol], b.places[2*symbol+1] = uint32(second), uint32(first)
			}
			low += size
		}
		for _, play := range allPlays() {
			if got, want := b.misses(play), newReader(pairs).misses(deck, play); got != want {
				t.Fatalf("play %d misses %d times, want %d, on %v", play, got, want, deck)
			}
		}
	}
}
