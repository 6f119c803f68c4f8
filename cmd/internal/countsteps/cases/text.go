package cases

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A sheet's error, such as #N/A, only looks like a comment.
var comment = regexp.MustCompile("(#(?:N/A|[A-Z/0]{3,5}[!?]))|(?:#|//|```).*")

var (
	exampleNumber = regexp.MustCompile(`^[\s\pZ]*\d+\)[\s\pZ]*(\d+[\s,]+\d.*)?$`)
	returns       = regexp.MustCompile(`^(.*?)Returns\s*:(.*)|^([^\pL]*)(?i:returns)\s*:(.*)`)
	year          = regexp.MustCompile(`^20\d\d$`)
)

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// hasOnlyNumbers is true even if some are mistyped.
func hasOnlyNumbers(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !hasDigit(word) })
}

// isProse is true of a line that follows an example, unless it could be a case or a mistyped one.
// A deck is prose, and so are bracketed turns.
func isProse(text string) bool {
	words := wordsOf(text)
	if hasOnlyNumbers(words) {
		return strings.ContainsAny(text, "()[]{}") || len(plainCells(text)) > 3
	}
	opensWithCase := slices.IndexFunc(words, func(word string) bool { return !isNumber(word) }) == 3
	return !opensWithCase || !isNumber(strings.TrimSpace(text)[:1])
}

// mayHoldCase is true of a title that opens or ends with two numbers, or is mostly numbers and their names.
func mayHoldCase(title string) bool {
	words := wordsOf(strings.ReplaceAll(title, ": ", " "))
	if len(words) < 2 {
		return false
	}
	parts := 0
	for _, word := range words {
		if isNumber(word) || columnNames[strings.ToLower(word)] != "" {
			parts++
		}
	}
	last := len(words) - 1
	opens := isNumber(words[0]) && isNumber(words[1])
	ends := isNumber(words[last-1]) && isNumber(words[last]) && !year.MatchString(words[last])
	return opens || ends || 2*parts > len(words)
}

// mayBeHeader is true of a title that is shaped like the row below it, or mostly names fields.
func mayBeHeader(title, row string) bool {
	delimiter := delimiterOf(title)
	cells := cellsOf(title, delimiter)
	_, named := fieldsOf(cells)
	sameWidth := len(cells) == len(plainCells(row))
	if delimiter != ' ' && delimiter == delimiterOf(row) && len(cells) > 1 {
		return sameWidth || named > 0
	}
	return sameWidth && named > 0 || 2*named > len(cells)
}
