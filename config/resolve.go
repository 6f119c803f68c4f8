package config

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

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

// Resolve works out the roster and the seeds of each board size. The catalog
// needs a family for each bot that plays. The others that were appended to
// [strategies.Builtin] join the default roster.
func (s Settings) Resolve(catalog strategies.Catalog) (Run, error) {
	run := Run{
		Plan:   arena.Plan{Dealer: s.Dealer, Known: s.Known, Salt: s.Salt, Baseline: s.Baseline, Confidence: s.Confidence},
		Runner: arena.Runner{Catalog: catalog, Shard: s.Shard},
	}
	var err error
	if run.Notes, err = s.checkHidden(catalog); err != nil {
		return Run{}, err
	}
	for _, pairs := range s.Pairs {
		table := arena.TablePlan{Pairs: pairs, MaxTurns: s.MaxTurns}
		rules, err := run.Plan.Rules(table).Resolve()
		if err != nil {
			return Run{}, err
		}
		if table.Seeds, err = s.seeds(rules); err != nil {
			return Run{}, err
		}
		if table.Roster, err = catalog.Expand(s.roster(catalog, pairs)...); err != nil {
			return Run{}, err
		}
		run.Plan.Tables = append(run.Plan.Tables, table)
	}
	for _, bot := range s.Bots {
		if s.plays(bot) {
			run.Plan.Bots = append(run.Plan.Bots, bot)
		}
	}
	if run.Plan, err = run.Plan.Resolve(); err != nil {
		return Run{}, err
	}
	if s.DefaultRoster && slices.Max(s.Pairs) > slowAbove {
		run.Notes = append(run.Notes, fmt.Sprintf(
			"above %d pairs the default roster leaves out limited:slots=8 and random, whose turns grow quadratically; name them to play them", slowAbove))
	}
	run.limitWorkers(cmp.Or(s.Workers, min(runtime.GOMAXPROCS(0), arena.MaxWorkers)))
	return run, nil
}

func (s Settings) seeds(rules game.Rules) (arena.Seeds, error) {
	count := s.Seeds.Count()
	switch {
	case rules.Dealer == game.Exhaustive && (count == 0 || count > shuffle.MaxSeed):
		return firstSeeds(int64(rules.LastSeed()) + 1)
	case count == 0:
		return firstSeeds(int64(max(30, min(10_000, 10_000_000/rules.Pairs))))
	}
	return s.Seeds, nil
}

// limitWorkers sets the workers to the ceiling, or as many as fit.
func (r *Run) limitWorkers(ceiling int) {
	var each int64 // bytes: a deck and its copy, the strategies' buffers, and the sums of two chunks
	for _, table := range r.Plan.Tables {
		pairs, entrants := int64(table.Pairs), int64(len(table.Roster))
		each = max(each, pairs*(24+20*entrants)+32*int64(r.Plan.Known)+32*entrants*entrants)
	}
	workers, reason := int(min(int64(ceiling), max(1, memoryBudget/each))), "near 2 GiB of memory"
	if bots := len(r.Plan.Bots); bots*workers > maxBotProcesses {
		workers, reason = maxBotProcesses/bots, fmt.Sprintf("within %d bot processes", maxBotProcesses)
	}
	if r.Runner.Workers = workers; workers < ceiling {
		r.Notes = append(r.Notes, fmt.Sprintf("workers lowered from %d to %d, to stay %s", ceiling, workers, reason))
	}
}
