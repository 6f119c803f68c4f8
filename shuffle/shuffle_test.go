package shuffle_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/memarena/shuffle"
)

func Example() {
	deck := make([]int32, 2*7)
	shuffle.LCG(deck, 123456)
	fmt.Println(deck)
	// Output: [6 1 3 5 4 3 0 5 2 6 4 1 0 2]
}

func ExampleNumberGame() {
	fmt.Println(shuffle.NumberGame([]int{2, 5, 3, 4}))
	// Output: [3 2 5 4] <nil>
}

// Saved results depend on these decks. They come from a separate implementation
// of SHA-256 keying, ChaCha8Rand and the Fisher-Yates shuffle.
func TestUniformIsPinned(t *testing.T) {
	for _, c := range []struct {
		seed int
		salt string
		want []int32
	}{
		{0, "", []int32{4, 2, 0, 4, 1, 2, 0, 5, 3, 1, 5, 6, 6, 3}},
		{shuffle.MaxSeed, "", []int32{6, 1, 4, 1, 3, 0, 2, 2, 4, 6, 5, 5, 3, 0}},
		{0, "pepper", []int32{2, 2, 1, 3, 4, 5, 6, 0, 6, 5, 4, 3, 1, 0}},
	} {
		deck := make([]int32, 14)
		if shuffle.Uniform(deck, c.seed, c.salt); !slices.Equal(deck, c.want) {
			t.Errorf("seed %d, salt %q: got %v, want %v", c.seed, c.salt, deck, c.want)
		}
	}
}

// chiSquare returns how many standard deviations the counts lie from being equal.
func chiSquare[K comparable](counts map[K]int, kinds, draws int) float64 {
	each := float64(draws) / float64(kinds)
	sum := each * float64(kinds-len(counts))
	for _, count := range counts {
		sum += (float64(count) - each) * (float64(count) - each) / each
	}
	return (sum - float64(kinds-1)) / math.Sqrt(2*float64(kinds-1))
}

func TestUniformIsFairAndTheLCGIsNot(t *testing.T) {
	const decks, draws = 90, 45_000 // 6!/2^3 decks of three pairs
	uniform, lcg := map[[6]int32]int{}, map[[6]int32]int{}
	for seed := range draws {
		var deck [6]int32
		shuffle.Uniform(deck[:], seed, "")
		uniform[deck]++
		shuffle.LCG(deck[:], seed)
		lcg[deck]++
	}
	if z := chiSquare(uniform, decks, draws); math.Abs(z) > 4 {
		t.Errorf("uniform is %.1f deviations from fair", z)
	}
	if z := chiSquare(lcg, decks, draws); z < 20 {
		t.Errorf("the LCG is only %.1f deviations from fair", z)
	}
}

func TestEveryPairingIsDealtOnce(t *testing.T) {
	for pairs, want := range []int{0, 1, 3, 15, 105, 945, 10395, 135135, 2027025, 34459425, 0} {
		if got := shuffle.Pairings(pairs); got != want {
			t.Fatalf("Pairings(%d) = %d, want %d", pairs, got, want)
		}
		if pairs > 6 {
			continue
		}
		seen, deck := map[string]bool{}, make([]int32, 2*pairs)
		for number := range want {
			shuffle.Pairing(deck, number)
			next, cards := int32(0), make([]int, pairs)
			for _, symbol := range deck { // Symbols in order make equal pairings equal decks.
				if cards[symbol]++; symbol > next || cards[symbol] > 2 {
					t.Fatalf("pairing %d is %v", number, deck)
				}
				next = max(next, symbol+1)
			}
			seen[fmt.Sprint(deck)] = true
		}
		if len(seen) != want {
			t.Errorf("%d pairs: %d different pairings, want %d", pairs, len(seen), want)
		}
	}
}

func TestTheFirstPairingsAreAFairSample(t *testing.T) {
	const cards, draws = 18, 20_000
	deck, together := make([]int32, cards), map[[2]int]int{}
	for number := range draws {
		shuffle.Pairing(deck, number)
		for location, symbol := range deck {
			if mate := slices.Index(deck, symbol); mate < location {
				together[[2]int{mate, location}]++
			}
		}
	}
	if z := chiSquare(together, cards*(cards-1)/2, draws*cards/2); math.Abs(z) > 4 {
		t.Errorf("the mates' locations are %.1f deviations from fair", z)
	}
}

func TestNumberGame(t *testing.T) {
	text, err := os.ReadFile("testdata/numbergame.txt")
	if err != nil {
		t.Fatal(err)
	}
	numbers := func(text string) (list []int) {
		for word := range strings.FieldsSeq(text) {
			n, err := strconv.Atoi(word)
			if err != nil {
				t.Fatal(err)
			}
			list = append(list, n)
		}
		return list
	}
	for _, line := range append(strings.Split(strings.TrimSpace(string(text)), "\n")[1:], "->", "0 -7 -> 0 -7") {
		in, want, _ := strings.Cut(line, "->")
		input := numbers(in)
		if got, err := shuffle.NumberGame(input); err != nil || !slices.Equal(got, numbers(want)) || !slices.Equal(input, numbers(in)) {
			t.Errorf("%s: got %v, %v, and the input became %v", line, got, err, input)
		}
	}
	if _, err := shuffle.NumberGame([]int{1, 2, 3}); err == nil || !strings.Contains(err.Error(), "must be even") {
		t.Errorf("three numbers: got %v", err)
	}
}

func TestAnOddDeckCannotBePaired(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); got != "shuffle: 3 cards cannot be paired" {
			t.Errorf("got %s", got)
		}
	}()
	shuffle.Pairing(make([]int32, 3), 0) //nolint:staticcheck // It is meant to be odd.
}
