package cases

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/parse"
)

// outcome is the cases that were read, or the error.
func outcome(all []Case, err error) string {
	if err != nil {
		return err.Error()
	}
	texts := make([]string, len(all))
	for i, c := range all {
		texts[i] = c.String()
		if c.Answered {
			texts[i] += fmt.Sprint(" ", c.Turns)
		}
	}
	return strings.Join(texts, "; ")
}

func read(text string, layout Layout) string {
	decoded, _ := io.ReadAll(parse.Text(strings.NewReader(text)))
	return outcome(All(string(decoded), layout))
}

func questions(text string) string { return read(text, Questions) }

func TestCasesAsPeopleWriteThem(t *testing.T) {
	const clean = "7 123456 12\n2 42 3\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("7 123456 12\r\n2 42 3\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		clean, utf16, "\ufeff" + clean, "7 123456 12\r\n2 42 3", "7 123456 12\r2 42 3\r",
		"# mine\n\n7\t123456\t12 # the example\n,,\n  2, 42, 3,\n",
		"pairs;seed;turns\n7;123456;12\n2;42;3\n",
		"\"N\",\"Seed\",\"Expected\"\n\"7\",\"123456\",\"12\"\n\"2\",\"42\",\"3\"\n",
		"id,seed,pairs,turns\n1,123456,7,12\n2,42,2,3\n",
		"My tests for problem 16009\nsize state count\n" + clean,
		"note,N (pairs),seed,turns,time\n,7,123456,12,5\n\"a, b\",2,42,3,\n",
		"```\n" + clean + "```\n",
		"Problem 16009\n" + clean,
		"Examples\n0)\n7\n123456\nReturns: 12\n\n1)\n2\n42\nReturns: 3\n",
		"7 123456\nReturns: 12\n{2, 42} Returns: 3\n",
		"Written by hand for the contest on Jan 5, 2024 at 10:30:15\n" + clean,
		"7 123456, 12\n(02, 4.2e1, 3),\n",
		clean[:12] + "\ufeff" + clean[12:],
		"7\u00a0123456\u00a012\n2\t42 3\n",
		"7\n123456\nReturns: 12\nid,pairs,seed,turns\n1,2,42,3\n",

		"7,\"123,456\",12\n2,42,3\n",
		"7, \"123,456\", 12,,\n2,42,3\n",
		"7\t123,456\t12\n2\t42\t3\n",
		"seed,pairs,turns\n\"123,456\",7,12\n42,2,3\n",
	} {
		for _, layout := range []Layout{Answers, OptionalAnswers} {
			got := read(text, layout)
			if got != "7 123456 12; 2 42 3" {
				t.Errorf("%q: got %s", text, got)
			}
		}
	}
}

func TestAStatementsExamplesArePastedWhole(t *testing.T) {
	for _, prose := range []string{
		"",
		"The deck is {0, 1, 0, 1}, so turn 1 misses and 2 more turns clear it.\n",
		"2 more turns clear it.\nN = 2, and the seed is 42, so the method returns: 3\n",
		"{0, 1, 0, 1}\n",
		"The deck:\n0 1 0 1\nTurns:\n(0,1)\n2. (2,0)\n3) (1,3)\n",
		"Given N and this seed the answer is small.\n\u00a0\n",
	} {
		for _, layout := range []string{
			"0)\n2\n42\nReturns: 3\n%s1)\n7\n123456\nReturns: 12\n%[1]s",
			"Examples\n0)\u00a0\t\n\t\n2\n\n42\n\nReturns: 3\n\n%s\n1)\t\n7\n\n123456\n\nReturns: 12\n\n%[1]s",
			"2\n42\nReturns: 3\n%s7\n123456\nReturns: 12\n%[1]s",
			"0) 2 42\nReturns: 3\n%s1) 7 123456 Returns: 12\n%[1]s",
			"{2, 42}\nReturns: 3\n%s{7, 123456}\nReturns: 12\n%[1]s",
			"0)\n2\n42\nReturns: 3\n%sIn all:\n3\nturns.\n7\n123456\nReturns: 12\nIn all:\n12\n",
		} {
			text := fmt.Sprintf(layout, prose)
			got := []string{read(text, Answers), read(text, OptionalAnswers), questions(text)}
			if !slices.Equal(got, []string{"2 42 3; 7 123456 12", "2 42 3; 7 123456 12", "2 42; 7 123456"}) {
				t.Errorf("%q: got %q", text, got)
			}
		}
	}
}

