// Package solution tests someone's countSteps program against CountSteps.
package solution

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
)

// Suite returns the cases to try, in the order that makes the first failure the
// easiest to debug: the smallest boards, the published examples, the extreme
// seeds and sizes, and then so many random cases, which are the same every time.
func Suite(random int) ([]cases.Case, error) {
	var suite []cases.Case
	add := func(pairs int, seeds ...int) {
		for _, seed := range seeds {
			suite = append(suite, cases.Case{Pairs: pairs, Seed: seed})
		}
	}
	for pairs := 1; pairs <= 8; pairs++ {
		add(pairs, 0, 1, 2, 3, 1_000_003)
	}
	published, err := cases.Published()
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(published, func(a, b cases.Case) int { return a.Pairs - b.Pairs })
	for _, c := range published {
		add(c.Pairs, c.Seed)
	}
	for _, pairs := range []int{1, 26, 1<<7 + 1, 1<<8 + 1, 1<<15 + 1, 1<<16 + 1} { // just past each small integer type
		add(pairs, 0, 1<<30, shuffle.MaxSeed)
	}
	add(shuffle.MaxPairs, 0)

	dice := rand.New(rand.NewPCG(16009, 0))
	for range random {
		scale := min(shuffle.MaxPairs, 2<<dice.IntN(20)) // Every order of magnitude is as likely.
		add(1+dice.IntN(scale), int(dice.Int32()))
	}
	return suite, nil
}

// A Failure is a case that the program got wrong. Its Turns are the right answer.
type Failure struct {
	cases.Case
	Kind   string // wrong answer, crash or time-out
	Got    string
	Stderr string
}

const maxOutput = 4 << 10

// Try runs the program on one case. It returns nil if the answer was right.
func Try(ctx context.Context, program child.Program, c cases.Case, limit time.Duration) (*Failure, error) {
	var err error
	if c.Turns, err = strategies.CountSteps(c.Pairs, c.Seed); err != nil {
		return nil, err
	}
	process, err := program.Start(nil)
	if err != nil {
		return nil, fmt.Errorf("the solution could not start: %w", err)
	}
	defer context.AfterFunc(ctx, process.Kill)()
	deadline := process.NewDeadline()
	deadline.Start(limit)

	// What goes wrong with the pipes shows in the exit status or the answer.
	_, _ = fmt.Fprintf(process.Stdin, "%d %d\n", c.Pairs, c.Seed)
	process.Stdin.Close()
	output, _ := io.ReadAll(io.LimitReader(process.Stdout, maxOutput))
	if len(output) == maxOutput {
		process.Kill()
	}
	state := process.Exit(math.MaxInt64) // The deadline bounds this.
	late := deadline.Stop()
	process.Kill()

	answer := strings.TrimSpace(strings.TrimPrefix(string(output), "\ufeff"))
	turns, notNumber := strconv.ParseInt(answer, 10, 64)
	failure := &Failure{Case: c, Kind: "wrong answer", Got: answer, Stderr: process.Stderr()}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case late:
		failure.Kind, failure.Got = "time-out", fmt.Sprintf("no exit within %v", limit)
	case !state.Success() && len(output) < maxOutput:
		failure.Kind, failure.Got = "crash", state.String()
	case notNumber != nil:
		failure.Got = fmt.Sprintf("%.80q, which is not one integer", answer)
	case turns == int64(c.Turns):
		return nil, nil
	}
	return failure, nil
}
