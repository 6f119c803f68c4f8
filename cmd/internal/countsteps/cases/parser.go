package cases

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/memarena/strategies/parse"
)

// A parser reads a text in one pass, a line at a time.
type parser struct {
	layout Layout
	use    func(Case) error
	line   int

	// Above the first case, words are a title.
	begun     bool
	title     string // its last line
	titleLine int
	doubt     error // why some line of it may be no title

	header *header

	// After an example's number or its "Returns:", words are prose.
	inStatement bool
	exampleLine int      // where an example's number stands that has no case yet
	bracketed   []string // the last line, if it was prose such as {2, 42}

	values   []string // of the case so far
	caseLine int      // where that starts
	afterRow bool     // its last values stood together on a line
}

func (p *parser) takeLine(line string) error {
	if strings.Contains(line, "\x00") {
		return fmt.Errorf("line %d is not text; save the file as UTF-8, or as UTF-16 with its byte-order mark", p.line)
	}
	text := comment.ReplaceAllString(strings.TrimLeft(line, "\ufeff"), "$1") // Joined files have marks between them.
	if isBlank(text) && !p.begun {
		p.takeCommentedHeader(line)
	}
	if numbered := exampleNumber.FindStringSubmatch(text); numbered != nil {
		if !p.begun { // The statement above may hold any numbers.
			p.values, p.doubt = nil, nil
		}
		err := p.endExample()
		if err != nil {
			return err
		}
		p.begun, p.inStatement, p.header, p.exampleLine = true, true, nil, p.line
		text = numbered[1]
	}
	parts := returns.FindStringSubmatch(text)
	if parts == nil || !p.begun && !hasDigit(text) { // as in "Returns: int"
		return p.takeText(text)
	}
	p.header = nil
	err := p.takeText(parts[1] + parts[3])
	if err != nil {
		return err
	}
	return p.takeAnswer(parts[2] + parts[4])
}

// takeCommentedHeader heeds a comment that only names the columns, with the seed first.
func (p *parser) takeCommentedHeader(line string) {
	h := headerOf(strings.TrimLeft(line, "#/ "))
	if h != nil && !slices.Contains(h.fields, "") && h.fields[0] != "pairs" {
		p.header = h
	}
}

func (p *parser) takeText(text string) error {
	if isBlank(text) {
		return nil
	}
	p.bracketed = nil
	words := wordsOf(text)
	var h *header
	if !slices.ContainsFunc(words, isNumber) {
		h = headerOf(text)
	}
	switch {
	case h != nil:
		p.header, p.inStatement, p.title, p.titleLine = h, false, text, p.line
		return p.endCase()
	case p.header != nil && (p.begun || hasDigit(text)):
		return p.takeRow(text)
	case p.inStatement && isProse(text):
		return p.takeProse(words)
	case p.begun || hasOnlyNumbers(words):
		return p.takeNumbers(text)
	}
	if mayHoldCase(text) {
		p.doubt = cmp.Or(p.doubt, p.refuse(text, "is not %s; if it is a title, put # before it", p.layout))
	}
	if len(p.values) > 0 {
		p.doubt = cmp.Or(p.doubt, p.endCase())
	}
	p.title, p.titleLine = text, p.line
	return nil
}

func (p *parser) refuse(text, format string, arguments ...any) error {
	return fmt.Errorf("line %d: %.60q %s", p.line, strings.TrimSpace(text), fmt.Sprintf(format, arguments...))
}

// takeRow reads a line under a header.
func (p *parser) takeRow(text string) error {
	values := p.header.values(text)
	if values == nil {
		return p.refuse(text, "does not have the header's %d columns", len(p.header.fields))
	}
	if p.layout == Questions || p.layout == OptionalAnswers && values[2] == "" {
		values = values[:2]
	}
	p.caseLine = p.line
	return p.give(ungroup(values, text))
}

