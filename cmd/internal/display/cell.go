package display

import (
	"strconv"
	"strings"
)

// Cell keeps a spreadsheet from taking text in a CSV file for a formula.
func Cell(text string) string {
	text = Line(text)
	if _, err := strconv.ParseFloat(text, 64); err != nil && strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
