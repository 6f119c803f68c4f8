// Package display makes users' text and numbers safe and easy to read, in a
// terminal, a table or a spreadsheet.
package display

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line spells out, as \x1b or \n, whatever could steer a terminal, break a line
// or reorder the text around it.
func Line(text string) string { return spellOut(text, "") }

// Lines is [Line] for text that keeps its newlines and tabs.
func Lines(text string) string { return spellOut(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t") }

func spellOut(text, kept string) string {
	var line strings.Builder
	for _, r := range strings.ToValidUTF8(text, string(utf8.RuneError)) {
		unsafe := unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp,
			unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
		if unsafe && !strings.ContainsRune(kept, r) {
			quoted := strconv.QuoteRuneToASCII(r)
			line.WriteString(quoted[1 : len(quoted)-1])
		} else {
			line.WriteRune(r)
		}
	}
	return line.String()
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
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// List is "a", "a and b" or "a, b and c". Of many names it gives the first few.
func List(names []string) string {
	const shown = 5
	if len(names) > shown+1 {
		names = append(names[:shown:shown], Number(len(names)-shown)+" more")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
