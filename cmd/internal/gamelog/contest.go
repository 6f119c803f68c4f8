package gamelog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/shell"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// This file has the arena referee the games of a log again.

// Catalog returns the strategies of another, and a family for each player, which hides any of its name.
func (l *Log) Catalog(others strategies.Catalog) strategies.Catalog {
	catalog := slices.DeleteFunc(slices.Clone(others), func(f strategies.Family) bool {
		return l.names[strings.ToLower(f.Name)] != ""
	})
	for _, name := range slices.Sorted(maps.Values(l.names)) {
		create := func(strategies.Params) (strategies.Strategy, error) { return player{l, name}, nil }
		catalog = append(catalog, strategies.Family{Name: name, New: create})
	}
	return catalog
}

// A player is a bot that is known only by its games.
type player struct {
	log  *Log
	name string
}

func (p player) Play(*game.Board) error { return errors.New("a logged game needs its seed") }

func (p player) Announce(context.Context, *game.Referee) {}

func (p player) PlayDeal(ctx context.Context, referee *game.Referee) (int64, error) {
	r, seed := referee.Dealt()
	t := p.log.find(board{r.Pairs, r.Memory})
	g, err := t.Game(p.name, seed)
	if g == nil {
		return 0, cmp.Or(err, fmt.Errorf("%s has no game of %q at %s", p.log.path, p.name, t))
	}
	return g.PlayDeal(ctx, referee)
}

// Ranking returns what ranks every player, beside the best built-in strategy.
func (l *Log) Ranking() (arena.Runner, arena.Plan, error) {
	runner, plan := l.contest(l.Catalog(strategies.Builtin()))
	for _, t := range l.tables {
		if t.until { // Its games chose where they stopped, so no plain interval holds on them.
			plan.Until = arena.UntilDecided
		}
		names := t.Players()
		rival := t.rival()
		if l.names[rival] == "" {
			names = append(names, rival)
		}
		roster, err := runner.Catalog.Expand(names...)
		if err != nil {
			return runner, plan, fmt.Errorf("%s: %w", l.path, err)
		}
		all, common := t.seeds()
		if len(common) == 0 {
			return runner, plan, t.nothingInCommon()
		}
		t.enter(&runner, &plan, roster, all, common)
	}
	return runner, plan, nil
}

func (t *Table) nothingInCommon() error {
	name := t.Players()[0]
	account := []string{"replay", name, "--log", t.log.path, "--games", fmt.Sprint(len(t.games[name]))}
	if t.log.foreign && t.Rules.Budget > 0 {
		account = append(account, "--budget", fmt.Sprint(t.Rules.Budget))
	}
	return fmt.Errorf("%s has no deal at %s that all of %.200s have played, so they cannot be ranked; "+
		"see the account of each alone, as with: memarena %s",
		t.log.path, t, display.List(t.Players()), shell.Command(account...))
}

// rival is the best built-in strategy that can play the table.
func (t *Table) rival() string {
	if t.Rules.Memory == 0 {
		return "alex"
	}
	if _, err := strategies.Builtin().Fit(strategies.Entrant{Name: "tracker", Family: "tracker"}, t.Rules); err != nil {
		return "limited"
	}
	return "tracker"
}

// seeds returns those that any player has, and those that every player has. As
// in a run, one that has had a fault is out, and needs no later game.
func (t *Table) seeds() (all, common []int) {
	for _, games := range t.games {
		all = slices.AppendSeq(all, maps.Keys(games))
	}
	slices.Sort(all)
	all = slices.Compact(all)
	in := t.Players()
	for _, seed := range all {
		if !slices.ContainsFunc(in, func(name string) bool { return t.games[name][seed] == nil }) {
			common = append(common, seed)
			in = slices.DeleteFunc(in, func(name string) bool { return t.games[name][seed].failed })
		}
	}
	return all, common
}

// Account returns what plays a roster on up to so many seeds: the first that all of its players have played out.
func (t *Table) Account(
	catalog strategies.Catalog, roster []strategies.Entrant, games int64,
) (arena.Runner, arena.Plan, error) {
	runner, plan := t.log.contest(catalog)
	seeds, _ := t.seeds()
	for _, entrant := range roster {
		if err := t.log.mixed[entrant.Name]; err != nil {
			return runner, plan, err
		}
		if has, isPlayer := t.games[entrant.Name]; isPlayer {
			seeds = slices.DeleteFunc(seeds, func(seed int) bool { return has[seed] == nil || has[seed].isDue() })
		}
	}
	if len(seeds) == 0 {
		return runner, plan, fmt.Errorf("%s has no deal at %s that all who are named have played to its end", t.log.path, t)
	}
	seeds = seeds[:min(int64(len(seeds)), games)]
	t.enter(&runner, &plan, roster, seeds, seeds)
	return runner, plan, nil
}

// contest returns a runner and a plan that lack only the tables.
func (l *Log) contest(catalog strategies.Catalog) (arena.Runner, arena.Plan) {
	first := l.tables[0]
	deal := func(referee *game.Referee, seed int) error {
		r, _ := referee.Dealt()
		return l.find(board{r.Pairs, r.Memory}).Deal(referee, seed)
	}
	// One worker takes the seeds in order, so it asks for no game past a fault.
	runner := arena.Runner{
		Catalog: catalog, Workers: 1, Recorded: &arena.Recorded{SaltHash: first.kept.SaltHash, Deal: deal},
	}
	return runner, arena.Plan{
		Dealer: first.Rules.Dealer, Known: first.Rules.Known, Budget: first.Rules.Budget, Decks: first.Rules.Decks,
		DrawnSalt: first.kept.DrawnSalt, Log: l.path, Fingerprints: map[string]arena.Fingerprint{},
	}
}

// enter adds the table to a contest. The planned seeds that are not played will count as missing.
func (t *Table) enter(runner *arena.Runner, plan *arena.Plan, roster []strategies.Entrant, planned, played []int) {
	runner.Recorded.Seeds = append(runner.Recorded.Seeds, arena.SeedsOf(played))
	plan.Tables = append(plan.Tables, arena.TablePlan{
		Pairs: t.Rules.Pairs, Memory: t.Rules.Memory, MaxTurns: t.Rules.MaxTurns,
		Seeds: arena.SeedsOf(planned), Roster: roster,
	})
	for _, entrant := range roster {
		_, entered := plan.Fingerprints[entrant.Name]
		if t.games[entrant.Name] != nil && !entered {
			plan.Bots = append(plan.Bots, arena.Bot{Name: entrant.Name, Command: []string{}})
			plan.Fingerprints[entrant.Name] = arena.Fingerprint{}
			maps.Copy(plan.Fingerprints[entrant.Name], t.log.fingerprints[entrant.Name])
		}
	}
}
