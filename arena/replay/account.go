package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// MaxAccountPairs is the largest board of an account. Each worker keeps a bit for every two cards.
const MaxAccountPairs = 5_000

// An Account says where one or two entrants spent their turns, over many games.
type Account struct {
	// Result is that of the games. An entrant that has a fault there has no figures.
	Result *arena.Result

	rules game.Rules
	names []string // in the order of the plan as it was given
	sums  sums
}

// NewAccount plays a plan of one table, with one entrant or two. It sets the runner's OnDeal and OnGame.
func NewAccount(ctx context.Context, runner arena.Runner, plan arena.Plan) (*Account, error) {
	if len(plan.Tables) != 1 || len(plan.Tables[0].Roster) > 2 ||
		plan.Until != "" || len(plan.Carried) > 0 || runner.Resume != nil {
		return nil, errors.New("an account is of one table, whose one or two entrants play all their games afresh")
	}
	table := plan.Tables[0]
	if table.Pairs > MaxAccountPairs {
		return nil, fmt.Errorf("an account takes up to %s pairs, not %s",
			display.Number(MaxAccountPairs), display.Number(table.Pairs))
	}
	a := &Account{names: mapped(table.Roster, func(e strategies.Entrant) string { return e.Name })}
	err := a.play(ctx, runner, plan)
	if err != nil {
		return nil, err
	}
	a.rules = a.Result.Plan.Rules(a.Result.Plan.Tables[0])
	a.rules.Salt = a.Result.SaltHash // The heading only asks whether there is one.
	return a, nil
}

// play has the workers count each game's turns, and sums the games as the runner tells of them.
func (a *Account) play(ctx context.Context, runner arena.Runner, plan arena.Plan) (err error) {
	type key struct {
		entrant string
		seed    int
	}
	var mu sync.Mutex
	untold, rules := map[key]*counts{}, plan.Rules(plan.Tables[0])
	runner.OnDeal = func(entrant string, seed int, referee *game.Referee) {
		c, classifier := new(counts), newClassifier(rules, referee.Known())
		referee.OnMove = func(move game.Move) {
			if v, ended := classifier.follow(move); ended {
				c.add(v, rules.Pairs)
			}
		}
		mu.Lock()
		defer mu.Unlock()
		untold[key{entrant, seed}] = c
	}
	runner.OnGame = func(g arena.Game) error {
		mu.Lock()
		defer mu.Unlock()
		c := untold[key{g.Strategy, g.Seed}]
		c[score] = g.Turns
		a.sums.add(slices.Index(a.names, g.Strategy), *c)
		delete(untold, key{g.Strategy, g.Seed})
		return nil
	}
	a.Result, err = runner.Run(ctx, plan)
	return err
}

// finishers returns the entrants that have no fault.
func (a *Account) finishers() (entrants []int) {
	for i, name := range a.names {
		if !slices.ContainsFunc(a.Result.Tables[0].Faults, func(f arena.Fault) bool { return f.Strategy == name }) {
			entrants = append(entrants, i)
		}
	}
	return entrants
}
