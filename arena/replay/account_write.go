package replay

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/arena/internal/stats"
	"example.com/memarena/strategies/game"
)

// WriteText writes the account as a table, with a column for each entrant.
func (a *Account) WriteText(w io.Writer) error {
	played := a.Result.Tables[0]
	games := display.Count(played.Games, "game")
	if a.rules.Decks != nil {
		games += ", " + display.Count(a.rules.Decks.Count, "custom deck")
	}
	lines := []string{title(a.names, a.rules, games, "seeds "+played.Seeds.String())}
	if entrants := a.finishers(); len(entrants) > 0 {
		lines = slices.Concat(lines, []string{""}, a.table(entrants), []string{""}, a.notes(len(entrants) == 2))
	}
	for _, fault := range played.Faults {
		cause := fmt.Sprintf("%s on seed %d: %s", fault.Kind, fault.Seed, fault.Message)
		lines = append(lines, "", display.Line(fault.Strategy+" has no account: "+cause))
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}

func (a *Account) difference(figure int) difference {
	return a.sums.difference(figure, a.Result.Confidence)
}

func (a *Account) table(entrants []int) []string {
	header := []string{"MEAN TURNS"}
	for _, entrant := range entrants {
		header = append(header, display.Line(a.names[entrant]))
	}
	if len(entrants) == 2 {
		header = append(header, "DIFFERENCE", "")
	}
	header = append(header, "")

	// A hundred times the games give one more digit.
	decimals := max(2, (len(fmt.Sprint(a.Result.Tables[0].Games))+1)/2)
	var rows [][]string
	add := func(figure int, name, meaning string) {
		row := []string{name}
		for _, entrant := range entrants {
			row = append(row, fmt.Sprintf("%.*f", decimals, a.sums.mean(entrant, figure)))
		}
		if len(entrants) == 2 {
			row = append(row, a.difference(figure).cells(decimals)...)
		}
		rows = append(rows, append(row, meaning))
	}
	if a.rules.Budget > 0 {
		add(score, "score", "a game that is not done scores the budget plus the pairs left")
	}
	add(allTurns, "all", "")
	for figure, k := range kindsUnder(a.rules) {
		add(figure, k.Name, k.Meaning)
	}
	pairs := a.rules.Pairs
	for quarter, name := range []string{"1st", "2nd", "3rd", "4th"} {
		add(firstQuarter+quarter, name+" quarter", pairsTaken((quarter*pairs+3)/4, ((quarter+1)*pairs-1)/4))
	}
	if memory := a.rules.Memory; memory > 0 {
		add(newComparisons, "comparisons", "new ones for each turn played, out of "+display.Number(2*memory+1))
	}
	return display.Columns(header, rows, 0, len(header)-1)
}

func pairsTaken(least, most int) string {
	switch {
	case least > most:
		return "the board is too small for it"
	case least == most:
		return "begun with " + display.Count(least, "pair") + " taken"
	}
	return fmt.Sprintf("begun with %s to %s pairs taken", display.Number(least), display.Number(most))
}

func (d difference) cells(decimals int) []string {
	margin := ""
	if d.Low != nil {
		margin = fmt.Sprintf("±%.*f", decimals, (*d.High-*d.Low)/2)
	}
	return []string{fmt.Sprintf("%+.*f", decimals, d.Mean), margin}
}

func (a *Account) notes(paired bool) []string {
	notes := []string{"A pair is shown once one of its cards is flipped while the other is held or face up."}
	switch {
	case paired && a.Result.Tables[0].Games < stats.FewestGames:
		notes = append(notes, fmt.Sprintf("Under %d games there are no intervals.", stats.FewestGames))
	case paired:
		const note = "A difference is the first less the second, with its own paired %.6g%% interval."
		notes = append(notes, fmt.Sprintf(note, 100*a.Result.Confidence))
	}
	return notes
}

// figures are an entrant's means, or the differences of two.
type figures[T float64 | difference] struct {
	Turns       T    `json:"turns"`
	Collect     T    `json:"collect"`
	Match       T    `json:"match"`
	Pass        T    `json:"pass"`
	Find        T    `json:"find"`
	RuleOut     T    `json:"rule_out"`
	Wasted      T    `json:"wasted"`
	Illegal     *T   `json:"illegal,omitempty"` // under a budget, like Score
	Score       *T   `json:"score,omitempty"`
	Quarters    [4]T `json:"quarters"`
	Comparisons *T   `json:"comparisons"`
}

func newFigures[T float64 | difference](rules game.Rules, of func(figure int) T) figures[T] {
	return figures[T]{
		Turns: of(allTurns), Collect: of(int(collect)), Match: of(int(match)), Pass: of(int(pass)),
		Find: of(int(find)), RuleOut: of(int(ruleOut)), Wasted: of(int(wasted)),
		Illegal: nullUnless(rules.Budget > 0, of(int(illegal))), Score: nullUnless(rules.Budget > 0, of(score)),
		Quarters:    [4]T{of(firstQuarter), of(firstQuarter + 1), of(firstQuarter + 2), of(firstQuarter + 3)},
		Comparisons: nullUnless(rules.Memory > 0, of(newComparisons)),
	}
}

type jsonEntrant struct {
	Strategy string `json:"strategy"`
	figures[float64]
}

type jsonAccount struct {
	Pairs       int                  `json:"pairs"`
	Memory      int                  `json:"memory,omitempty"`
	Budget      int64                `json:"budget,omitempty"`
	Known       int                  `json:"known"`
	Dealer      game.Dealer          `json:"dealer"`
	Games       int64                `json:"games"`
	Account     []jsonEntrant        `json:"account"`
	Differences *figures[difference] `json:"differences"`
	Faults      []arena.Fault        `json:"faults"`
}

// WriteJSON writes the account in the form that docs/replay.md gives.
func (a *Account) WriteJSON(w io.Writer) error {
	rules := a.rules
	written := jsonAccount{
		Pairs: rules.Pairs, Memory: rules.Memory, Budget: rules.Budget, Known: rules.Known, Dealer: rules.Dealer,
		Games:  a.Result.Tables[0].Games,
		Faults: append([]arena.Fault{}, a.Result.Tables[0].Faults...),
		Account: mapped(a.finishers(), func(entrant int) jsonEntrant {
			mean := func(figure int) float64 { return a.sums.mean(entrant, figure) }
			return jsonEntrant{a.names[entrant], newFigures(rules, mean)}
		}),
	}
	if len(written.Account) == 2 {
		written.Differences = new(newFigures(rules, a.difference))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(written)
}
