package command

import (
	"context"
	"errors"
	"fmt"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/report"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/strategytest"
)

func (a *app) checkBots(ctx context.Context, bots []arena.Bot) (verdict error) {
	var catalog strategies.Catalog
	var names []string
	for _, spec := range bots {
		catalog, names = append(catalog, bot.Family(spec, bot.Host{Note: a.note, Abort: a.abort})), append(names, spec.Name)
	}
	if _, err := catalog.Expand(names...); err != nil { // A missing command is found before any game.
		return err
	}
	for _, family := range catalog {
		err := strategytest.Check(ctx, family)
		failure, failed := errors.AsType[*strategytest.Failure](err)
		switch {
		case err == nil:
			fmt.Fprintf(a.stdout, "%s passed: it plays legally, finishes, and flips the same on a seed whatever came before.\n", display.Line(family.Name))
		case failed:
			fmt.Fprintf(a.stdout, "%s failed: %s.\n    In this game, %s\n    %s\n", display.Line(family.Name), failure.Requirement,
				display.Line(failure.What), report.Replay(a.program(), family.Name, bots, failure.Rules, failure.Seed))
			a.quote(failure.Detail)
			verdict = errFailed
		default:
			return err
		}
	}
	return verdict
}