func TestAMalformedExampleIsNeverSkipped(t *testing.T) {
	for _, example := range []string{
		"7\nReturns: 12\n",
		"Returns: 12\n",
		"7\n123456\n5\nReturns: 12\n",
		"7\n123456\nas before\nReturns: 12\n",
		"seven\n123456\nReturns: 12\n",
		"seven 123456 Returns: 12\n",
		"7\n12345x\nReturns: 12\n",
		"7\n123456\nReturns: 12\nReturns: 12\n",
		"7\n123456\nRetruns: 12\n",
		"l00 100 166\n",
		"7 123456 99 from the statement\n",
		"5)\n",
	} {
		for _, layout := range []string{
			"0)\n%s1)\n2\n42\nReturns: 3\n",
			"0)\n2\n42\nReturns: 3\nIt takes 3 turns.\n1)\n%s",
			"0)\n2\n42\nReturns: 3\nIt takes 3 turns.\n%s",
			"2\n42\nReturns: 3\nIt takes 3 turns.\n%s",
		} {
			text := fmt.Sprintf(layout, example)
			for _, got := range []string{read(text, Answers), read(text, OptionalAnswers), questions(text)} {
				if !strings.HasPrefix(got, "line ") {
					t.Errorf("%q: got %s", text, got)
				}
			}
		}
	}
}

func TestAFirstCaseIsNoTitle(t *testing.T) {
	for _, first := range []string{
		"7 123456 99 from the problem statement",
		"7,123456,99,the fourth one in the statement",
		"7 123456 from the problem statement",
		"1,000,000 5 99 from the problem statement of the contest",
		"from the problem statement: 7 123456 99",
		"N=7 seed=123456 turns=99 as given in the statement",
	} {
		for _, got := range []string{read(first+"\n2 42 3", Answers), questions(first + "\n2 42")} {
			if !strings.HasPrefix(got, "line 1: ") {
				t.Errorf("%q: got %s", first, got)
			}
		}
	}
}

func TestATitleMayHaveNumbers(t *testing.T) {
	for _, title := range []string{
		"TCO20 Round 2B, 250 points",
		"SRM 781 Division 2 Level 3 500 points tests",
		"CS 101 2024-25 homework three tests",
		"Exported from my sheet on 2024-03-12T10:30:00Z",
		"Generated by my script with N up to 100 and seed 42",
		"Random cases for my solution, 100 of them, pairs up to 1000, master seed 7",
		"Cases of up to 1,000,000 pairs for the contest",
		"Constraints\n- N will be between 1 and 1,000,000, inclusive.\n- seed will be between 0 and 2^31 - 1, inclusive.",
	} {
		answered, asked := read(title+"\n2 42 3", Answers), questions(title+"\n2 42")
		if answered != "2 42 3" || asked != "2 42" {
			t.Errorf("%q: got %s, and %s", title, answered, asked)
		}
	}
}

