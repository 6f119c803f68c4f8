package config

import (
	"errors"
	"fmt"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
)

// CheckGate refuses a fail-if-worse that could pass an entrant without having compared it.
// [Settings.Resolve] calls it.
func (s Settings) CheckGate(plan arena.Plan, catalog strategies.Catalog) error {
	against := s.Inputs["against"]
	tooFew := func(table arena.TablePlan) bool { return table.Seeds.Count() < arena.FewestGames }
	switch {
	case !s.FailIfWorse:
		return nil
	case s.Saved == nil:
		return errors.New("fail-if-worse needs against, the saved run to compare with")
	case plan.Log != "":
		return errors.New("fail-if-worse cannot go with a log, since the gate must see today's bot play")
	case plan.Until == arena.UntilBest:
		return errors.New("fail-if-worse cannot go with until best, " +
			"which may drop an entrant before it meets its saved self; use until decided")
	case slices.ContainsFunc(plan.Tables, tooFew):
		return fmt.Errorf("fail-if-worse needs %d games for a verdict, and a table of %s has fewer",
			arena.FewestGames, against)
	}

	compared := false
	for i, table := range plan.Tables {
		for _, entrant := range table.Roster {
			if plan.Carries(entrant.Name) {
				continue
			}
			_, ranked := s.Saved.Tables[i].Row(entrant.Name)
			if ranked && plan.SavedSelves[entrant.Name] != "" {
				compared = true
			} else if !catalog.IsBuiltin(entrant.Family) || plan.IsOwn(entrant) {
				return fmt.Errorf("fail-if-worse has nothing to compare %q with: %s has no ranked row for it at %d pairs; "+
					"give it its saved name, or save a run in which it is ranked", entrant.Name, against, table.Pairs)
			}
		}
	}
	if !compared {
		return fmt.Errorf("fail-if-worse has nothing to compare: name an entrant that is ranked in %s", against)
	}
	return nil
}
