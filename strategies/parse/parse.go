// Package parse reads text, numbers, lists, names and commands as people type them.
// Specs, settings and files all go through it, so they agree on what a number is.
//
// A function takes the name of the value and its text. An error gives both, and
// says what is allowed.
package parse

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// decimal is a number as people type it. Unlike Go's syntax it has no octal,
// hexadecimal, NaN or infinity.
var decimal = regexp.MustCompile(`^[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?$`)

// Int returns a whole number from least to most. It reads 10000, 10_000 and 1e4
// alike, and 010 as ten.
func Int[N int | int64](name, text string, least, most N) (N, error) {
	n, ok := whole(strings.TrimSpace(text))
	if !ok || n < int64(least) || n > int64(most) {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %.60q", name, least, most, text)
	}
	return N(n), nil
}

var rangeSign = regexp.MustCompile(`^(.*?\d)\s*\.\.\s*(.*)$`)

// Range returns the ends of a range such as 1..12, which includes both. One
// number is a range of itself.
func Range[N int | int64](name, text string, least, most N) (first, last N, err error) {
	from, to := text, text
	if ends := rangeSign.FindStringSubmatch(text); ends != nil {
		from, to = ends[1], ends[2]
	}
	if first, err = Int(name, from, least, most); err != nil {
		return 0, 0, err
	}
	if last, err = Int(name, to, least, most); err != nil {
		return 0, 0, err
	}
	if first > last {
		return 0, 0, fmt.Errorf("%s must have the lower end of a range first, as in %d..%d, not %.60q",
			name, last, first, text)
	}
	return first, last, nil
}

func whole(text string) (int64, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	if len(text) > 100 || !decimal.MatchString(text) {
		return 0, false
	}
	if strings.HasSuffix(text, ".000") { // Ten thousand, in half of Europe.
		return 0, false
	}
	exact, ok := new(big.Rat).SetString(strings.ReplaceAll(text, "_", ""))
	if !ok || !exact.IsInt() || !exact.Num().IsInt64() {
		return 0, false
	}
	return exact.Num().Int64(), true
}

// Float returns a number from least to most.
func Float(name, text string, least, most float64) (float64, error) {
	number := strings.TrimSpace(text)
	x, err := strconv.ParseFloat(strings.ReplaceAll(number, "_", ""), 64)
	if err == nil && decimal.MatchString(number) && least <= x && x <= most {
		return x, nil
	}
	return 0, fmt.Errorf("%s must be a number from %g to %g, not %.60q", name, least, most, text)
}

// thousands matches a comma that probably groups digits.
var thousands = regexp.MustCompile(`\d,0\d\d(\D|$)`)

// List splits a value at its commas, and trims the items. It refuses an empty
// item, and 10,000, which would be a list of 10 and 0.
func List(name, text string) ([]string, error) {
	if thousands.MatchString(text) {
		return nil, fmt.Errorf("%s is a list with commas between its items, so %.60q is unclear; "+
			"write a big number as 10000 or 10_000", name, text)
	}
	items := strings.Split(text, ",")
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
		if items[i] == "" {
			return nil, fmt.Errorf("%s must be one value, or several with commas between them, not %.60q", name, text)
		}
	}
	return items, nil
}

// longestHinted keeps a suggestion quick: its cost is the product of two lengths.
const longestHinted = 200

// Choice returns the one of the choices that was typed, in any letter case.
// Its error suggests the nearest, or lists them all if none is near.
func Choice(name, text string, choices ...string) (string, error) {
	typed := strings.ToLower(strings.TrimSpace(text))
	suggestion, nearest := "", min(2+len(typed)/8, 4)+1
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		if lower == typed {
			return choice, nil
		}
		if len(typed) > longestHinted || len(lower) > longestHinted {
			continue
		}
		distance := levenshtein.ComputeDistance(typed, lower)
		if len(typed) > 2 && strings.HasPrefix(lower, typed) {
			distance = 1
		}
		if distance < min(nearest, len(typed)) {
			suggestion, nearest = choice, distance
		}
	}
	if suggestion != "" {
		return "", fmt.Errorf("unknown %s %.60q; did you mean %q?", name, text, suggestion)
	}
	return "", fmt.Errorf("unknown %s %.60q (allowed: %.600s)", name, text, strings.Join(choices, ", "))
}
