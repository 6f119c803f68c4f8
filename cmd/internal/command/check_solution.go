package command

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/kballard/go-shellquote"

	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/countsteps/solution"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/report"
	"example.com/memarena/cmd/internal/report/replay"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

func (a *app) checkSolution(ctx context.Context, command, random string, limit time.Duration) error {
	count, err := parse.Int("cases", cmp.Or(random, "100"), 0, 1_000_000)
	if err != nil {
		return err
	}
	words, err := shellquote.Split(command)
	if err != nil || len(words) == 0 {
		return fmt.Errorf("solution must be a command, with its quotes closed, not %q", command)
	}
	program, err := child.Find(words, "")
	if err != nil {
		return fmt.Errorf("solution: %w", err)
	}
	suite, err := solution.Suite(count)
	if err != nil {
		return err
	}

	progress := a.newProgress("", "case")
	for i, c := range suite {
		progress.step(i, len(suite))
		failure, err := solution.Try(ctx, program, c, cmp.Or(limit, 10*time.Second))
		if err != nil || failure != nil {
			progress.clear()
		}
		if err != nil {
			return err
		}
		if failure != nil {
			fmt.Fprintf(a.stdout, "Case %d of %d failed: %s\n", i+1, len(suite), failure.Kind)
			return a.showFailure(failure)
		}
	}
	progress.clear()
	fmt.Fprintf(a.stdout, "All %s right.\n", display.Count(len(suite), "case"))
	return nil
}

func (a *app) showFailure(f *solution.Failure) error {
	const smallDeck = 30
	fmt.Fprintf(a.stdout, "  input:    %d %d\n  expected: %d\n  got:      %s\n", f.Pairs, f.Seed, f.Turns, display.Line(f.Got))
	if f.Pairs <= smallDeck {
		referee, err := dealt(f.Case)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stdout, "  deck:     %s\n", replay.Deck(referee.Deck()))
	}
	fmt.Fprintf(a.stdout, "  replay:   %s\n", report.Replay(a.program(), "alex", nil, game.Rules{Pairs: f.Pairs, Dealer: game.LCG}, f.Seed))
	if f.Stderr != "" {
		a.note("the solution's last stderr:")
		a.quote(f.Stderr)
	}
	return errFailed
}
