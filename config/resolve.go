package config

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

const (
	memoryBudget    = 2 << 30
	maxBotProcesses = 256
)

// A Run is settings made ready to play: pass Plan to Runner.Run.
type Run struct {
	Plan   arena.Plan
	Runner arena.Runner // with its catalog, workers and shard
	Notes  []string     // what was decided that the user would not expect
}

// Resolve works out the roster and the seeds of each table. The catalog needs a
// family for each bot that plays. The others that were appended to
// [strategies.Builtin] join the default roster.
func (s Settings) Resolve(catalog strategies.Catalog) (Run, error) {
	s.specs = s.withEntries()
	if err := s.checkBotsExist(catalog); err != nil {
		return Run{}, err
	}
	hidden, err := s.checkHidden(catalog)
	if err != nil {
		return Run{}, err
	}
	plan, err := s.plan(catalog)
	if err != nil {
		return Run{}, err
	}
	if err := s.CheckGate(plan, catalog); err != nil {
		return Run{}, err
	}
	run := Run{Plan: plan, Runner: s.Runner, Notes: slices.Concat(s.Notes, hidden, s.leftOut())}
	run.Runner.Catalog = catalog
	run.limitWorkers(cmp.Or(s.Runner.Workers, min(runtime.GOMAXPROCS(0), arena.MaxWorkers)))
	return run, nil
}

// checkBotsExist explains to a Go program why the bots of a file cannot play.
func (s Settings) checkBotsExist(catalog strategies.Catalog) error {
	const advice = "bots need the command line (cli.Main), or a family of the same name in the catalog"
	if len(s.BotFolders) > 0 && !slices.ContainsFunc(s.Plan.Bots, func(bot arena.Bot) bool { return bot.Entry }) {
		return fmt.Errorf("bots is %q, but %s", s.BotFolders, advice)
	}
	for _, bot := range s.Plan.Bots {
		isItsName := func(name string) bool { return strings.EqualFold(name, bot.Name) }
		if s.plays(bot) && !slices.ContainsFunc(ownNames(catalog), isItsName) {
			return fmt.Errorf("%q is a bot, and %s", bot.Name, advice)
		}
	}
	return nil
}

func (s Settings) plan(catalog strategies.Catalog) (arena.Plan, error) {
	plan := s.Plan
	plan.Bots = slices.DeleteFunc(slices.Clone(plan.Bots), func(bot arena.Bot) bool { return !s.plays(bot) })
	if len(plan.Bots) == 0 && s.logIsFlag {
		return arena.Plan{}, errors.New("log keeps the games of bots, and none plays; enter one with --bot, or leave it out")
	}
	if len(plan.Bots) == 0 {
		plan.Log = ""
	}
	plan.Tables = slices.Clone(plan.Tables)
	for i := range plan.Tables {
		if err := s.fill(&plan.Tables[i], mostGames(plan), catalog); err != nil {
			return arena.Plan{}, err
		}
	}
	return s.joinSaved(plan)
}

// fill gives a table its seeds and its roster.
func (s Settings) fill(table *arena.TablePlan, games int64, catalog strategies.Catalog) error {
	rules, err := s.Plan.Rules(*table).Resolve()
	if err != nil {
		return err
	}
	if table.Seeds, err = seedsToPlay(table.Seeds, games, rules); err != nil {
		return err
	}
	if table.Roster, err = catalog.Expand(s.roster(catalog, rules)...); err != nil {
		return err
	}
	for e, entrant := range table.Roster {
		if table.Roster[e], err = catalog.Fit(entrant, rules); err != nil {
			return err
		}
	}
	return nil
}

// mostGames is the default on small boards. Under until it is only a ceiling, so bots do not lower it.
func mostGames(plan arena.Plan) int64 {
	if len(plan.Bots) > 0 && plan.Until == "" {
		return 300 // Thirty starters in Python play so many in about two minutes on two cores.
	}
	return 10_000
}

// seedsToPlay returns those that were given, or else the default, which is up to so many games.
func seedsToPlay(given arena.Seeds, games int64, rules game.Rules) (arena.Seeds, error) {
	count, pairs, facts := given.Count(), int64(rules.Pairs), rules.Facts()
	switch {
	case count > 0 && (count <= shuffle.MaxSeed || !facts.EveryPairing): // To such a dealer, all means all that it has.
		return given, nil
	case facts.Games > 0:
		return firstSeeds(facts.Games)
	case rules.Memory > 0: // Its games grow with the square of the board.
		return firstSeeds(max(30, min(games, 10_000_000/(pairs*pairs))))
	}
	return firstSeeds(max(30, min(games, 10_000_000/pairs)))
}

// limitWorkers sets the workers to the ceiling, or as many as fit.
func (r *Run) limitWorkers(ceiling int) {
	var each int64 // bytes: a deck and its copy, the strategies' buffers, and the sums of two chunks
	for _, table := range r.Plan.Tables {
		pairs, entrants := int64(table.Pairs), int64(len(table.Roster))
		each = max(each, pairs*(24+20*entrants)+32*int64(r.Plan.Known)+64*entrants*entrants)
	}
	workers, reason := int(min(int64(ceiling), max(1, memoryBudget/each))), "near 2 GiB of memory"
	bots := 0
	for _, bot := range r.Plan.Bots {
		if !r.Plan.Carries(bot.Name) {
			bots++
		}
	}
	if bots*workers > maxBotProcesses {
		workers, reason = maxBotProcesses/bots, fmt.Sprintf("within %d bot processes", maxBotProcesses)
	}
	if r.Runner.Workers = workers; workers < ceiling {
		r.Notes = append(r.Notes, fmt.Sprintf("workers lowered from %d to %d, to stay %s", ceiling, workers, reason))
	}
}