// takeNumbers reads a line with no header: a whole case, its input, or one number of it.
func (p *parser) takeNumbers(text string) error {
	values := ungroup(plainCells(text), text)
	if len(values) > 3 || len(values) == 3 && p.layout == Questions {
		return p.refuse(text, "has more than %s; name the columns in a header, or put # before a remark", p.layout)
	}
	if len(values) == 1 && strings.ContainsAny(text, ",;") {
		return p.refuse(text, "has only one number of %s", p.layout)
	}
	if !p.begun && len(p.values) == 0 && mayBeHeader(p.title, text) {
		const advice = "name its columns pairs, seed and turns, or put # before a title"
		p.doubt = cmp.Or(p.doubt, fmt.Errorf("line %d: %.60q may be a header; %s", p.titleLine, p.title, advice))
	}
	switch {
	case len(values) > 1, len(p.values) == 2 && p.layout == Questions, p.afterRow && p.layout == OptionalAnswers:
		err := p.endCase()
		if err != nil {
			return err
		}
	case len(p.values) == 2 && p.layout == OptionalAnswers:
		return p.refuse(text, "may be an answer or the next case; write each case on one line")
	}
	if len(p.values) == 0 {
		p.caseLine = p.line
	}
	p.values, p.afterRow = append(p.values, values...), len(values) > 1
	switch {
	case len(p.values) == 3:
		return p.endCase()
	case len(p.values) == 2 && p.layout == Questions:
		return p.give(p.values) // They are kept, for a "Returns:" may follow.
	}
	p.begun = p.begun || len(p.values) == 2
	return nil
}

// takeProse passes over a line of a statement, and over one number that stood alone above it.
func (p *parser) takeProse(words []string) error {
	if len(p.values) == 2 {
		return fmt.Errorf(`line %d: "Returns:" must directly follow the two numbers there`, p.caseLine)
	}
	p.values = nil
	if len(words) == 2 && hasOnlyNumbers(words) {
		p.bracketed, p.caseLine = words, p.line
	}
	return nil
}

// takeAnswer reads what follows "Returns:".
func (p *parser) takeAnswer(answer string) error {
	input, isGiven := p.values, p.layout == Questions
	if p.bracketed != nil {
		input, isGiven = p.bracketed, false
	}
	p.inStatement, p.values, p.bracketed = true, nil, nil
	switch {
	case len(input) != 2:
		return p.refuse("Returns:"+answer, "must directly follow its two numbers, PAIRS and SEED")
	case isGiven:
		return nil
	case p.layout == Questions:
		return p.give(input)
	}
	return p.give(append(input, answer))
}

// endCase is called where the case so far can go on no further.
func (p *parser) endCase() error {
	values := p.values
	p.values = nil
	switch {
	case len(values) == 0, len(values) == 1 && p.inStatement, len(values) == 2 && p.layout == Questions:
		return nil
	case len(values) == 1, len(values) == 2 && p.layout == Answers:
		needed := 2
		if p.layout == Answers {
			needed = 3
		}
		return fmt.Errorf("line %d: the case there has %d of the %d numbers of %s",
			p.caseLine, len(values), needed, p.layout)
	}
	return p.give(values)
}

func (p *parser) endExample() error {
	err := p.endCase()
	if err == nil && p.exampleLine != 0 {
		return fmt.Errorf("line %d: the example there has no case", p.exampleLine)
	}
	return err
}

// give hands out the case of two or three values.
func (p *parser) give(values []string) (err error) {
	if p.doubt != nil {
		return p.doubt
	}
	p.begun, p.exampleLine = true, 0
	c := Case{Answered: len(values) == 3, Line: p.caseLine}
	c.Input, err = ParseInput(values[0], values[1])
	if err == nil && c.Answered {
		c.Turns, err = parse.Int("turns", strings.TrimSpace(values[2]), 0, math.MaxInt32)
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", p.caseLine, err)
	}
	return p.use(c)
}
