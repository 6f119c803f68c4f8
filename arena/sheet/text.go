package sheet

import (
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
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			quoted := strconv.QuoteRuneToASCII(r)
			line.WriteString(quoted[1 : len(quoted)-1])
		} else {
			line.WriteRune(r)
		}
	}
	return line.String()
}

// Count is "1 pair" or "1,000 pairs", or with no noun "1,000".
func Count[N int | int64](n N, noun string) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	switch {
	case noun == "":
		return digits
	case n == 1:
		return digits + " " + noun
	}
	return digits + " " + noun + "s"
}
