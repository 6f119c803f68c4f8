// Package strategytest checks that a strategy keeps the rules on which the
// arena's figures rest. Call [Check] from a test of your own:
//
//	if err := strategytest.Check(t.Context(), myFamily); err != nil {
//		t.Fatal(err)
//	}
package strategytest

import (
	"context"
	"fmt"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

const (
	mustFinish      = "it must finish every game with legal flips"
	mustFinishYours = "it must finish every game of your settings with legal flips"
	mustForget      = "it must play game after game, and keep nothing from one to the next"
	mustOwn         = "its instances must share nothing"
	mustRepeat      = "it must flip the same cards on the same seed, so its only random numbers are the arena's, " +
		"and it keeps nothing outside its instance"
)

// A Failure is the error of a strategy that broke a rule.
type Failure struct {
	Requirement string // the one that it did not meet
	What        string // what was seen, and after what
	Detail      string // a stack, or a bot's last stderr
	// Rules and Seed deal the game in which it was seen.
	Rules game.Rules
	Seed  int

	strategy string // the entrant's name
}

func (f *Failure) Error() string {
	return fmt.Sprintf("strategy %q broke a rule: %s: in the game %s, %s",
		f.strategy, f.Requirement, deal{f.Rules, f.Seed}, f.What)
}

// Check plays each entrant of the specs, or with none the family at its
// defaults, on small boards of every dealer, with and without known cards. It
// checks that each
//
//   - finishes every game, with legal flips;
//   - flips the same cards on a seed, whatever it played before;
//   - shares nothing with another instance of itself.
//
// It returns a *[Failure] for the first rule that is broken. Give the context a
// deadline if the strategy might hang.
func Check(ctx context.Context, f strategies.Family, specs ...string) error {
	return check(ctx, f, variant{known: true}, specs)
}

// CheckUnderMemory is [Check] with a bound on memory, as in [game.Rules].
func CheckUnderMemory(ctx context.Context, f strategies.Family, memory int, specs ...string) error {
	if memory < 1 {
		return fmt.Errorf("memory must be 1 or more, not %d", memory)
	}
	return check(ctx, f, variant{memory: memory, known: true}, specs)
}

// CheckRules is [Check] for rules of your own, so its small boards have their bounds on memory and their
// budget, and known cards only if they do. It then plays the first 20 seeds of each, or fewer on a big
// board, and checks that the strategy flips the same after any of those games, that very one included.
func CheckRules(ctx context.Context, f strategies.Family, rules ...game.Rules) error {
	c := &checker{ctx: ctx, catalog: strategies.Catalog{f}}
	checked := map[variant]bool{}
	for _, r := range rules {
		r, err := r.Resolve()
		if err != nil {
			return err
		}
		if v := (variant{r.Memory, r.Budget, r.Known > 0}); !checked[v] {
			checked[v] = true
			if err := check(ctx, f, v, nil); err != nil {
				return err
			}
		}
		for seed := range 1 + min(19, 500/r.Pairs, r.LastSeed()) {
			c.deals = append(c.deals, deal{r, seed})
		}
	}
	roster, err := c.catalog.Expand(f.Name)
	if err != nil {
		return err
	}
	c.entrant = roster[0]
	return c.await(func() error { return c.checkAlone(mustFinishYours) })
}

// A variant is what a strategy must cope with on the small boards.
type variant struct {
	memory int
	budget int64
	known  bool // some deals have known cards
}

func check(ctx context.Context, f strategies.Family, v variant, specs []string) error {
	if len(specs) == 0 {
		specs = []string{f.Name}
	}
	catalog := strategies.Catalog{f}
	roster, err := catalog.Expand(specs...)
	if err != nil {
		return err
	}
	for _, entrant := range roster {
		entrant, err := catalog.Fit(entrant, game.Rules{Pairs: 1, Memory: v.memory})
		if err != nil {
			return err
		}
		c := &checker{ctx: ctx, catalog: catalog, entrant: entrant, deals: deals(v)}
		err = c.await(c.check)
		if err != nil {
			return err
		}
	}
	return nil
}

type deal struct {
	rules game.Rules
	seed  int
}

// String gives the flags of memarena replay.
func (d deal) String() string {
	flags := fmt.Sprintf("--pairs %d --seed %d --dealer %s --known %d",
		d.rules.Pairs, d.seed, d.rules.Dealer, d.rules.Known)
	if d.rules.Memory > 0 {
		flags += fmt.Sprint(" --memory ", d.rules.Memory)
	}
	if d.rules.Budget > 0 {
		flags += fmt.Sprint(" --budget ", d.rules.Budget)
	}
	return flags
}

// deals come smallest first, so that a failure is as small as can be.
func deals(v variant) []deal {
	var deals []deal
	for _, pairs := range []int{1, 2, 3, 5, 8, 13} {
		var kinds []game.Rules
		for _, dealer := range game.Dealers() {
			kinds = append(kinds, game.Rules{Dealer: dealer})
		}
		if v.known {
			kinds = append(kinds,
				game.Rules{Dealer: game.LCG, Known: 1},
				game.Rules{Dealer: game.Uniform, Known: (pairs + 1) / 2},
				game.Rules{Dealer: game.Uniform, Known: pairs})
		}
		for i, rules := range kinds {
			rules.Pairs, rules.Memory, rules.Budget = pairs, v.memory, v.budget
			if _, err := rules.Resolve(); err == nil {
				deals = append(deals, deal{rules, min(pairs+i, rules.LastSeed())})
			}
		}
	}
	return deals
}
