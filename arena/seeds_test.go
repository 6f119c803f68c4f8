package arena

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestParseSeeds(t *testing.T) {
	for text, want := range map[string]string{
		"42": "42", "0..99": "0..99", "0-99": "0..99", " 0 .. 1e3 ": "0..1000", "010": "10", "ALL": "0..2147483647",
		"5..9, 0..6,10, 20, 20": "0..10,20", "2147483647": "2147483647", "1_000..1_001": "1000..1001",
	} {
		if got, err := ParseSeeds(text); got.String() != want || err != nil {
			t.Errorf("%q: got %s, %v, want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"-1": `from 0 to 2147483647, ranges such as 0..99, or all, not "-1"`, "2147483648": `not "2147483648"`, "0..1e30": `not "0..1e30"`,
		"9..3": `as in 3..9, not "9..3"`, "0..10,000": "is unclear", "": "must be one value", "1,,2": "must be one value",
		"1 2": `not "1 2"`, "1..": `not "1.."`, "0...9": `not "0...9"`, "1..2..3": `not "1..2..3"`,
	} {
		if got, err := ParseSeeds(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %s, %v, want %s", text, got, err, want)
		}
	}
}

func FuzzParseSeeds(f *testing.F) {
	for _, text := range []string{"all", "0..9999,42000", "3-1", "1e3..1e4, 5", "2147483647,0", "..", "1, 005"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		seeds, err := ParseSeeds(text)
		if err != nil {
			return
		}
		if again, err := ParseSeeds(seeds.String()); err != nil || again.String() != seeds.String() || seeds.Count() < 1 || seeds.Count() > 1<<31 {
			t.Fatalf("%q is %d seeds, %s, which come back as %s, %v", text, seeds.Count(), seeds, again, err)
		}
	})
}

// The plain twin of a set of low seeds is a word of bits.
func TestSeedsAreASet(t *testing.T) {
	of := func(word uint64) Seeds {
		var spans []span
		for ; word != 0; word &= word - 1 {
			seed := int64(bits.TrailingZeros64(word))
			spans = append(spans, span{seed, seed + 1})
		}
		return joinSpans(spans)
	}
	dice := rand.New(rand.NewPCG(4, 5))
	for range 2000 {
		a, b, seed := dice.Uint64()|dice.Uint64(), dice.Uint64()&dice.Uint64(), dice.IntN(64)
		if dice.IntN(2) == 0 {
			a, b = b, a
		}
		low := a & (1<<seed - 1)
		rank := int64(bits.OnesCount64(low))
		got := fmt.Sprint(of(a).union(of(b)), of(a).without(of(b)), of(a).Below(seed), of(a).slice(rank, 64), of(a).contains(seed), of(a).Count())
		if want := fmt.Sprint(of(a|b), of(a&^b), of(low), of(a&^low), a>>seed&1 == 1, bits.OnesCount64(a)); got != want {
			t.Fatalf("%x, %x, %d:\n got %s\nwant %s", a, b, seed, got, want)
		}
	}
}
