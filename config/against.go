package config

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/memarena/arena"
)

// parseAgainst reads the saved run, whose settings then stand in for the defaults.
func parseAgainst(s *Settings, v value) error {
	var path string
	if err := parsePath(&path, v); err != nil {
		return err
	}
	s.Inputs[v.name] = path
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("against: %w", err)
	}
	defer file.Close()
	if s.Saved, err = arena.ReadResult(file); err != nil {
		return fmt.Errorf("against %s: %w", path, err)
	}
	plan := s.Saved.Plan
	for _, table := range s.Saved.Tables {
		if table.Games == 0 {
			return fmt.Errorf("against %s: it has no games at %d pairs yet; resume that run first", path, table.Pairs)
		}
		isBaseline := func(drop arena.Drop) bool { return drop.Strategy == plan.Baseline }
		if slices.ContainsFunc(table.Dropped, isBaseline) {
			plan.Baseline = ""
		}
	}
	if plan.Until != "" {
		s.Notes = append(s.Notes, path+" stopped early, so those that it dropped are left out, "+
			"and this run plays with until too")
	}

	// Seeds and max-turns may differ from table to table, so takeFromSaved has those.
	for _, setting := range settings() {
		isSharedRule := setting.rule != nil && setting.name != "max-turns"
		inherited := isSharedRule || setting.name == "confidence" || setting.name == "baseline"
		if values := setting.valuesIn(plan); inherited && len(values) > 0 {
			v.layers.SetDefault(setting.name, value{items: []string{strings.Join(values, ", ")}, from: fromSaved})
		}
	}
	return nil
}

// takeFromSaved fills in what the user has left open with what the saved run played.
func (s Settings) takeFromSaved(table *arena.TablePlan) {
	if s.Saved == nil {
		return
	}
	i := slices.IndexFunc(s.Saved.Tables, func(t arena.Table) bool {
		return t.Pairs == table.Pairs && t.Memory == table.Memory
	})
	if i < 0 {
		return // Plan.Against will say what contradicts the file.
	}
	if table.Seeds.Count() == 0 {
		table.Seeds = s.Saved.Tables[i].Seeds
	}
	if table.MaxTurns == 0 && s.Plan.Budget == 0 {
		table.MaxTurns = s.Saved.Plan.Tables[i].MaxTurns
	}
}

// joinSaved adds the saved run's entrants to a plan, if there is one, and resolves it.
func (s Settings) joinSaved(plan arena.Plan) (arena.Plan, error) {
	if s.Saved == nil {
		return plan.Resolve()
	}
	plan, err := plan.Against(s.Saved)
	if err != nil {
		return arena.Plan{}, fmt.Errorf("against %s: %w", s.Inputs["against"], err)
	}
	return plan, nil
}
