package cases

import (
	"regexp"
	"strings"
)

// A statement follows the examples of a problem statement, to tell them from
// the prose that comes after each "Returns:".
type statement struct {
	numbered     bool // the examples have numbers or headings
	afterReturns bool // no case has begun since the last "Returns:"
	inProse      bool // and some prose has been passed over
	held         line // the last line of prose, if it may yet prove to open a case
}

var (
	heading       = regexp.MustCompile(`(?i)^[\s\p{Z}]*(example|problem|test|case)[\s\p{Z}]*\d+:?[\s\p{Z}]*$`)
	exampleNumber = regexp.MustCompile(`^[\s\p{Z}]*\d+\)([\s\p{Z}]+|$)`)
	remarkedCase  = regexp.MustCompile(`^\s*(\d+(\s+|[,;])){3}\pL`)
)

// cutNumber returns what follows an example's number, such as "0)". A numbered
// step in the prose is not one.
func (l line) cutNumber() (rest line, found bool) {
	number := exampleNumber.FindString(l.text)
	if number == "" {
		return l, false
	}
	rest = newLine(l.number, l.text[len(number):])
	if !rest.returns && (rest.wordy || strings.Contains(rest.text, "(")) {
		return l, false
	}
	return rest, true
}

// passesOver reports whether a line is prose. Whatever could be a case, or a
// mistyped one, is not.
func (s *statement) passesOver(l line) bool {
	if !s.afterReturns || l.returns || remarkedCase.MatchString(l.text) {
		return false
	}
	bracketed := strings.ContainsAny(l.text, "()[]{}")
	var held line
	switch {
	case l.wordy || !hasDigit(l.text):
	case l.numbers > 3 && len(l.values(3)) > 3 && (bracketed || s.inProse || s.numbered): // a deck, or a list of turns
	case s.inProse && bracketed:
		held = l
	case s.inProse && s.numbered && l.numbers == 1 && s.held.numbers != 1:
		held = l
	default:
		return false
	}
	s.inProse = true
	s.held = held
	return true
}

// opening returns the held line, if it and the next one are parts of a case:
// a lone number, or {2, 42} above a "Returns:".
func (s *statement) opening(next line) (line, bool) {
	return s.held, s.held.numbers == 1 || s.held.numbers == 2 && next.returns && next.numbers == 1
}
