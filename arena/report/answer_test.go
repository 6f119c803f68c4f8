package report_test

import (
	"regexp"
	"strings"
	"testing"

	"example.com/memarena/arena"
)

// underTable is the paragraph that follows the last grid of a table in text.
var underTable = regexp.MustCompile(`(?s)^.*?\n\nRANK.*?\n\n(?:DROPPED.*?\n\n)?(.*?)\n(?:\n|$)`)

func answerOf(t *testing.T, result *arena.Result) string {
	t.Helper()
	return underTable.FindStringSubmatch(render(t, result, "table"))[1]
}

// The means of the first two are those of the totals in testdata, and the third is a published example.
func TestTheFirstSentenceIsTheAnswer(t *testing.T) {
	for line, want := range map[string]string{
		"alex cautious":                                      `alex takes the fewest turns: 9\.632 ±0\.02\d a game fewer than cautious, with 95% confidence\.`,
		"alex --confidence=0.99":                             `alex takes 41\.335 ±0\.02\d turns a game, with 99% confidence\.`,
		"alex --pairs=7 --seeds=123456":                      `alex took 12 turns in this game\.`,
		"alex scan survey --dealer=uniform --games=500":      `(alex and scan|scan and alex) take the fewest turns, and cannot be told apart with 95%`,
		"alex blocks:slots=26 survey --games=100":            `alex and blocks:slots=26 take the fewest turns, the same in every game: .* than survey`,
		"alex blocks:slots=26 --games=100":                   `alex and blocks:slots=26 took the same turns in every game\.`,
		"alex survey --games=29":                             `alex took the fewest turns, .* than survey, in too few games to be sure\.`,
		"limited:slots=1,2,12 --dealer=uniform --until=best": `limited:slots=12 takes the fewest turns, .* each of the dropped was beaten`,
	} {
		result := resultOf(t, line)
		answer, _, _ := strings.Cut(answerOf(t, result), "\n")
		if !regexp.MustCompile("^" + want).MatchString(answer) {
			t.Errorf("%s: the answer is %q, want %s", line, answer, want)
		}
		has(t, render(t, result, "markdown"), "|\n\n**"+answer+"**\n")
		page := render(t, result, "html")
		if at := strings.Index(page, answer); at < 0 || at > strings.Index(page, "<table") {
			t.Errorf("%s: the page does not open with %q", line, answer)
		}
	}
}

func TestAMeanUnderTheBestIsPutDownToTheShuffle(t *testing.T) {
	const blame = "Only a bias in the shuffle lets a mean fall under 41.444"
	has(t, answerOf(t, resultOf(t, "")), blame, "TopCoder's shuffle", "--dealer uniform")
	// The first is not clearly under, the second not under, and the last is under only by luck.
	for _, line := range []string{"alex --games=100", "cautious", "alex --dealer=uniform"} {
		lacks(t, render(t, resultOf(t, line), "table"), "Only a bias")
	}
}

// The rows of ranks 1 and 2 here are not told apart: it is the row between them that is beaten.
func TestTheNoteOnRanksIsTrue(t *testing.T) {
	result := resultOf(t, "--games=2000")
	for _, format := range []string{"table", "markdown", "latex", "html"} {
		has(t, render(t, result, format), "A rank is 1 plus the number of rows that are clearly better.")
	}
}

func TestAPageSaysWhatItsDealsWere(t *testing.T) {
	has(t, render(t, resultOf(t, "alex survey --games=2"), "html"), "played the same deals")
	lacks(t, render(t, resultOf(t, "alex survey --games=2 --dealer=adversary"), "html"), "same deals")
}
