// Package cases reads countSteps cases, and holds the published ones.
package cases

import (
	"bufio"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
)

// A Case is an input of countSteps and, if the source has it, the answer.
type Case struct{ Pairs, Seed, Turns int }

//go:embed countsteps.txt
var published string

// Published returns the examples of TopCoder problem 16009, MemoryGame.
func Published() ([]Case, error) { return ReadAll(strings.NewReader(published)) }

// ReadAll reads cases of PAIRS SEED TURNS, of which there must be at least one.
func ReadAll(r io.Reader) ([]Case, error) {
	var all []Case
	for c, err := range read(r, "pairs", "seed", "turns") {
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	if len(all) == 0 {
		return nil, errors.New("there are no cases; write a line of PAIRS SEED TURNS for each")
	}
	return all, nil
}

// Questions yields cases of PAIRS SEED as they arrive, up to the first error.
func Questions(r io.Reader) iter.Seq2[Case, error] { return read(r, "pairs", "seed") }

// Parse reads one case from its pairs, its seed and perhaps its turns.
func Parse(values strategies.Params) (c Case, err error) {
	if c.Pairs, err = values.Int("pairs", 1, shuffle.MaxPairs); err != nil {
		return c, err
	}
	if c.Seed, err = values.Int("seed", 0, shuffle.MaxSeed); err != nil {
		return c, err
	}
	if _, given := values["turns"]; given {
		c.Turns, err = values.Int("turns", 0, math.MaxInt32)
	}
	return c, err
}

func read(r io.Reader, fields ...string) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		p := parser{fields: fields, values: strategies.Params{}}
		lines := bufio.NewScanner(files.Text(r))
		for lines.Scan() {
			p.line++
			whole, err := p.take(lines.Text())
			if err != nil {
				yield(Case{}, err)
				return
			}
			if !whole {
				continue
			}
			c, err := Parse(p.values)
			if err != nil {
				yield(Case{}, fmt.Errorf("line %d: %w", p.caseLine, err))
				return
			}
			if clear(p.values); !yield(c, nil) {
				return
			}
		}
		switch err := lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(Case{}, fmt.Errorf("line %d is over 64 KiB; write one case a line", p.line+1))
		case err != nil:
			yield(Case{}, err)
		case len(p.values) > 0:
			yield(Case{}, p.unfinished())
		case p.caseLine == 0 && p.title != "":
			yield(Case{}, fmt.Errorf("there are no cases, only %.60q; write a line of %s for each", p.title, p.layout()))
		}
	}
}

// A parser gathers cases from lines: one to a line, or spread over several as
// problem statements print them.
type parser struct {
	fields  []string // of a case, in their usual order
	columns []string // by a header, if there was one; "" for a column of no use
	title   string   // the last line that was passed over as one

	line, caseLine int
	values         strategies.Params // of the case so far
}

var (
	noise     = regexp.MustCompile(`(#|//).*|^\s*\d+\)\s*$`) // a comment, or an example's number
	separator = regexp.MustCompile(`(->|=>|[\s\p{Z}\x{feff}\x1a,;:=|"'()\[\]{}])+`)
	numeric   = regexp.MustCompile(`^[-+−.]?\d`)
	aliases   = map[string]string{
		"pairs": "pairs", "n": "pairs", "seed": "seed",
		"turns": "turns", "steps": "turns", "returns": "turns", "expected": "turns", "answer": "turns",
	}
)

// take reads one line, and reports whether it completes a case.
func (p *parser) take(line string) (whole bool, err error) {
	words := strings.Fields(separator.ReplaceAllString(noise.ReplaceAllString(line, ""), " "))
	if len(words) == 0 {
		return false, nil
	}
	if p.isHeader(words) {
		p.title = line
		return false, nil
	}
	if len(p.values) == 0 {
		p.caseLine = p.line
	} else if len(words) > 1 && aliases[strings.ToLower(words[0])] == "" {
		return false, p.unfinished()
	}

	columns := p.fields[len(p.values):]
	if len(p.values) == 0 && len(words) > 1 && p.columns != nil {
		columns = p.columns
	}
	for ; len(words) > 0; words = words[1:] {
		field := aliases[strings.ToLower(words[0])]
		switch {
		case field != "" && len(words) > 1:
			words = words[1:]
		case len(columns) > 0:
			field, columns = columns[0], columns[1:]
		default:
			return false, fmt.Errorf("line %d: %.60q has more than %s", p.line, line, p.layout())
		}
		if _, twice := p.values[field]; twice {
			return false, p.unfinished()
		}
		if slices.Contains(p.fields, field) {
			p.values[field] = words[0]
		}
		columns = slices.DeleteFunc(slices.Clone(columns), func(column string) bool { return field != "" && column == field })
	}
	return len(p.values) == len(p.fields), nil
}

// isHeader recognises column names, whose order it takes, and a title above the
// first case. A mistyped case is neither, so it is never passed over.
func (p *parser) isHeader(words []string) bool {
	var columns []string
	numbers, labels := 0, 0
	for _, word := range words {
		columns = append(columns, aliases[strings.ToLower(word)])
		if numeric.MatchString(word) {
			numbers++
		} else if columns[len(columns)-1] != "" {
			labels++
		}
	}
	if numbers == 0 && !slices.ContainsFunc(p.fields, func(field string) bool { return !slices.Contains(columns, field) }) {
		p.columns = columns
		return true
	}
	prose := len(words) - numbers - labels
	startsWithWord := columns[0] == "" && !strings.ContainsAny(words[0], "0123456789")
	return p.caseLine == 0 && (numbers == 0 || prose > numbers || startsWithWord && numbers == 1 && len(words) != len(p.fields))
}

func (p *parser) unfinished() error {
	return fmt.Errorf("line %d: the case there has %d of the %d numbers of %s", p.caseLine, len(p.values), len(p.fields), p.layout())
}

func (p *parser) layout() string { return strings.ToUpper(strings.Join(p.fields, " ")) }
