package plots

import (
	"cmp"
	"slices"

	"example.com/memarena/strategies"
)

// An entry is an entrant of one table, with its mean turns.
type entry struct {
	strategies.Entrant
	mean, low, high float64
	dropped         bool // the mean is of fewer games
}

// entries returns the ranked entrants of a table, and then the dropped ones, the best first.
func (a *album) entries(index int) []entry {
	table, roster := a.result.Tables[index], a.result.Plan.Tables[index].Roster
	entrant := func(name string) strategies.Entrant {
		return roster[slices.IndexFunc(roster, func(e strategies.Entrant) bool { return e.Name == name })]
	}
	var entries []entry
	for _, row := range table.Rows {
		// A wide interval can reach below any possible score, and off a log axis.
		low := max(*cmp.Or(row.CILow, &row.Mean), float64(row.Min))
		entries = append(entries, entry{entrant(row.Strategy), row.Mean, low, *cmp.Or(row.CIHigh, &row.Mean), false})
	}
	for _, drop := range table.Dropped {
		entries = append(entries, entry{entrant(drop.Strategy), drop.Mean, drop.Mean, drop.Mean, true})
	}
	slices.SortStableFunc(entries[len(table.Rows):], func(a, b entry) int { return cmp.Compare(a.mean, b.mean) })
	return entries
}
