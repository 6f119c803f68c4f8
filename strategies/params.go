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
	// 10.000 is ten in one country and ten thousand in another.
	if strings.Contains(text, ".") && !strings.ContainsAny(text, "eE") {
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
