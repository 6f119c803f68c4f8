// Package display writes users' text, numbers and commands for a person to read.
package display

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line spells out, as \x1b or \n, whatever could steer a terminal, break a line
// or reorder the text around it.
func Line(text string) string {
	var line strings.Builder
	for _, r := range strings.ToValidUTF8(text, string(utf8.RuneError)) {
		if steers(r) {
			quoted := strconv.QuoteRuneToASCII(r)
			line.WriteString(quoted[1 : len(quoted)-1])
		} else {
			line.WriteRune(r)
		}
	}
	return line.String()
}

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

func steers(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
}

// Number groups the digits of n in threes.
func Number[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count is "1 pair" or "1,000 pairs".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

var bareWord = regexp.MustCompile(`^[\w/.,:@%+-][\w/.,:@%+=-]*$`)

// Words quotes each word for a POSIX shell, where it needs that, and joins them.
func Words(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !bareWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Command is Words on one printable line, fit to be pasted.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if !strings.ContainsFunc(word, steers) {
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
