package cases

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"example.com/memarena/strategies/parse"
)

// A parser gathers cases from lines: one to a line, in the columns of a header,
// or spread over several lines as problem statements print them.
type parser struct {
	answers   answerRule
	header    *header
	statement statement
	title     string // the last line that was passed over as one

	line       int
	caseLine   int              // where the latest case starts
	numberLine int              // where an example's number stands that has no case yet
	values     map[field]string // of the case so far
	answerable bool             // a case has just been given out, and its "Returns:" may follow

	ready []Case // for the caller to take away
}

func newParser(answers answerRule) *parser {
	return &parser{answers: answers, values: map[field]string{}}
}

// take reads one line.
func (p *parser) take(text string) error {
	p.line++
	l, numbered := newLine(p.line, text).cutNumber()
	if strings.Contains(l.text, "\x00") {
		return fmt.Errorf("line %d is not text; save the file as UTF-8, or as UTF-16 with its byte-order mark", p.line)
	}
	if numbered {
		err := p.endExample()
		if err != nil {
			return err
		}
		p.numberLine = p.line
	}
	isHeading := heading.MatchString(l.text)
	if numbered || isHeading {
		p.statement = statement{numbered: true}
	}
	if len(l.words) == 0 || isHeading || p.takeHeader(l) || p.takeTitle(l) {
		return nil
	}
	if !p.fitsHeader(l) && p.statement.passesOver(l) {
		return nil
	}

	opening, opens := p.statement.opening(l)
	p.statement = statement{numbered: p.statement.numbered, afterReturns: l.returns}
	if opens {
		err := p.takeValues(opening)
		if err != nil {
			return err
		}
	}
	return p.takeValues(l)
}

func (p *parser) takeHeader(l line) bool {
	h := headerOf(l, p.answers.needed())
	if h == nil || p.statement.afterReturns && h.mayBeProse() {
		return false
	}
	p.header = h
	p.title = l.text
	p.statement = statement{}
	return true
}

func (p *parser) fitsHeader(l line) bool {
	if p.header == nil || l.numbers < len(p.answers.needed()) {
		return false
	}
	_, err := p.header.row(l)
	return err == nil
}

func (p *parser) takeTitle(l line) bool {
	if p.caseLine != 0 {
		return false
	}
	isTitle := l.numbers == 0 || p.header == nil && l.isTitle(len(p.answers.needed()))
	if isTitle {
		p.title = l.text
	}
	return isTitle
}

// takeValues reads a line that is a case, or a part of one.
func (p *parser) takeValues(l line) error {
	onlyAnswer := fieldNamed(l.words[0]) == turnsField && l.numbers <= 1
	isRow := !l.labelled() && (len(l.words) > 1 || p.header != nil && p.header.splits(l))
	if isRow || p.hasAll() && len(l.words) > 1 && !onlyAnswer {
		err := p.endCase()
		if err != nil {
			return err
		}
	}
	answerable := p.answerable
	p.answerable = false
	if l.returns && onlyAnswer && !answerable && len(p.values) < 2 {
		return fmt.Errorf("line %d: %.60q must directly follow its two numbers, PAIRS and SEED", p.line, strings.TrimSpace(l.text))
	}
	if p.caseLine == 0 && len(l.words) == 1 && namesOneColumn(p.title) {
		return fmt.Errorf("line %d: the only column is %q, but a case is %s", p.line, strings.TrimSpace(p.title), p.answers.layout())
	}
	if len(p.values) == 0 {
		p.caseLine = l.number
		p.numberLine = 0
	}

	var err error
	if isRow && p.header != nil {
		err = p.takeRow(l)
	} else {
		err = p.takeWords(l)
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", p.line, err)
	}
	if p.hasAll() && (p.answers != answersOptional || p.has(turnsField)) {
		p.answerable = p.answers == answersIgnored && !l.returns
		return p.endCase()
	}
	return nil
}

func (p *parser) takeRow(l line) error {
	row, err := p.header.row(l)
	last := len(p.header.columns) - 1
	lacksAnswer := p.answers == answersOptional && len(row) == last && p.header.columns[last] == turnsField
	if err != nil && !lacksAnswer {
		return err
	}
	for column, value := range row {
		f := p.header.columns[column]
		unanswered := f == turnsField && p.answers == answersOptional && strings.TrimSpace(value) == ""
		if f == noField || p.has(f) || unanswered {
			continue
		}
		err := p.set(f, l, value)
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) takeWords(l line) error {
	for words := l.values(p.answers.counts()...); len(words) > 0; words = words[1:] {
		f := fieldNamed(words[0])
		if f != noField && len(words) > 1 {
			words = words[1:]
		} else {
			f = p.nextField()
		}
		early := f == turnsField && len(p.values) == 1
		switch {
		case f == noField:
			return fmt.Errorf("%.60q has more than %s; put # before a remark", l.text, p.answers.layout())
		case early || p.has(f):
			return fmt.Errorf("%.60q does not fit the case that starts on line %d, which has %s", l.text, p.caseLine, p.progress())
		}
		err := p.set(f, l, words[0])
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) set(f field, l line, value string) (err error) {
	switch {
	case f != turnsField || p.answers.keepsAnswers():
		p.values[f], err = l.ungroup(value)
	case p.answers == answersAbsent:
		err = errors.New("there is an answer")
	}
	return err
}

func (p *parser) has(f field) bool {
	_, has := p.values[f]
	return has
}

func (p *parser) hasAll() bool {
	return p.has(pairsField) && p.has(seedField) && (p.answers != answersRequired || p.has(turnsField))
}

func (p *parser) nextField() field {
	for f := pairsField; f <= turnsField; f++ {
		if !p.has(f) && (f != turnsField || p.answers.keepsAnswers()) {
			return f
		}
	}
	return noField
}

func (p *parser) progress() string {
	return fmt.Sprintf("%d of the %d numbers of %s", len(p.values), len(p.answers.needed()), p.answers.layout())
}

// endCase gives out the case so far, if one has begun.
func (p *parser) endCase() error {
	if len(p.values) == 0 {
		return nil
	}
	if !p.hasAll() {
		return fmt.Errorf("line %d: the case there has %s", p.caseLine, p.progress())
	}
	input, err := ParseInput(p.values[pairsField], p.values[seedField])
	if err != nil {
		return fmt.Errorf("line %d: %w", p.caseLine, err)
	}
	c := Case{Input: input, Answered: p.has(turnsField), Line: p.caseLine}
	if c.Answered {
		c.Turns, err = parse.Int("turns", p.values[turnsField], 0, math.MaxInt32)
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", p.caseLine, err)
	}
	p.ready = append(p.ready, c)
	clear(p.values)
	return nil
}

func (p *parser) endExample() error {
	p.answerable = false
	if p.numberLine != 0 {
		return fmt.Errorf("line %d: the example there has no case", p.numberLine)
	}
	return p.endCase()
}

// end is the end of the input.
func (p *parser) end() error {
	if p.caseLine == 0 && p.title != "" {
		return fmt.Errorf("there are no cases, only %.60q; write a line of %s for each", p.title, p.answers.layout())
	}
	return p.endExample()
}
