// Package display writes users' text, numbers and commands for a person to read.
package display

import (
	"fmt"
	"regexp"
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

var bareWord = regexp.MustCompile(`^[\w/.,:@%+-][\w/.,:@%+=-]*$`)

// Words quotes each word for a POSIX shell, where it needs that, and joins them.
func Words(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !bareWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Command is Words on one printable line, fit to be pasted.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if Line(word) == word {
			quoted[i] = Words(word)
			continue
		}
		escaped := []byte("$'")
		for _, b := range []byte(word) {
			if b < ' ' || b > '~' || b == '\'' || b == '\\' {
				escaped = fmt.Appendf(escaped, `\%03o`, b)
			} else {
				escaped = append(escaped, b)
			}
		}
		quoted[i] = string(escaped) + "'"
	}
	return strings.Join(quoted, " ")
}
