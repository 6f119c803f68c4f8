package cases

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A header says which field stands in which column.
type header struct {
	columns   []field
	delimiter rune // 0 for spaces
}

// headerOf returns the header of a line that names the needed fields, or nil.
func headerOf(l line, needed []field) *header {
	if l.numbers > 0 {
		return nil
	}
	h := &header{}
	first := strings.IndexAny(l.text, ",;\t|")
	if first >= 0 {
		h.delimiter = rune(l.text[first])
	}
	for _, cell := range h.cells(l) {
		words := append(wordsOf(cell), "")
		h.columns = append(h.columns, fieldNamed(words[0]))
	}
	for _, f := range needed {
		if !slices.Contains(h.columns, f) {
			return nil
		}
	}
	return h
}

// mayBeProse is true of a sentence that happens to name the fields.
func (h *header) mayBeProse() bool {
	named := slices.DeleteFunc(slices.Clone(h.columns), func(f field) bool { return f == noField })
	return h.delimiter == 0 && 2*len(named) <= len(h.columns)
}

// namesOneColumn is true of a header that has lost all but the pairs, or the seed.
func namesOneColumn(title string) bool {
	words := wordsOf(title)
	return len(words) == 1 && (fieldNamed(words[0]) == pairsField || fieldNamed(words[0]) == seedField)
}

func (h *header) splits(l line) bool {
	return h.delimiter != 0 && strings.ContainsRune(l.text, h.delimiter)
}

func (h *header) cells(l line) []string {
	if !h.splits(l) {
		return l.values(len(h.columns))
	}
	return split(l.text, h.delimiter)
}

// row returns a line's cell for each column.
func (h *header) row(l line) ([]string, error) {
	row := h.cells(l)
	for len(row) > len(h.columns) && strings.TrimSpace(row[len(row)-1]) == "" {
		row = row[:len(row)-1]
	}
	if len(row) != len(h.columns) {
		return row, fmt.Errorf("%.60q has %d columns, and the header %d", l.text, len(row), len(h.columns))
	}
	return row, nil
}

// split cuts text at a delimiter, so that an empty cell keeps its place.
func split(text string, delimiter rune) []string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = delimiter
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = delimiter != '\t'
	record, _ := reader.Read() // With lazy quotes, any line is a record.
	return record
}

// grouped is a number with its digits in groups, as a spreadsheet shows it in one country or another.
var grouped = regexp.MustCompile(`^[1-9]\d{0,2}((,\d\d)*(,\d{3})+|(\.\d{3})+|(\p{Zs}\d{3})+|(['’]\d{3})+)$`)

// values returns a line's words, if it has one of the wanted counts of them.
// Failing that, it looks for as many columns of numbers with grouped digits.
func (l line) values(wanted ...int) []string {
	if slices.Contains(wanted, len(l.words)) || l.numbers != len(l.words) {
		return l.words
	}
	delimiters := "\t;|,"
	if !strings.Contains(l.text, ",") || strings.Contains(l.text, `"`) { // "1,200 300,400" may well be two cases.
		delimiters += " "
	}
	for _, delimiter := range delimiters {
		cells := slices.DeleteFunc(split(l.text, delimiter), func(cell string) bool { return strings.TrimSpace(cell) == "" })
		if slices.Contains(wanted, len(cells)) && !slices.ContainsFunc(cells, isSeveralValues) {
			return cells
		}
	}
	return l.words
}

func isSeveralValues(cell string) bool {
	cell = strings.TrimSpace(cell)
	return separator.MatchString(cell) && !grouped.MatchString(cell)
}

// groupsWith reports whether a mark stands somewhere in a line where it cannot be a whole number's decimal mark.
func (l line) groupsWith(mark string) bool {
	return slices.ContainsFunc(markedDigits.FindAllString(l.text, -1), func(digits string) bool {
		return digits[1:2] == mark && digits[2:] != "000"
	})
}

var markedDigits = regexp.MustCompile(`\d[.,]\d{3}\b`)

// ungroup returns one of a line's values without the marks between its digits.
func (l line) ungroup(value string) (string, error) {
	number := strings.TrimSpace(value)
	if !grouped.MatchString(number) {
		return value, nil
	}
	// A spreadsheet has semicolons between its cells where the decimal mark is a comma.
	zeroDecimals := ".000"
	if strings.Contains(l.text, ";") {
		zeroDecimals = ",000"
	}
	whole, unclear := strings.CutSuffix(number, zeroDecimals)
	if unclear && len(whole) <= 3 && !l.groupsWith(zeroDecimals[:1]) {
		return "", fmt.Errorf("%q may be %s or %[2]s000; write one of those", number, whole)
	}
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, number), nil
}
