package arena

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// Merge adds up results of the same settings on different seeds, in any order.
// It gives what one run of all those seeds would have, and its plan is the
// union of theirs. A fault in any part takes that entrant's row away.
func Merge(parts ...*Result) (*Result, error) {
	if len(parts) == 0 {
		return nil, errors.New("there are no results to merge")
	}
	if i := slices.Index(parts, nil); i >= 0 {
		return nil, fmt.Errorf("result %d of those to merge is nil", i+1)
	}
	sum, err := parts[0].ledger()
	if err != nil {
		return nil, err
	}
	for _, result := range parts[1:] {
		part, err := result.ledger()
		if err != nil {
			return nil, err
		}
		if err := sum.add(part); err != nil {
			return nil, err
		}
		for i, table := range part.plan.Tables {
			sum.plan.Tables[i].Seeds = sum.plan.Tables[i].Seeds.union(table.Seeds)
		}
		// Parts may differ in these; the choice must not depend on their order.
		for i, bot := range part.plan.Bots {
			kept := &sum.plan.Bots[i]
			kept.Dir, kept.Timeout = max(kept.Dir, bot.Dir), max(kept.Timeout, bot.Timeout)
		}
	}
	return sum.result(), nil
}

// add takes in the games of another ledger, and leaves the plan as it is.
func (l *ledger) add(part *ledger) error {
	if err := l.checkSameSettings(part); err != nil {
		return err
	}
	for i, seeds := range part.played {
		if both := seeds.without(seeds.without(l.played[i])); both.Count() > 0 {
			return fmt.Errorf("the seeds overlap: %.60s would count twice at %d pairs", both, l.plan.Tables[i].Pairs)
		}
		l.played[i] = l.played[i].union(seeds)
		l.tallies[i].add(&part.tallies[i])
	}
	return nil
}

func (l *ledger) checkSameSettings(part *ledger) error {
	has, want := part.plan, l.plan
	differs := func(setting, has, want string) error {
		return fmt.Errorf("it is from other settings: its %s is %.200s, not %.200s", setting, has, want)
	}
	switch {
	case !slices.Equal(has.sizes(), want.sizes()):
		return differs("pairs", fmt.Sprint(has.sizes()), fmt.Sprint(want.sizes()))
	case has.Dealer != want.Dealer:
		return differs("dealer", string(has.Dealer), string(want.Dealer))
	case has.Known != want.Known:
		return differs("known", fmt.Sprint(has.Known), fmt.Sprint(want.Known))
	case part.saltHash != l.saltHash:
		return errors.New("it is from other settings: its salt differs")
	case has.Confidence != want.Confidence:
		return differs("confidence", fmt.Sprint(has.Confidence), fmt.Sprint(want.Confidence))
	case has.Baseline != want.Baseline:
		return differs("baseline", fmt.Sprintf("%q", has.Baseline), fmt.Sprintf("%q", want.Baseline))
	}
	for i, table := range has.Tables {
		wanted := want.Tables[i]
		if table.MaxTurns != wanted.MaxTurns {
			return differs("max-turns", fmt.Sprint(table.MaxTurns), fmt.Sprint(wanted.MaxTurns))
		}
		if err := checkSameRoster(table, wanted); err != nil {
			return fmt.Errorf("it is from other settings: its roster %w", err)
		}
	}
	if len(has.Bots) != len(want.Bots) {
		return differs("number of bots", fmt.Sprint(len(has.Bots)), fmt.Sprint(len(want.Bots)))
	}
	for i, bot := range has.Bots {
		switch wanted := want.Bots[i]; {
		case bot.Name != wanted.Name || !slices.Equal(bot.Command, wanted.Command):
			return differs("bot command", fmt.Sprintf("%s=%q", bot.Name, bot.Command), fmt.Sprintf("%s=%q", wanted.Name, wanted.Command))
		// The way to a folder differs between machines, but another name is another program.
		case bot.Dir != "" && wanted.Dir != "" && filepath.Base(bot.Dir) != filepath.Base(wanted.Dir):
			return differs("folder for "+bot.Name, bot.Dir, wanted.Dir)
		case bot.Timeout != wanted.Timeout && (l.timedOut(bot.Name) || part.timedOut(bot.Name)):
			return fmt.Errorf("it is from other settings: its timeout differs, and %q has timed out", bot.Name)
		}
	}
	return nil
}

func (l *ledger) timedOut(name string) bool {
	return slices.ContainsFunc(l.tallies, func(t tally) bool {
		return slices.ContainsFunc(t.faults, func(f *Fault) bool { return f != nil && f.Strategy == name && f.Kind == game.FaultTimeout })
	})
}

func checkSameRoster(has, want TablePlan) error {
	for _, name := range want.names() {
		if !slices.Contains(has.names(), name) {
			return fmt.Errorf("lacks %q", name)
		}
	}
	for _, entrant := range has.Roster {
		i := slices.IndexFunc(want.Roster, func(e strategies.Entrant) bool { return e.Name == entrant.Name })
		if i < 0 {
			return fmt.Errorf("also has %q", entrant.Name)
		}
		if wanted := want.Roster[i]; entrant.Family != wanted.Family || !maps.Equal(entrant.Params, wanted.Params) {
			return fmt.Errorf("has %q with the parameters %v, not %v", entrant.Name, entrant.Params, wanted.Params)
		}
	}
	return nil
}

func (p Plan) sizes() []int {
	sizes := make([]int, len(p.Tables))
	for i, table := range p.Tables {
		sizes[i] = table.Pairs
	}
	return sizes
}
