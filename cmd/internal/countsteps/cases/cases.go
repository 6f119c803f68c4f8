// Package cases reads countSteps cases, and holds the published ones. [Read] takes
// two forms: a table, which may have a title and a header, and the examples of a
// problem statement, each of which ends in "Returns: N". It refuses anything else.
package cases

import (
	"bufio"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/parse"
)

// An Input is the arguments of countSteps.
type Input struct{ Pairs, Seed int }

// String is the input as a solution reads it.
func (in Input) String() string { return fmt.Sprint(in.Pairs, in.Seed) }

// A Case is an input in a file, with the answer that the file gives, if any.
type Case struct {
	Input
	Turns    int
	Answered bool
	Line     int // where it starts
}

// A Layout says whether the cases of a file come with their answers.
type Layout string

// The layouts, as messages show them.
const (
	Questions       Layout = "PAIRS SEED" // An answer in a named column, or after "Returns:", is passed over.
	Answers         Layout = "PAIRS SEED TURNS"
	OptionalAnswers Layout = "PAIRS SEED [TURNS]"
)

//go:embed countsteps.txt
var published string

// Published returns the examples of TopCoder problem 16009, MemoryGame.
func Published() ([]Case, error) { return All(published, Answers) }

// ParseInput reads an input from its two numbers.
func ParseInput(pairs, seed string) (in Input, err error) {
	in.Pairs, err = parse.Int("pairs", pairs, 1, shuffle.MaxPairs)
	if err != nil {
		return Input{}, err
	}
	in.Seed, err = parse.Int("seed", seed, 0, shuffle.MaxSeed)
	return in, err
}

// All returns the cases of a text, which must have at least one.
func All(text string, layout Layout) (all []Case, err error) {
	err = Read(strings.NewReader(text), layout, func(c Case) error {
		all = append(all, c)
		return nil
	})
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("there are no cases; write a line of %s for each", layout)
	}
	return all, err
}

// Read calls use for each case of a text, up to the first error. Under [Questions]
// it does so as soon as the seed has arrived.
func Read(text io.Reader, layout Layout, use func(Case) error) error {
	p := &parser{layout: layout, use: use}
	lines := bufio.NewScanner(text)
	for lines.Scan() {
		p.line++
		err := p.takeLine(lines.Text())
		if err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is over 64 KiB; write one case a line", p.line+1)
	}
	if lines.Err() != nil {
		return lines.Err()
	}
	if !p.begun && p.title != "" {
		return fmt.Errorf("line %d: there are no cases, only %.60q; write a line of %s for each",
			p.titleLine, p.title, layout)
	}
	return p.endExample()
}
