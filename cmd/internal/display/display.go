// Package display writes users' text, numbers and commands for a person to read.
package display

import (
	"strings"

	"example.com/memarena/arena/sheet"
)

// Line spells out whatever could steer a terminal or break a line.
func Line(text string) string { return sheet.Line(text) }

// Lines is Line for text that keeps its newlines and tabs.
func Lines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j, cell := range cells {
			cells[j] = Line(cell)
		}
		lines[i] = strings.Join(cells, "\t")
	}
	return strings.Join(lines, "\n")
}

// Number groups the digits of n in threes.
func Number[N int | int64](n N) string { return sheet.Count(n, "") }

// Count is "1 pair" or "1,000 pairs".
func Count[N int | int64](n N, noun string) string { return sheet.Count(n, noun) }
