package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/arena/report/internal/sheet"
	"example.com/memarena/strategies"
)

// leadingColumns stand before the parameters. Programs count on the places of
// both, so any further column belongs in trailingColumns.
var leadingColumns = []string{
	"pairs", "dealer", "known", "games", "rank", "strategy", "family",
	"mean", "ci_low", "ci_high", "sd", "min", "min_seed", "max", "max_seed", "fault",
}

// trailingColumns has those of a rule or of until only where that is in force.
func trailingColumns(result *arena.Result) []string {
	plan := result.Plan
	columns := []string{"baseline", "diff", "diff_low", "diff_high", "wins", "draws", "losses", "status"}
	if plan.Tables[0].Memory > 0 {
		columns = append(columns, "memory")
	}
	if plan.Until != "" {
		columns = append(columns, "decided", "beaten_by")
	}
	if sheet.LimitsTurns(plan) {
		columns = append(columns, "max_turns")
	}
	if plan.Decks != nil {
		columns = append(columns, "decks_hash")
	}
	if result.SaltHash != "" {
		columns = append(columns, "salt_hash", "drawn_salt")
	}
	if plan.Budget > 0 {
		columns = append(columns, "budget", "matched")
	}
	return columns
}

// ruleCells are the same for every row of a table.
func ruleCells(result *arena.Result, table arena.TablePlan) map[string]string {
	rules := result.Plan.Rules(table)
	cells := map[string]string{
		"pairs": whole(rules.Pairs), "dealer": string(rules.Dealer), "known": whole(rules.Known),
		"memory": whole(rules.Memory), "max_turns": whole(rules.MaxTurns), "budget": whole(rules.Budget),
		"salt_hash": result.SaltHash, "drawn_salt": result.Plan.DrawnSalt, "status": "complete",
	}
	if rules.Decks != nil {
		cells["decks_hash"] = rules.Decks.Hash
	}
	if !result.Complete {
		cells["status"] = "partial"
	}
	return cells
}

// writeCSV writes all tables as one: the ranked rows of each, then its entrants that have none.
func writeCSV(out io.Writer, result *arena.Result, _ Options) error {
	params, trailing := paramsInUse(result.Plan), trailingColumns(result)
	writer := csv.NewWriter(out)
	if err := writer.Write(mapped(csvHeader(params, trailing), display.Cell)); err != nil {
		return err
	}
	for index, table := range result.Tables {
		for _, entrant := range inTableOrder(result.Plan.Tables[index].Roster, table) {
			cells := csvCells(table, entrant)
			maps.Copy(cells, ruleCells(result, result.Plan.Tables[index]))
			record := slices.Concat(pick(cells, leadingColumns), pick(entrant.Params, params), pick(cells, trailing))
			if err := writer.Write(mapped(record, display.Cell)); err != nil {
				return err
			}
		}
	}
	writer.Flush()
	return writer.Error()
}

// csvHeader names the columns. A parameter gives way to any other of its name.
func csvHeader(params, trailing []string) []string {
	header := slices.Concat(leadingColumns, trailing)
	for i, name := range params {
		for slices.Contains(header, name) {
			name = "param_" + name
		}
		header = slices.Insert(header, len(leadingColumns)+i, name)
	}
	return header
}

func pick(cells map[string]string, names []string) []string {
	picked := make([]string, len(names))
	for i, name := range names {
		picked[i] = cells[name]
	}
	return picked
}

func csvCells(table arena.Table, entrant strategies.Entrant) map[string]string {
	cells := map[string]string{"games": whole(table.Games), "strategy": entrant.Name, "family": entrant.Family}
	if table.Decided != nil {
		cells["decided"] = strconv.FormatBool(*table.Decided)
	}
	for _, fault := range table.Faults {
		if fault.Strategy == entrant.Name {
			cells["fault"] = string(fault.Kind)
		}
	}
	for _, drop := range table.Dropped {
		if drop.Strategy == entrant.Name {
			cells["games"], cells["mean"], cells["beaten_by"] = whole(drop.Games), decimal(&drop.Mean), drop.BeatenBy
		}
	}
	row, ranked := table.Row(entrant.Name)
	if !ranked {
		return cells
	}
	maps.Copy(cells, map[string]string{
		"rank": whole(row.Rank), "mean": decimal(&row.Mean), "sd": decimal(row.SD), "matched": decimal(row.Matched),
		"ci_low": decimal(row.CILow), "ci_high": decimal(row.CIHigh), "baseline": *table.Baseline,
		"min": whole(row.Min), "min_seed": whole(row.MinSeed), "max": whole(row.Max), "max_seed": whole(row.MaxSeed),
	})
	v, compared := table.Compare(entrant.Name, *table.Baseline)
	if compared {
		maps.Copy(cells, map[string]string{
			"diff": decimal(&v.MeanDiff), "diff_low": decimal(v.CILow), "diff_high": decimal(v.CIHigh),
			"wins": whole(v.Wins), "draws": whole(v.Draws), "losses": whole(v.Losses),
		})
	}
	return cells
}

func whole[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

func decimal(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'f', -1, 64)
}

func inTableOrder(roster []strategies.Entrant, table arena.Table) []strategies.Entrant {
	places := map[string]int{} // negative, so that an entrant with no place comes last
	for i, row := range table.Rows {
		places[row.Strategy] = i - len(roster)
	}
	for i, drop := range table.Dropped {
		places[drop.Strategy] = len(table.Rows) + i - len(roster)
	}
	return slices.SortedStableFunc(slices.Values(roster), func(a, b strategies.Entrant) int {
		return cmp.Compare(places[a.Name], places[b.Name])
	})
}

func paramsInUse(plan arena.Plan) []string {
	all := strategies.Params{}
	for _, table := range plan.Tables {
		for _, entrant := range table.Roster {
			maps.Copy(all, entrant.Params)
		}
	}
	return slices.Sorted(maps.Keys(all))
}
