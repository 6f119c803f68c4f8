package cases

import (
	"regexp"
	"strings"
)

// A field is one of the numbers of a case. They are in their usual order.
type field int

const (
	noField field = iota
	pairsField
	seedField
	turnsField
)

// fieldNamed returns the field that a label or a header's cell stands for.
func fieldNamed(word string) field {
	switch strings.ToLower(word) {
	case "pairs", "n":
		return pairsField
	case "seed":
		return seedField
	case "turns", "steps", "returns", "expected", "answer":
		return turnsField
	}
	return noField
}

var (
	comment    = regexp.MustCompile("(#|//|```).*")
	sheetError = regexp.MustCompile(`#(N/A|[A-Z/0]{3,5}[!?])`) // It only looks like a comment.
	separator  = regexp.MustCompile(`(->|=>|[\s\p{Z}\x{feff}\x1a,;:=|"'()\[\]{}])+`)
	numeric    = regexp.MustCompile(`^[-+−.]?\d`)
	returns    = regexp.MustCompile(`Returns\s*:|(^|[^\pL\s])\s*(?i:returns)\s*:`) // but not "so it returns: 3"

	// Titles have numbers in a row too: a date, a time, "CS 101 2024 homework", and "1,000,000".
	dateOrTime = regexp.MustCompile(`(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d\d?(st|nd|rd|th)?,? \d{4}\b|` +
		`\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(T[\d:.]+Z?)?\b|\b\d\d?(:\d\d){1,2}\b`)
	twoAmidWords = regexp.MustCompile(`\pL \d\w*,? \d[\w-]* \pL`)
	thousands    = regexp.MustCompile(`([,\p{Zs}]000)+\b`)
)

// A line is one of a file, without its comment.
type line struct {
	number  int
	text    string
	words   []string
	numbers int  // of the words, those that start as a number does
	wordy   bool // some word is no label, and has no digit, as a mistyped number would
	returns bool // it has the "Returns:" of a problem statement
}

func newLine(number int, text string) line {
	text = comment.ReplaceAllString(sheetError.ReplaceAllString(text, "$1"), "")
	l := line{number: number, text: text, words: wordsOf(text)}
	for _, word := range l.words {
		switch {
		case numeric.MatchString(word):
			l.numbers++
		case strings.EqualFold(word, "returns"):
			l.returns = returns.MatchString(text)
		case fieldNamed(word) == noField && !hasDigit(word):
			l.wordy = true
		}
	}
	return l
}

func wordsOf(text string) []string { return strings.Fields(separator.ReplaceAllString(text, " ")) }

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

func (l line) labelled() bool { return fieldNamed(l.words[0]) != noField }

// isTitle recognises words above the first case, which has so many numbers. A
// mistyped case is mostly numbers, or has as many words as a case, so it is
// never passed over.
func (l line) isTitle(numbers int) bool {
	if l.returns || l.holdsCase(numbers) {
		return false
	}
	prose := 0
	for _, word := range l.words {
		if !numeric.MatchString(word) && fieldNamed(word) == noField {
			prose++
		}
	}
	startsWithWord := !l.labelled() && !hasDigit(l.words[0])
	return prose > l.numbers || startsWithWord && l.numbers == 1 && len(l.words) != numbers
}

// holdsCase finds a case of so many numbers among other words: they stand in a
// row, or two of them open the line, or the pairs and the seed stand by their names.
func (l line) holdsCase(numbers int) bool {
	text := thousands.ReplaceAllString(dateOrTime.ReplaceAllString(l.text, "when"), "")
	words := wordsOf(twoAmidWords.ReplaceAllString(text, "words"))
	total, inRow := 0, 0
	var namesPairs, namesSeed bool
	for i, word := range words {
		if !numeric.MatchString(word) {
			if fieldNamed(word) == noField {
				inRow = 0
			}
			continue
		}
		total++
		inRow++
		if inRow == numbers || inRow == 2 && i == 1 {
			return true
		}
		before, after := fieldNamed(words[max(i-1, 0)]), fieldNamed(words[min(i+1, len(words)-1)])
		namesPairs = namesPairs || before == pairsField || after == pairsField
		namesSeed = namesSeed || before == seedField
	}
	return namesPairs && namesSeed && total >= numbers
}
