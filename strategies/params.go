package strategies

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Params are values by name, as the user typed them. A [Family] gets them with
// the defaults filled in and unknown keys refused. The errors of the methods
// name the key, the value and what is allowed.
type Params map[string]string

// decimal is a number as people type it. Unlike Go's syntax it has no octal,
// hexadecimal, NaN or infinity.
var decimal = regexp.MustCompile(`^[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?$`)

// Int returns a whole number from min to max. It reads 10000, 10_000 and 1e4
// alike, and 010 as ten.
func (p Params) Int(name string, min, max int) (int, error) {
	n, err := p.Int64(name, int64(min), int64(max))
	return int(n), err
}

// Int64 is [Params.Int] for numbers that may not fit 32 bits.
func (p Params) Int64(name string, min, max int64) (int64, error) {
	if n, ok := whole(strings.TrimSpace(p[name])); ok && min <= n && n <= max {
		return n, nil
	}
	return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %.60q", name, min, max, p[name])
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

// Float returns a number from min to max.
func (p Params) Float(name string, min, max float64) (float64, error) {
	text := strings.TrimSpace(p[name])
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err == nil && decimal.MatchString(text) && min <= x && x <= max {
		return x, nil
	}
	return 0, fmt.Errorf("%s must be a number from %g to %g, not %.60q", name, min, max, p[name])
}

// thousands matches a comma that probably groups digits.
var thousands = regexp.MustCompile(`\d,0\d\d(\D|$)`)

// List splits a value at its commas, and trims the items. It refuses an empty
// item, and 10,000, which would be a list of 10 and 0.
func (p Params) List(name string) ([]string, error) {
	if thousands.MatchString(p[name]) {
		return nil, fmt.Errorf("%s is a list with commas between its items, so %.60q is unclear; write a big number as 10000 or 10_000", name, p[name])
	}
	items := strings.Split(p[name], ",")
	for i, item := range items {
		if items[i] = strings.TrimSpace(item); items[i] == "" {
			return nil, fmt.Errorf("%s must be one value, or several with commas between them, not %.60q", name, p[name])
		}
	}
	return items, nil
}

// Choice returns the one of the choices that was typed, in any letter case.
// Its error suggests the nearest.
func (p Params) Choice(name string, choices ...string) (string, error) {
	typed := strings.ToLower(strings.TrimSpace(p[name]))
	hint, nearest := "", min(2+len(typed)/8, 4)+1
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		if lower == typed {
			return choice, nil
		}
		if len(typed) > len(lower)+nearest {
			continue
		}
		distance := levenshtein.ComputeDistance(typed, lower)
		if len(typed) > 2 && strings.HasPrefix(lower, typed) {
			distance = 1
		}
		if distance < min(nearest, len(typed)) {
			hint, nearest = fmt.Sprintf("; did you mean %q?", choice), distance
		}
	}
	return "", fmt.Errorf("unknown %s %.60q%s (allowed: %s)", name, p[name], hint, strings.Join(choices, ", "))
}
