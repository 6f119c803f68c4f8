package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/memarena/cmd/internal/child/toolchain"
	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/cmd/internal/countsteps/solution"
	"example.com/memarena/config"
)

// A candidate is one --source or --solution, and how it did.
type candidate struct {
	name     string // as it was typed
	isSource bool
	recipe   solution.Recipe

	unbuilt *toolchain.Error // why a source gave no program
	unrun   error            // what kept it from being tested, through no fault of its code
	verdict solution.Verdict
}

func (c *candidate) passed() bool {
	return c.unbuilt == nil && c.unrun == nil && c.verdict.Failure == nil
}

// checkSolutions tests every candidate, whatever becomes of the others.
func (a *app) checkSolutions(ctx context.Context, f *checkFlags, s config.Settings) error {
	candidates := f.candidates
	answers := f.file
	if answers == "" || answers == "-" {
		answers = "/dev/stdin" // This leads to a file that is redirected in.
	}
	workshop, err := toolchain.NewWorkshop()
	if err != nil {
		return err
	}
	a.atExit(func() { _ = workshop.Close() }) // A leftover there must not cost the verdict.
	for _, c := range candidates {
		err := c.find(ctx, &solution.Workshop{Workshop: workshop, Answers: answers}, s.Sandbox)
		if err != nil {
			return c.blame(err)
		}
	}
	list, err := a.listTrials(ctx, f)
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%w; if that is part of a command, put the command in quotes", err)
	}
	if err != nil {
		return err
	}

	var unrun, failed error
	progress := a.newProgress("", "case")
	for i, c := range candidates {
		step := func(done int) { progress.step(i*len(list.inputs)+done, len(candidates)*len(list.inputs)) }
		step(0)
		err := c.test(ctx, list.inputs, cmp.Or(s.Timeout, 10*time.Second), step)
		if ctx.Err() != nil {
			progress.clear()
			return ctx.Err()
		}
		if err != nil {
			c.unrun = err
			unrun = cmp.Or(unrun, c.blame(err))
		}
		if !c.passed() || len(list.wrong) > 0 {
			failed = errFailed
		}
	}
	progress.clear()
	if unrun != nil && len(candidates) == 1 {
		return unrun
	}
	return cmp.Or(a.showVerdicts(candidates, list), unrun, failed)
}

func (c *candidate) blame(err error) error {
	if c.isSource {
		return fmt.Errorf("source %q: %w", c.name, err)
	}
	return fmt.Errorf("solution %q: %w", c.name, err)
}

// find looks for what a candidate names, so that a slip of the hand shows before any test.
// Unless --sandbox says otherwise, a source is confined, and a command is the user's own.
func (c *candidate) find(ctx context.Context, workshop *solution.Workshop, sandbox *bool) (err error) {
	confined := c.isSource
	if sandbox != nil {
		confined = *sandbox
	}
	if c.isSource {
		c.recipe, err = workshop.Source(ctx, c.name, confined)
	} else {
		c.recipe, err = workshop.Command(ctx, c.name, confined)
	}
	return err
}

func (c *candidate) test(ctx context.Context, inputs []cases.Input, limit time.Duration, progress func(int)) error {
	program, err := c.recipe(ctx)
	if errors.As(err, &c.unbuilt) {
		return nil
	}
	if err != nil {
		return err
	}
	c.verdict, err = program.Test(ctx, inputs, limit, progress)
	return err
}
