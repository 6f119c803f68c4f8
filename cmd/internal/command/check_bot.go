package command

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/semaphore"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/strategytest"
)

// checkBots checks the bots of the command line, or with none those of the file, and gives their verdicts in order.
func (a *app) checkBots(ctx context.Context, sources config.Sources) (verdict error) {
	checks, err := a.botChecks(sources)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cores := semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))
	outcomes := make([]chan error, len(checks))
	for i, check := range checks {
		outcomes[i] = make(chan error, 1)
		go func() {
			err := cores.Acquire(ctx, 1)
			if err == nil {
				err = check.run(ctx)
				cores.Release(1)
			}
			outcomes[i] <- err
		}()
	}
	for i, check := range checks {
		err := a.showBotVerdict(check, <-outcomes[i])
		if errors.Is(err, errFailed) {
			verdict = err
		} else if err != nil {
			return err
		}
	}
	return verdict
}

// A botCheck is one bot, and the plan of the user's own settings.
type botCheck struct {
	spec   arena.Bot
	source bot.Source
	family strategies.Family
	plan   arena.Plan
}

func (a *app) botChecks(sources config.Sources) ([]botCheck, error) {
	settings, err := a.load(sources)
	if err != nil {
		return nil, err
	}
	programs, _, err := a.gatherBots(&settings)
	if err != nil {
		return nil, err
	}
	host := bot.Host{Note: a.note, Abort: a.abort}
	run, err := a.resolveWith(settings, programs, host) // What this machine lacks is found before any game.
	if err != nil {
		return nil, err
	}
	var checks []botCheck
	for i, spec := range settings.Plan.Bots {
		checks = append(checks, botCheck{spec, programs[i], bot.Family(spec, programs[i], host), run.Plan})
	}
	return checks, nil
}

// run returns a *game.Fault if the bot cannot be built, and a *strategytest.Failure if it breaks a rule.
func (c botCheck) run(ctx context.Context) error {
	_, err := c.source.Program(ctx)
	if err != nil {
		return err
	}
	var tables []game.Rules
	for _, table := range c.plan.Tables {
		tables = append(tables, c.plan.Rules(table))
	}
	return strategytest.CheckRules(ctx, c.family, tables...)
}

// showBotVerdict returns errFailed for a bot that failed, and any error that is not the bot's.
func (a *app) showBotVerdict(c botCheck, outcome error) error {
	name := display.Line(c.spec.Name)
	if outcome == nil {
		plays := "it plays legally, finishes"
		if c.plan.Budget > 0 {
			plays = "it has no fault under the budget"
		}
		fmt.Fprintf(a.stdout, "%s passed: %s, and flips the same on a seed whatever came before.\n", name, plays)
		return nil
	}
	fault, isFault := errors.AsType[*game.Fault](outcome)
	if isFault {
		fmt.Fprintf(a.stdout, "%s failed: %s\n", name, display.Line(fault.Error()))
		a.quote(fault.Detail)
		return errFailed
	}
	failure, isFailure := errors.AsType[*strategytest.Failure](outcome)
	if isFailure {
		replay := a.program().replayGame(c.spec.Name, []arena.Bot{c.spec}, failure.Rules, failure.Seed)
		fmt.Fprintf(a.stdout, "%s failed: %s.\n    In this game, %s\n    %s\n",
			name, failure.Requirement, display.Line(failure.What), replay)
		a.quote(failure.Detail)
		return errFailed
	}
	return outcome
}
