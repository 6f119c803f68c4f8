// Package cases reads countSteps cases as people write and paste them, and
// holds the published ones.
package cases

import (
	"bufio"
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"iter"

	"example.com/memarena/cmd/internal/files"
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

//go:embed countsteps.txt
var published []byte

// Published returns the examples of TopCoder problem 16009, MemoryGame.
func Published() ([]Case, error) { return WithAnswers(published) }

// ParseInput reads an input from its two numbers.
func ParseInput(pairs, seed string) (in Input, err error) {
	in.Pairs, err = parse.Int("pairs", pairs, 1, shuffle.MaxPairs)
	if err != nil {
		return Input{}, err
	}
	in.Seed, err = parse.Int("seed", seed, 0, shuffle.MaxSeed)
	return in, err
}

// Questions yields cases of PAIRS SEED as they arrive, up to the first error.
func Questions(r io.Reader) iter.Seq2[Case, error] { return read(r, answersIgnored) }

// WithAnswers reads a file of PAIRS SEED TURNS, which must have at least one case.
func WithAnswers(file []byte) ([]Case, error) { return readAll(file, answersRequired) }

// WithOrWithoutAnswers is [WithAnswers] for a file in which any answer may be left out.
func WithOrWithoutAnswers(file []byte) ([]Case, error) {
	answered, err := WithAnswers(file)
	if err != nil {
		answered, err = readAll(file, answersOptional)
	}
	if err == nil && plausible(answered) {
		return answered, nil
	}
	// What was taken for answers may be something else: with one number to a
	// line, the next case, and in 7,"123,456" the end of the seed.
	questions, questionsErr := readAll(file, answersAbsent)
	if questionsErr != nil {
		return answered, err
	}
	return questions, nil
}

// plausible reports whether at least half of the answers are turns that Alex could take on some deck.
func plausible(all []Case) bool {
	balance := 0
	for _, c := range all {
		switch {
		case !c.Answered:
		case c.Pairs <= c.Turns && c.Turns < 2*c.Pairs:
			balance++
		default:
			balance--
		}
	}
	return balance >= 0
}

func readAll(file []byte, answers answerRule) ([]Case, error) {
	var all []Case
	for c, err := range read(bytes.NewReader(file), answers) {
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("there are no cases; write a line of %s for each", answers.layout())
	}
	return all, nil
}

func read(r io.Reader, answers answerRule) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		p := newParser(answers)
		lines := bufio.NewScanner(files.Text(r))
		for more := true; more; {
			more = lines.Scan()
			var err error
			switch {
			case more:
				err = p.take(lines.Text())
			case errors.Is(lines.Err(), bufio.ErrTooLong):
				err = fmt.Errorf("line %d is over 64 KiB; write one case a line", p.line+1)
			case lines.Err() != nil:
				err = lines.Err()
			default:
				err = p.end()
			}
			for _, c := range p.ready {
				if !yield(c, nil) {
					return
				}
			}
			p.ready = p.ready[:0]
			if err != nil {
				yield(Case{}, err)
				return
			}
		}
	}
}
