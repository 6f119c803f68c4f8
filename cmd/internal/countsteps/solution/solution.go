// Package solution tests someone's countSteps against CountSteps. A [Solution]
// is made from a command or a source file by a [Workshop], is tried on the inputs
// of [Suite] or any others, and has its first failure reduced to a small board.
package solution

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/strategies"
)

// A Solution is a program that reads PAIRS SEED and prints the turns.
type Solution struct {
	program  child.Program
	wrapped  bool // its answer follows answerMark, and whatever else it prints is not one
	warnings string
}

// A Kind is a way to fail.
type Kind string

// The kinds of failure.
const (
	WrongAnswer Kind = "wrong answer"
	Crash       Kind = "crash"
	TimeOut     Kind = "time-out"
)

// A Failure is an input that a solution got wrong.
type Failure struct {
	cases.Input
	Kind     Kind
	Expected int
	Got      string
	Stdout   string // what it printed, if it gave no answer
	Stderr   string
}

// A Verdict is how a solution did on a list of inputs.
type Verdict struct {
	Passed   int      // the inputs before the first failure
	Failure  *Failure // nil if all were right
	Smallest *Failure // a failure on a smaller board, if one was found
	Warnings string   // the compiler's, which may explain a failure
	Slowest  cases.Input
	Took     time.Duration // by the slowest of those that passed, with the start of its process
}

// Test tries the inputs in order, up to the first failure, which it reduces. Before
// each it tells progress how many are done.
func (s Solution) Test(
	ctx context.Context, inputs []cases.Input, limit time.Duration, progress func(done int),
) (Verdict, error) {
	try := func(ctx context.Context, in cases.Input) (*Failure, error) {
		failure, _, err := s.try(ctx, in, limit)
		return failure, err
	}
	verdict := Verdict{Warnings: s.warnings}
	for _, in := range inputs {
		progress(verdict.Passed)
		failure, took, err := s.try(ctx, in, limit)
		if err != nil {
			return verdict, err
		}
		if failure != nil {
			verdict.Failure = failure
			verdict.Smallest, err = reduce(ctx, failure, inputs[:verdict.Passed], try, reduceFor)
			return verdict, err
		}
		verdict.Passed++
		if took >= verdict.Took {
			verdict.Slowest, verdict.Took = in, took
		}
	}
	return verdict, nil
}

const maxOutput = 4 << 10

// try runs the program on one input. The failure is nil if the answer was right.
func (s Solution) try(ctx context.Context, in cases.Input, limit time.Duration) (*Failure, time.Duration, error) {
	expected, err := strategies.CountSteps(in.Pairs, in.Seed)
	if err != nil {
		return nil, 0, err
	}
	began := time.Now()
	process, err := s.program.Start(nil)
	if err != nil {
		return nil, 0, fmt.Errorf("it could not start: %w", err)
	}
	defer context.AfterFunc(ctx, process.Kill)()
	deadline := process.NewDeadline()
	deadline.Start(limit)

	// What goes wrong with the pipes shows in the exit status or the answer.
	_, _ = fmt.Fprintln(process.Stdin, in)
	process.Stdin.Close()
	output, flooded := s.readOutput(process.Stdout)
	if flooded {
		process.Kill()
	}
	state := process.Exit(math.MaxInt64) // The deadline bounds this.
	took := time.Since(began)
	late := deadline.Stop()
	process.Kill()

	failure := &Failure{Input: in, Kind: WrongAnswer, Expected: expected, Stderr: process.Stderr()}
	answer, answered := s.answerIn(output)
	turns, notNumber := strconv.ParseInt(answer, 10, 64)
	switch {
	case ctx.Err() != nil:
		return nil, took, ctx.Err()
	case !state.Success() && process.Trouble() != nil:
		failure.Kind, failure.Got, failure.Stdout = Crash, process.Trouble().Error(), output
	case late:
		failure.Kind, failure.Stdout = TimeOut, output
		failure.Got = fmt.Sprintf("no exit within %v. %s", limit, deadline.Account())
	case !state.Success() && !flooded:
		failure.Kind, failure.Got, failure.Stdout = Crash, state.String(), output
	case !answered:
		failure.Kind, failure.Got, failure.Stdout = Crash, "an exit before countSteps returned", output
	case notNumber != nil:
		failure.Got = fmt.Sprintf("%.80q, which is not one integer", answer)
	case turns == int64(expected):
		return nil, took, nil
	default:
		failure.Got = answer
	}
	return failure, took, nil
}

// readOutput returns the start of a program's output, and whether there was too
// much for an answer. A wrapped class may print all it likes, and the end is kept.
func (s Solution) readOutput(stdout io.Reader) (output string, flooded bool) {
	var kept []byte
	chunk := make([]byte, maxOutput)
	for !flooded {
		n, err := io.ReadFull(stdout, chunk)
		kept = append(kept[max(0, len(kept)+n-maxOutput):], chunk[:n]...)
		if err != nil {
			break
		}
		flooded = !s.wrapped
	}
	return strings.TrimSpace(strings.TrimPrefix(string(kept), "\ufeff")), flooded
}

func (s Solution) answerIn(output string) (answer string, answered bool) {
	if !s.wrapped {
		return output, true
	}
	mark := strings.LastIndex(output, answerMark)
	if mark < 0 {
		return "", false
	}
	answer, _, _ = strings.Cut(output[mark+len(answerMark):], "\n")
	return strings.TrimSpace(answer), true
}
