package command

import (
	"errors"
	"fmt"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/report"
	"example.com/memarena/config"
)

// checkFailIfWorse refuses a gate that could never close.
func checkFailIfWorse(settings config.Settings, plan arena.Plan) error {
	const fewestGames = 30
	switch {
	case !settings.FailIfWorse:
		return nil
	case settings.Against == "":
		return errors.New("fail-if-worse needs against, the saved run to compare with")
	case !report.HasSavedSelf(plan):
		return fmt.Errorf("fail-if-worse has nothing to compare: name an entrant that is also in %s", settings.Against)
	case plan.Until == arena.UntilBest:
		return errors.New("fail-if-worse cannot go with until best, which may drop an entrant before it meets its saved self; use until decided")
	case !slices.ContainsFunc(plan.Tables, func(table arena.TablePlan) bool { return table.Seeds.Count() >= fewestGames }):
		return fmt.Errorf("fail-if-worse needs %d games for a verdict, and %s has fewer", fewestGames, settings.Against)
	}
	return nil
}

// hasNewFault is false if every fault is one that a saved run brought with it.
func hasNewFault(result *arena.Result, plan arena.Plan) bool {
	return slices.ContainsFunc(result.Tables, func(table arena.Table) bool {
		return slices.ContainsFunc(table.Faults, func(fault arena.Fault) bool { return !plan.Carries(fault.Strategy) })
	})
}

// failIfWorse returns errFailed if an entrant is clearly worse than its saved self.
func (a *app) failIfWorse(result *arena.Result) (verdict error) {
	for _, table := range result.Tables {
		for _, row := range table.Rows {
			if v, found := table.Compare(row.Strategy, row.Strategy+arena.SavedSuffix); found && v.Verdict == arena.Worse {
				a.note(fmt.Sprintf("%s is clearly worse than its saved self at %s, by %.3g turns a game", row.Strategy, report.TableName(table), v.MeanDiff))
				verdict = errFailed
			}
		}
	}
	return verdict
}
