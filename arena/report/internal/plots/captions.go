package plots

import (
	"fmt"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/arena/report/internal/sheet"
	"example.com/memarena/strategies/game"
)

// settings is the title of the tables. Where their titles differ, it gives the range.
func (a *album) settings(tables []int) string {
	var titles [][]string
	for _, index := range tables {
		titles = append(titles, strings.Split(sheet.Title(a.result, index), ", "))
	}
	first, last := a.result.Tables[tables[0]], a.result.Tables[tables[len(tables)-1]]
	fewest, most := first.Games, first.Games
	for _, index := range tables {
		fewest = min(fewest, a.result.Tables[index].Games)
		most = max(most, a.result.Tables[index].Games)
	}

	var parts []string
	for _, part := range titles[0] {
		switch {
		case !slices.ContainsFunc(titles, func(title []string) bool { return !slices.Contains(title, part) }):
			parts = append(parts, part)
		case strings.Contains(part, "pair"):
			parts = append(parts, display.Number(first.Pairs)+" to "+display.Count(last.Pairs, "pair"))
		case strings.Contains(part, "memory"):
			parts = append(parts, part+" to "+display.Number(last.Memory))
		case strings.Contains(part, "game"):
			parts = append(parts, display.Number(fewest)+" to "+display.Count(most, "game"))
		default:
			dealer, _, _ := strings.Cut(part, "seed")
			parts = append(parts, dealer+"seeds")
		}
	}
	return strings.Join(parts, ", ")
}

func (a *album) partial(tables []int) string {
	if len(tables) == 1 && a.result.Tables[tables[0]].Missing.Count() > 0 {
		return sheet.Partial(a.result.Tables[tables[0]])
	}
	if !a.result.Complete {
		return "This result is partial: it lacks some seeds of the plan."
	}
	return ""
}

// caveats are what a reader must know of the tables: who is absent, and their notes.
func (a *album) caveats(tables []int) []string {
	var faulted, dropped []string
	notes := slices.Clone(a.result.Tables[tables[0]].Notes)
	decided := 0
	for _, index := range tables {
		table := a.result.Tables[index]
		for _, fault := range table.Faults {
			faulted = append(faulted, fault.Strategy)
		}
		for _, drop := range table.Dropped {
			dropped = append(dropped, drop.Strategy)
		}
		if table.Decided != nil && *table.Decided {
			decided++
		}
		notes = slices.DeleteFunc(notes, func(note string) bool { return !slices.Contains(table.Notes, note) })
	}
	if a.result.Plan.Until != "" && len(tables) > 1 {
		notes = append(notes, fmt.Sprintf("%d of the %d tables were decided.", decided, len(tables)))
	}
	if caption := factsOf(a.result.Tables[tables[0]]).Caption; caption != "" {
		notes = append(notes, caption)
	}
	if len(tables) > 1 { // An entrant may be ranked in only some of them, and a mark shows where it was dropped.
		return slices.Concat(a.listing("Left out where they had a fault", faulted), notes)
	}
	return slices.Concat(a.listing("Not ranked, for a fault", faulted), a.listing("Beaten and dropped", dropped), notes)
}

// listing returns a sentence that names entrants, if there are any.
func (a *album) listing(heading string, names []string) []string {
	if len(names) == 0 {
		return nil
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	return []string{heading + ": " + display.List(a.labels(names, inner/2)) + "."}
}

// firstRows returns as many of a table's rows as a figure has room for, their
// labels, and a note if that leaves some out.
func (a *album) firstRows(table arena.Table, most int) (rows []arena.Row, labels, notes []string) {
	var names []string
	for _, row := range table.Rows {
		names = append(names, row.Strategy)
	}
	labels = a.labels(names, inner/3)
	if len(table.Rows) <= most {
		return table.Rows, labels, nil
	}
	note := fmt.Sprintf("Only the first %d of %d rows are drawn.", most, len(table.Rows))
	return table.Rows[:most], labels[:most], []string{note}
}

// confidence is as in "95%".
func (a *album) confidence() string { return fmt.Sprintf("%.6g%%", 100*a.result.Confidence) }

func factsOf(table arena.Table) game.Facts {
	return game.Rules{Pairs: table.Pairs, Dealer: table.Dealer, Known: table.Known, Memory: table.Memory}.Facts()
}