func TestAnswersMayBeLeftOut(t *testing.T) {
	const notTurns = "turns must be a whole number from 0 to 2147483647, not "
	const neither, first = "7 123456; 2 42", "7 123456 12; 2 42"
	for text, want := range map[string]string{
		"7 123456\n2\n42":                                neither,
		"7 123456\n2 42":                                 neither,
		"0)\n7\n123456\n1)\n2\n42\n":                     neither,
		"7,\"123,456\"\n2,42":                            neither,
		"id,pairs,seed\n1,7,123456\n2,2,42":              neither,
		"2 42 Returns: 3\nIt is easy.\n7,\"123,456\",12": "2 42 3; 7 123456 12",
		"pairs,seed\n7,\n2,":                             `line 2: seed must be a whole number from 0 to 2147483647, not ""`,
		"7 123456 12\n2 42":                              first,
		"7\n123456\nReturns: 12\n2\n42":                  first,
		"pairs,seed,turns\n7,123456,12\n2,42,":           first,
		"pairs seed turns\n7 123456 12\n2 42":            first,
		"7 123456 99\n2 42":                              "7 123456 99; 2 42",
		"7\n123456\nReturns: 99":                         "7 123456 99",
		"7\n123456\nReturns: twelve":                     `line 1: ` + notTurns + `"twelve"`,
		"pairs,seed,turns\n7,123456,12\n2,42,3x":         `line 3: ` + notTurns + `"3x"`,
	} {
		got := read(text, OptionalAnswers)
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestWhatWouldTakeAGuessIsRefusedWithItsLine(t *testing.T) {
	for _, text := range []string{
		"seed = 123456, N = 7 -> 12\n02 4.2e1 3\n",
		"7 123456\n12\n2 42\n3\n",
		"note,pairs,seed,turns\n7\n123456\nReturns: 12\nan easy one,2,42,3\n",
		"turns: 12\npairs: 7\nseed: 123456\n2\n42\n3\n",
		"7;123.456;12\n2;42;3\n",
		"7 123.456 12\n2 42 3\n",
		"7 123\u00a0456 12\n2 42 3\n",
		"7;123 456;12\n2;42;3\n",
		"7,123'456,12\n2,42,3\n",
		"| 7 | 1,23,456 | 12 |\n| 2 | 42 | 3 |\n",
		"pairs seed turns\n7 123\u202f456 12\n2 42 3\n",
		"7\n123456\n2\n42\n",
		"N=7 seed=123456\nN=2 seed=42",
		"7\n123456\n2\n42\n1\n99\n",
		"5.000\t123\t8.027",
		"1.000;5\n1.000.000;0",
		"pairs\n7\n2",
		"7;123 456\n9;100 200",
		"N=7 seed=123456\n2 42",
		"7\n123456\nReturns:\n",
		",47,1",
		"7,\n2,\n",
	} {
		got := read(text, OptionalAnswers)
		if !strings.HasPrefix(got, "line ") {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestAHeaderIsHeededOrRefused(t *testing.T) {
	const heeded, refused = "7 100", `line 1: .* may be a header`
	for text, want := range map[string]string{
		"SEED;N\n100;7;;":                      heeded,
		"Random seed\tnum_pairs\n100\t7":       heeded,
		"| seed | pairs |\n|--|--|\n|100|7|":   heeded,
		"seed pairs\nfrom my script\n100 7":    heeded,
		"# seed, pairs\n100, 7":                heeded,
		"# seed and pairs are mine\n7 100":     heeded,
		"seed,pairs,a,b,c\n100,7":              heeded,
		"Test cases\n7 100":                    heeded,
		"seed,size\n100,7":                     refused,
		"seed size\n100 7":                     refused,
		"seed,size\n100 7":                     refused,
		"state;cards\n100;7":                   refused,
		"seed\tsize\tnote\tby\n100\t7":         refused,
		"id,N,note,pairs,by,seed\n7,100":       refused,
		"seed\n100\n7":                         refused,
		"pairs,seed\n1,1\nseed,pairs\n100,7\n": "1 1; 7 100",
	} {
		got := questions(text)
		if !regexp.MustCompile("^" + want).MatchString(got) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestAWholeStatementIsPasted(t *testing.T) {
	const statement = `Problem Statement
The deck starts as
0 0 1 1 2 2 and so on. Then:
state = (state * 1103515245 + 12345) modulo 2^31
Definition
Class:	MemoryGame
Parameters:	int, int
Returns:	int
Method signature:	int countSteps(int N, int seed)
Time limit (s):
2.000
Memory limit (MB):
256
Examples
0)
2
42
Returns: 3
N = 2, seed = 42
1)
7
123456
Returns: 12
All rights reserved, 2020.`
	answered, asked := read(statement, Answers), questions(statement)
	if answered != "2 42 3; 7 123456 12" || asked != "2 42; 7 123456" {
		t.Errorf("got %s, and %s", answered, asked)
	}
}

func TestQuestionsComeAsTheyArrive(t *testing.T) {
	input := io.MultiReader(strings.NewReader("Example 1\n7\n123456\nReturns: 12\nExample 2:\n2 42\n"),
		iotest.ErrReader(io.ErrNoProgress))
	var got []string
	err := Read(input, Questions, func(c Case) error {
		got = append(got, c.String())
		return nil
	})
	if !slices.Equal(got, []string{"7 123456", "2 42"}) || !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNoCaseIsSkippedOrGuessed(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "there are no cases",
		"1 47 1\n#DIV/0!,47,1":         `line 2: pairs`,
		"pairs,seed,turns,ms\n7,,12,5": `line 2: seed must be a whole number from 0 to 2147483647, not ""`,
		"pairs seed turns ms\n7 12 5":  "does not have the header's 4 columns",
		"hello\n":                      `only "hello"`,
		"0 1 1":                        `line 1: pairs must be a whole number from 1 to 1000000, not "0"`,
		"1 47 1\n1 -1 1":               `line 2: seed must be a whole number from 0 to 2147483647, not "-1"`,
		"1 2147483648 1":               `not "2147483648"`,
		"7 12345x 12\n1 47 1":          `line 1: seed`,
		"l00 100 166\n1 47 1":          `line 1: pairs`,
		"seven 123456 12\n1 47 1":      `line 1: "seven 123456 12" is not PAIRS`,
		"7 123456\n2 42 3\n":           "line 1: the case there has 2 of the 3 numbers",
		"1 47 1\n7 123456":             "line 2: the case there has 2 of the 3 numbers",
		"1,000 5 1610":                 "has more than PAIRS SEED TURNS",
		"1 47 1\nand so on\n":          `line 2: pairs`,
		"7\nReturns: 12\n2\n42\n3":     `line 2: "Returns: 12" must directly follow its two numbers`,
		"7\x00 \x001\x00":              "UTF-16 with its byte-order mark",
		"7.000,42,12":                  `not "7.000"`,
		"7,000;42;12":                  `not "7,000"`,
		"7;12.34;12":                   `not "12.34"`,
		"7;\"12,34\";12":               `not "12,34"`,
		strings.Repeat("1", 70000):     "line 1 is over 64 KiB",
	} {
		got, err := All(text, Answers)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, %v, want %s", text, got, err, want)
		}
	}
}

// FuzzCases holds that whatever is read is in range and reads back the same, and
// that a wrong case added to a readable file is never lost.
func FuzzCases(f *testing.F) {
	f.Add(published)
	f.Add("0)\n2\n42\nReturns: 3\nThe deck is {0, 1, 0, 1}.\n(0,1)\n1)\n7\n123456\nReturns: 12\nIn all:\n12")
	f.Add("My cases\r\nid;seed;N;turns\r\n1;123.456;7;12\r\n")
	f.Add("\ufeff7,\"123,456\"\nN=2 seed=42 -> 3 # easy")
	f.Fuzz(func(t *testing.T, text string) {
		for _, layout := range []Layout{Questions, Answers, OptionalAnswers} {
			all, err := All(text, layout)
			if err != nil {
				continue
			}
			for _, c := range all {
				if c.Pairs < 1 || c.Pairs > shuffle.MaxPairs || c.Seed < 0 || c.Seed > shuffle.MaxSeed || c.Line < 1 {
					t.Fatalf("got %#v", c)
				}
			}
			want := outcome(all, nil)
			again := read(strings.ReplaceAll(want, ";", "\n"), layout)
			if again != want {
				t.Fatalf("%s reads back as %s", want, again)
			}
			if layout == Answers {
				longer, err := All(text+"\n99 99 99\n", layout)
				if err == nil && outcome(longer, nil) != want+"; 99 99 99" {
					t.Fatalf("with one more case, %s becomes %s", want, outcome(longer, nil))
				}
			}
		}
	})
}
