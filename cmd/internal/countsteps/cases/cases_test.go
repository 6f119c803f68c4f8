package cases

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func TestCasesAsPeopleWriteThem(t *testing.T) {
	const clean = "7 123456 12\n2 42 3\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("7 123456 12\r\n2 42 3\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		clean, utf16, utf16[2:], "\ufeff" + clean, "7 123456 12\r\n2 42 3", "7 123456 12\r2 42 3\r",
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
		"seed = 123456, N = 7 -> 12\n02 4.2e1 3\n",
	} {
		if got, err := ReadAll(iotest.OneByteReader(strings.NewReader(text))); fmt.Sprint(got) != "[{7 123456 12} {2 42 3}]" || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestQuestionsPassOverAStatementsAnswers(t *testing.T) {
	var got []Case
	for c, err := range Questions(strings.NewReader("Example 1\n7\n123456\nReturns: 12\nExample 2:\n2 42\n")) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, c)
	}
	if fmt.Sprint(got) != "[{7 123456 0} {2 42 0}]" {
		t.Errorf("got %v", got)
	}
}

func TestNoCaseIsSkippedOrGuessed(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "there are no cases",
		"1 47 1\n#DIV/0!,47,1":         `line 2: pairs`,
		"pairs,seed,turns,ms\n7,,12,5": `line 2: seed must be a whole number from 0 to 2147483647, not ""`,
		"pairs seed turns ms\n7 12 5":  "has 3 columns, and the header 4",
		"hello\n":                      `only "hello"`,
		"0 1 1":                        `line 1: pairs must be a whole number from 1 to 1000000, not "0"`,
		"1 47 1\n1 -1 1":               `line 2: seed must be a whole number from 0 to 2147483647, not "-1"`,
		"1 2147483648 1":               `not "2147483648"`,
		"7 12345x 12\n1 47 1":          `line 1: seed`,
		"l00 100 166\n1 47 1":          `line 1: pairs`,
		"seven 123456 12\n1 47 1":      `line 1: pairs`,
		"7 123456\n2 42 3\n":           "line 1: the case there has 2 of the 3 numbers",
		"1 47 1\n7 123456":             "line 2: the case there has 2 of the 3 numbers",
		"1,000 5 1610":                 "has more than PAIRS SEED TURNS",
		"1 47 1\nand so on\n":          `line 2: pairs`,
		"7\nReturns: 12\n2\n42\n3":     "line 1",
		strings.Repeat("1", 70000):     "line 1 is over 64 KiB",
	} {
		if got, err := ReadAll(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, %v, want %s", text, got, err, want)
		}
	}
}
