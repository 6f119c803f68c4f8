package display

import (
	"strconv"
	"strings"
	"unicode"
)

// Cell keeps a spreadsheet from taking text in a CSV file for a formula, by a
// quote before it. Text that already has such a quote gets another, and so stays
// apart. A negative number is left as it is. What follows a semicolon is guarded
// too, since in many countries a spreadsheet starts a new cell there.
func Cell(text string) string {
	parts := strings.Split(Line(text), ";")
	for i, part := range parts {
		parts[i] = guarded(part)
	}
	return strings.Join(parts, ";")
}

func guarded(text string) string {
	start := strings.TrimLeftFunc(text, func(r rune) bool { return r == '\'' || r == '"' || unicode.IsSpace(r) })
	if strings.IndexAny(start, "=+-@") == 0 && !isNegativeNumber(text) {
		return "'" + text
	}
	return text
}

// isNegativeNumber takes only what a spreadsheet would: not -inf, nor -0x1p4.
func isNegativeNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && text[0] == '-' && strings.Trim(text, "0123456789.eE+-") == ""
}
