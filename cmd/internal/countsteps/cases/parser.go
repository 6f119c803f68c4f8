package cases

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/memarena/strategies"
)

// A parser gathers cases from lines: one to a line, in the columns of a header,
// or spread over several lines as problem statements print them.
type parser struct {
	fields []string // of a case, in their usual order

	title     string   // the last line that was passed over as one
	columns   []string // the field in each column of the header, or ""
	delimiter string   // of the header; "" for spaces

	line, caseLine int
	values         strategies.Params // of the case so far
}

var (
	// noise is a comment, an example's number or a code fence. A spreadsheet's
	// error, such as #N/A, only looks like a comment.
	noise      = regexp.MustCompile("(#|//|```).*|" + `(?i)^\s*(\d+\)|(example|problem|test|case)\s*\d+:?)\s*$`)
	sheetError = regexp.MustCompile(`#(N/A|[A-Z/0]{3,5}[!?])`)
	separator  = regexp.MustCompile(`(->|=>|[\s\p{Z}\x{feff}\x1a,;:=|"'()\[\]{}])+`)
	numeric    = regexp.MustCompile(`^[-+−.]?\d`)
)

// fieldNamed returns the field that a label or a header's cell stands for, or "".
func fieldNamed(word string) string {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "pairs", "n":
		return "pairs"
	case "seed":
		return "seed"
	case "turns", "steps", "returns", "expected", "answer":
		return "turns"
	}
	return ""
}

func wordsOf(line string) []string { return strings.Fields(separator.ReplaceAllString(line, " ")) }

// take reads one line, and reports whether it completes a case.
func (p *parser) take(line string) (whole bool, err error) {
	line = noise.ReplaceAllString(sheetError.ReplaceAllString(line, "$1"), "")
	words := wordsOf(line)
	if len(words) == 0 {
		return false, nil
	}
	if p.takeHeader(line) || p.isTitle(words) {
		p.title = line
		return false, nil
	}
	switch labelled := fieldNamed(words[0]) != ""; {
	case len(p.values) > 0 && len(words) > 1 && !labelled:
		return false, p.unfinished()
	case len(p.values) > 0:
	case p.columns != nil && len(words) > 1 && !labelled:
		p.caseLine = p.line
		return true, p.takeRow(line)
	default:
		p.caseLine = p.line
	}

	for ; len(words) > 0; words = words[1:] {
		field := fieldNamed(words[0])
		if field != "" && len(words) > 1 {
			words = words[1:]
		} else if field = p.nextField(); field == "" {
			return false, fmt.Errorf("line %d: %.60q has more than %s", p.line, line, p.layout())
		}
		if early := field == "turns" && len(p.values) == 1; early || p.values[field] != "" {
			return false, p.unfinished()
		}
		if slices.Contains(p.fields, field) {
			p.values[field] = words[0]
		}
	}
	return p.nextField() == "", nil
}

func (p *parser) nextField() string {
	for _, field := range p.fields {
		if p.values[field] == "" {
			return field
		}
	}
	return ""
}

// cells splits a line at a delimiter, so that an empty cell keeps its place.
func cells(line, delimiter string) []string {
	if delimiter == "" || !strings.Contains(line, delimiter) {
		return wordsOf(line)
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = rune(delimiter[0]), true
	record, _ := reader.Read() // With lazy quotes, any line is a record.
	return record
}

// takeHeader recognises a line that names every field.
func (p *parser) takeHeader(line string) bool {
	if slices.ContainsFunc(wordsOf(line), numeric.MatchString) {
		return false
	}
	delimiter := ""
	if i := strings.IndexAny(line, ",;\t|"); i >= 0 {
		delimiter = line[i : i+1]
	}
	var columns []string
	for _, cell := range cells(line, delimiter) {
		words := append(wordsOf(cell), "")
		columns = append(columns, fieldNamed(words[0]))
	}
	if slices.ContainsFunc(p.fields, func(field string) bool { return !slices.Contains(columns, field) }) {
		return false
	}
	p.columns, p.delimiter = columns, delimiter
	return true
}

func (p *parser) takeRow(line string) error {
	row := cells(line, p.delimiter)
	for len(row) > len(p.columns) && strings.TrimSpace(row[len(row)-1]) == "" {
		row = row[:len(row)-1]
	}
	if len(row) != len(p.columns) {
		return fmt.Errorf("line %d: %.60q has %d columns, and the header %d", p.line, line, len(row), len(p.columns))
	}
	for _, field := range p.fields {
		p.values[field] = row[slices.Index(p.columns, field)]
	}
	return nil
}

// isTitle recognises words above the first case. A mistyped case is mostly
// numbers, or has as many words as a case, so it is never passed over.
func (p *parser) isTitle(words []string) bool {
	numbers, prose := 0, 0
	for _, word := range words {
		if numeric.MatchString(word) {
			numbers++
		} else if fieldNamed(word) == "" {
			prose++
		}
	}
	startsWithWord := fieldNamed(words[0]) == "" && !strings.ContainsAny(words[0], "0123456789")
	return p.caseLine == 0 && (numbers == 0 || p.columns == nil && (prose > numbers || startsWithWord && numbers == 1 && len(words) != len(p.fields)))
}

func (p *parser) unfinished() error {
	return fmt.Errorf("line %d: the case there has %d of the %d numbers of %s", p.caseLine, len(p.values), len(p.fields), p.layout())
}

func (p *parser) layout() string { return strings.ToUpper(strings.Join(p.fields, " ")) }
