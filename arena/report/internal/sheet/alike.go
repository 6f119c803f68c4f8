package sheet

import (
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
)

// alikeEntries has a line for each group of a class's entries that no game told apart.
// It claims no more, since two unchanged starters are such a group.
func alikeEntries(plan arena.Plan, table arena.Table) (lines []string) {
	isEntry := map[string]bool{}
	for _, bot := range plan.Bots {
		isEntry[bot.Name] = bot.Entry && !plan.IsSavedSelf(bot.Name)
	}
	twins := map[string][]string{} // by the highest row of a group
	isTwin := map[string]bool{}
	for _, v := range table.Versus {
		if v.Verdict == arena.Identical && isEntry[v.A] && isEntry[v.B] && !isTwin[v.A] {
			twins[v.A], isTwin[v.B] = append(twins[v.A], v.B), true
		}
	}
	for _, row := range table.Rows {
		if others := twins[row.Strategy]; others != nil {
			lines = append(lines, display.Line("These entries played every game in the same number of turns: "+
				row.Strategy+", "+strings.Join(others, ", ")+"."))
		}
	}
	return lines
}
