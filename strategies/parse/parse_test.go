package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/memarena/strategies/parse"
)

// Numbers and lists are tested through strategies.Params, which only calls this package.

func Example() {
	fmt.Println(parse.Int("games", "1e4", 1, 1_000_000))
	fmt.Println(parse.Range("memory", "1..8", 1, 100))
	_, err := parse.Choice("dealer", "unifrom", "lcg", "uniform")
	fmt.Println(err)
	// Output:
	// 10000 <nil>
	// 1 8 <nil>
	// unknown dealer "unifrom"; did you mean "uniform"?
}

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{
		"7": "7 7 <nil>", "2 .. 1e1": "2 10 <nil>", "9..2": "lower end of a range first, as in 2..9",
		"1..": `not ""`, "..3": `not "..3"`, "0..3": `not "0"`, "1..2..3": `not "2..3"`,
	} {
		if got := fmt.Sprint(parse.Range("n", text, 1, 10)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// A suggestion costs the product of two lengths, so long names get none.
func TestLongNamesGetNoSuggestion(t *testing.T) {
	long := strings.Repeat("a", 40_000)
	if _, err := parse.Choice("baseline", long+"b", long+"c"); err == nil || strings.Contains(err.Error(), "did you mean") || len(err.Error()) > 1000 {
		t.Errorf("got %.200v", err)
	}
	if got, err := parse.Choice("baseline", strings.ToUpper(long), long); got != long || err != nil {
		t.Errorf("got %v", err)
	}
}
