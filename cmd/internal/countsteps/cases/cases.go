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
