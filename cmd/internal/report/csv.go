package report

import (
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies"
)

const csvColumns = "pairs,dealer,known,games,rank,strategy,family,mean,ci_low,ci_high,sd,min,min_seed,max,max_seed,fault"

// writeCSV writes one table for all sizes: the ranked rows, then the entrants that have none.
func writeCSV(out io.Writer, result *arena.Result) error {
	columns, params := strings.Split(csvColumns, ","), paramsInUse(result.Plan)
	header := slices.Clone(columns)
	for _, param := range params {
		if slices.Contains(columns, param) {
			param = "param_" + param
		}
		header = append(header, display.Cell(param))
	}

	records := [][]string{header}
	for index, table := range result.Tables {
		for _, entrant := range inTableOrder(result.Plan.Tables[index].Roster, table) {
			cells := csvCells(table, entrant)
			var record []string
			for _, column := range columns {
				record = append(record, display.Cell(cells[column]))
			}
			for _, param := range params {
				record = append(record, display.Cell(entrant.Params[param]))
			}
			records = append(records, record)
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}

func csvCells(table arena.Table, entrant strategies.Entrant) map[string]string {
	whole := func(n int64) string { return strconv.FormatInt(n, 10) }
	figure := func(x *float64) string {
		if x == nil {
			return ""
		}
		return strconv.FormatFloat(*x, 'f', -1, 64)
	}
	cells := map[string]string{
		"pairs": strconv.Itoa(table.Pairs), "dealer": string(table.Dealer), "known": strconv.Itoa(table.Known),
		"games": whole(table.Games), "strategy": entrant.Name, "family": entrant.Family,
	}
	for _, fault := range table.Faults {
		if fault.Strategy == entrant.Name {
			cells["fault"] = string(fault.Kind)
		}
	}
	if i := rowOf(table, entrant.Name); i < len(table.Rows) {
		row := table.Rows[i]
		maps.Copy(cells, map[string]string{
			"rank": strconv.Itoa(row.Rank), "mean": figure(&row.Mean), "ci_low": figure(row.CILow), "ci_high": figure(row.CIHigh), "sd": figure(row.SD),
			"min": whole(row.Min), "min_seed": strconv.Itoa(row.MinSeed), "max": whole(row.Max), "max_seed": strconv.Itoa(row.MaxSeed),
		})
	}
	return cells
}

// rowOf returns the index of an entrant's row, or the number of rows if it has none.
func rowOf(table arena.Table, name string) int {
	if i := slices.IndexFunc(table.Rows, func(row arena.Row) bool { return row.Strategy == name }); i >= 0 {
		return i
	}
	return len(table.Rows)
}

func inTableOrder(roster []strategies.Entrant, table arena.Table) []strategies.Entrant {
	return slices.SortedStableFunc(slices.Values(roster), func(a, b strategies.Entrant) int {
		return rowOf(table, a.Name) - rowOf(table, b.Name)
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
