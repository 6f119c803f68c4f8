package cases

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// columnNames gives the field that each word of a header stands for.
var columnNames = map[string]string{
	"pairs": "pairs", "n": "pairs", "seed": "seed",
	"turns": "turns", "steps": "turns", "returns": "turns", "expected": "turns", "answer": "turns", "result": "turns",
}

// wordsOf cuts a line at every separator, bracket and quote.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return isPadding(r) || strings.ContainsRune(";|=", r) })
}

// isPadding is true of what may stand round a cell's value.
func isPadding(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,"()[]{}`, r) }

// fieldsOf returns the field that each cell names by its first or last word, or "", and how many name one.
func fieldsOf(cells []string) (fields []string, named int) {
	fields = make([]string, len(cells))
	for i, cell := range cells {
		words := wordsOf(strings.NewReplacer("_", " ", ":", " ").Replace(strings.ToLower(cell)))
		if len(words) > 0 && len(words) <= 3 { // More would be a sentence.
			fields[i] = cmp.Or(columnNames[words[0]], columnNames[words[len(words)-1]])
		}
		if fields[i] != "" {
			named++
		}
	}
	return fields, named
}

// A header says which field stands in which column.
type header struct {
	fields    []string
	delimiter rune
}

// headerOf returns the header of a line that names the pairs and the seed once each, or nil.
func headerOf(text string) *header {
	delimiter := delimiterOf(text)
	fields, named := fieldsOf(cellsOf(text, delimiter))
	times := map[string]int{}
	for _, field := range fields {
		times[field]++
	}
	isSentence := delimiter == ' ' && 2*named < len(fields)
	if isSentence || times["pairs"] != 1 || times["seed"] != 1 {
		return nil
	}
	return &header{fields, delimiter}
}

// values returns a row's pairs, seed and turns, any of which may be empty. It returns nil if the row does not fit.
func (h *header) values(text string) []string {
	delimiter := h.delimiter
	if !strings.ContainsRune(text, delimiter) {
		delimiter = delimiterOf(text)
	}
	cells := cellsOf(text, delimiter)
	if len(cells) > len(h.fields) {
		return nil
	}
	// Spaces do not keep the place of an empty cell, so only a last answer may be missing.
	missing := h.fields[len(cells):]
	if delimiter == ' ' && len(missing) > 0 && !slices.Equal(missing, []string{"turns"}) {
		return nil
	}
	values := make([]string, 3)
	for i, field := range []string{"pairs", "seed", "turns"} {
		column := slices.Index(h.fields, field)
		if column >= 0 && column < len(cells) {
			values[i] = cells[column]
		}
	}
	return values
}

// delimiterOf chooses the one separator of a line. A comma comes late, since it may also group digits.
func delimiterOf(text string) rune {
	for _, delimiter := range ";|\t," {
		if strings.ContainsRune(text, delimiter) {
			return delimiter
		}
	}
	return ' '
}

// cellsOf cuts a line at a delimiter, and drops the empty cells at its end.
func cellsOf(text string, delimiter rune) []string {
	cells := strings.Fields(text)
	if delimiter != ' ' {
		reader := csv.NewReader(strings.NewReader(strings.Trim(text, " |")))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, true, delimiter != '\t'
		cells, _ = reader.Read() // With lazy quotes, any line is a record.
	}
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(cell, isPadding)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// plainCells are those of a line that has no header. Tabs there only line the
// numbers up, and spaces may stand for commas.
func plainCells(text string) []string {
	delimiter := delimiterOf(text)
	if delimiter == '\t' {
		delimiter = ' '
	}
	cells := cellsOf(text, delimiter)
	if delimiter == ',' && strings.Contains(strings.Join(cells, ""), " ") {
		return wordsOf(text)
	}
	return cells
}

// groupedByCommas is a number as a spreadsheet shows it. No other mark is read, since "7.000" may be 7.
var groupedByCommas = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)

// ungroup takes the commas out of big numbers, but not where semicolons say that a comma is the decimal mark.
func ungroup(values []string, line string) []string {
	for i, value := range values {
		if groupedByCommas.MatchString(value) && !strings.Contains(line, ";") {
			values[i] = strings.ReplaceAll(value, ",", "")
		}
	}
	return values
}
