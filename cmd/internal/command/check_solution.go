package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/child/build"
	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/cmd/internal/countsteps/solution"
	"example.com/memarena/strategies/parse"
)

// A candidate is one --source or --solution, and how it did.
type candidate struct {
	name     string // as it was typed
	isSource bool

	source  *solution.Source
	program solution.Solution

	unbuilt *build.Error // why a source gave no program
	unrun   error        // what kept it from being tested, through no fault of its code
	verdict solution.Verdict
}

func (c *candidate) passed() bool {
	return c.unbuilt == nil && c.unrun == nil && c.verdict.Failure == nil
}

// checkSolutions tests every candidate, whatever becomes of the others.
func (a *app) checkSolutions(ctx context.Context, candidates []*candidate, choice caseChoice, limit time.Duration) error {
	list, err := a.listCases(ctx, choice)
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%w; if that is part of a command, put the command in quotes", err)
	}
	if err != nil {
		return err
	}
	tools := solution.Toolbox{}
	for _, c := range candidates {
		err := c.find(ctx, tools)
		if err != nil {
			return err
		}
	}

	var unrun, failed error
	progress := a.newProgress("", "case")
	for i, c := range candidates {
		step := func(done int) { progress.step(i*len(list.inputs)+done, len(candidates)*len(list.inputs)) }
		step(0)
		err := c.test(ctx, list.inputs, limit, step)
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
func (c *candidate) find(ctx context.Context, tools solution.Toolbox) (err error) {
	if c.isSource {
		c.source, err = tools.OpenSource(ctx, c.name)
	} else {
		c.program.Program, err = findSolution(c.name)
	}
	if err != nil {
		return c.blame(err)
	}
	return nil
}

func findSolution(command string) (child.Program, error) {
	words, err := parse.Command("the command", command)
	if err != nil {
		return child.Program{}, err
	}
	program, err := child.Find(words, "")
	if err != nil && len(words) == 1 && build.LanguageOf(words[0]) != "" {
		return program, fmt.Errorf("%w; a class MemoryGame goes with --source", err)
	}
	return program, err
}

func (c *candidate) test(ctx context.Context, inputs []cases.Input, limit time.Duration, progress func(done int)) (err error) {
	if c.isSource {
		folder, err := os.MkdirTemp("", "memarena-check-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(folder) }() // A leftover there must not cost the verdict.
		c.program, err = c.source.Build(ctx, folder)
		if errors.As(err, &c.unbuilt) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	c.verdict, err = c.program.Test(ctx, inputs, limit, progress)
	return err
}
