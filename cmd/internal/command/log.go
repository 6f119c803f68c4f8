package command

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/arena/replay"
	"example.com/memarena/cmd/internal/gamelog"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// This file has what run, report and replay do with a log of games.

// openLog returns nil if the settings have none.
func (a *app) openLog(settings config.Settings) (*gamelog.Keeper, error) {
	if settings.Plan.Log == "" {
		return nil, nil
	}
	log, err := gamelog.Open(settings.Plan.Log)
	if err != nil {
		return nil, err
	}
	a.atExit(func() {
		if err := log.Close(); err != nil {
			a.note("the last games may not be on the disk: " + err.Error())
		}
	})
	return log, nil
}

func (a *app) noteLog(log *gamelog.Keeper, path string) {
	reused, added := log.Counts()
	a.note(fmt.Sprintf("%s came from %s, which has gained %s", display.Count(reused, "game"), path, display.Number(added)))
}

func (a *app) readLog(path string, settings config.Settings) (*gamelog.Log, error) {
	log, err := gamelog.Read(path, settings.Plan.Budget)
	if err == nil && log.WasCut() {
		a.note("the last line of " + path + " is cut short, and is left out")
	}
	return log, err
}

// rankLog referees the games of a log again, and ranks its players.
func (a *app) rankLog(ctx context.Context, path string, settings config.Settings) (*arena.Result, error) {
	log, err := a.readLog(path, settings)
	if err != nil {
		return nil, err
	}
	if err := log.CheckUnmixed(); err != nil && !settings.Runner.NoRecheck {
		return nil, err
	}
	runner, plan, err := log.Ranking()
	if err != nil {
		return nil, err
	}
	runner.KeepScores, plan.Confidence = settings.Saved != nil, settings.Plan.Confidence
	return runner.Run(ctx, plan)
}

// replayLog shows games as a log has them. It starts no bot, and any strategy beside them plays the log's deals.
func (a *app) replayLog(ctx context.Context, settings config.Settings, r replayRequest) error {
	log, err := a.readLog(settings.Plan.Log, settings)
	if err != nil {
		return err
	}
	table, err := log.Choose(settings.GivenRules())
	if err != nil {
		return err
	}
	catalog, specs := log.Catalog(a.catalog()), settings.Specs()
	if len(specs) == 0 {
		specs = table.Players()
	}
	roster, err := catalog.Expand(specs...)
	if err != nil {
		return fmt.Errorf("%w; %s has the games of %s", err, settings.Plan.Log, display.List(table.Players()))
	}
	rules, err := table.RulesFor(roster, settings.GivenRules())
	err = cmp.Or(checkOneOrTwo(roster), err)
	for e := 0; e < len(roster) && err == nil; e++ {
		roster[e], err = catalog.Fit(roster[e], rules)
	}
	if err != nil {
		return err
	}
	if r.games == 0 {
		return a.replayLogged(ctx, table, catalog, roster, rules, r)
	}
	runner, plan, err := table.Account(catalog, roster, r.games)
	if err != nil {
		return err
	}
	if plan.DrawnSalt == "" {
		plan.Salt = rules.Salt
	}
	return a.account(ctx, config.Run{Runner: runner, Plan: plan}, r)
}

func (a *app) replayLogged(
	ctx context.Context, table *gamelog.Table, catalog strategies.Catalog, roster []strategies.Entrant,
	rules game.Rules, r replayRequest,
) error {
	entrants, err := entrantsToReplay(catalog, roster)
	if err != nil {
		return err
	}
	var wrote strings.Builder
	for e, entrant := range entrants {
		logged, err := table.Game(entrant.Name, r.seed)
		if err != nil {
			return err
		}
		if logged != nil {
			entrants[e].Strategy = logged
		}
		if logged != nil && logged.Stderr != "" && !logged.EndedItself() { // Such a fault shows it.
			fmt.Fprintf(&wrote, "memarena: %s wrote to stderr:\n%s\n", entrant.Name, logged.Stderr)
		}
	}
	g := replay.Game{Entrants: entrants, Rules: rules, Seed: r.seed, Deal: table.Deal}
	defer io.WriteString(escaped{a.Err}, wrote.String()) //nolint:errcheck // Like every note.
	return a.replayGame(ctx, g, r)
}
