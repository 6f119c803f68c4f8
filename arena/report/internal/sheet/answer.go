package sheet

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
)

const unchanged = "plays exactly as saved: no game differs"

// An answerer says what one table shows, for a reader who skips its figures.
type answerer struct {
	arena.Table
	plan     arena.Plan
	roster   []string
	decimals int
	surely   string
}

// Answer returns the sentences that answer the question of a table: whether each
// entrant that has a saved self got better, or else who takes the fewest turns.
func Answer(result *arena.Result, index int) []string {
	a := answerer{Table: result.Tables[index], plan: result.Plan, surely: surely(result.Confidence)}
	a.decimals = decimalsFor(a.Table, result.Plan.Rules(result.Plan.Tables[index]))
	for _, entrant := range result.Plan.Tables[index].Roster {
		a.roster = append(a.roster, entrant.Name)
	}
	var sentences, last []string
	for _, name := range slices.Sorted(maps.Keys(a.plan.SavedSelves)) {
		if !slices.Contains(a.roster, name) || a.Games == 0 {
			continue
		}
		change := a.change(name, a.plan.SavedSelves[name])
		sentence := display.Line(name + " " + change + ".")
		if change == unchanged {
			last = append(last, sentence)
		} else {
			sentences = append(sentences, sentence)
		}
	}
	sentences = append(sentences, last...)
	switch {
	case len(sentences) > 0:
		return sentences
	case len(a.Rows) > 0:
		return []string{display.Line(a.lead())}
	case len(a.Faults) > 0:
		return []string{"No entrant is left to rank."}
	}
	return nil
}

// lead says who takes the fewest turns, by how much, and how surely.
func (a answerer) lead() string {
	top := a.Rows[0]
	mean := a.figure(top.Mean, top.CILow, top.CIHigh)
	switch {
	case len(a.Rows) == 1 && a.Games == 1:
		return fmt.Sprintf("%s took %s in this game.", top.Strategy, display.Count(top.Min, "turn"))
	case len(a.Rows) == 1 && len(a.Dropped) > 0:
		return fmt.Sprintf("%s takes the fewest turns, %s a game; each of the dropped was beaten %s.",
			top.Strategy, mean, a.surely)
	case len(a.Rows) == 1 && top.CILow == nil:
		return fmt.Sprintf("%s took %s turns a game.", top.Strategy, mean)
	case len(a.Rows) == 1:
		return fmt.Sprintf("%s takes %s turns a game, %s.", top.Strategy, mean, a.surely)
	}

	leaders, alike := []string{top.Strategy}, true
	var next *arena.Versus                       // with the best row that is no leader
	for _, v := range a.Versus[:len(a.Rows)-1] { // Those of the top row come first.
		trails := v.Verdict == arena.Better || a.isTooFew() && v.MeanDiff < 0
		if !trails {
			leaders, alike = append(leaders, v.B), alike && v.Verdict == arena.Identical
		} else if next == nil {
			next = &v
		}
	}
	names := display.List(leaders)
	switch {
	case next == nil && alike:
		return fmt.Sprintf("%s took the same turns in every game.", names)
	case a.isTooFew() && next == nil:
		return fmt.Sprintf("%s took the same turns in all, in too few games to be sure.", names)
	case a.isTooFew():
		return fmt.Sprintf("%s took the fewest turns, %s a game fewer than %s, in too few games to be sure.",
			names, a.margin(*next), next.B)
	case len(leaders) == 1:
		return fmt.Sprintf("%s takes the fewest turns: %s a game fewer than %s, %s.",
			names, a.margin(*next), next.B, a.surely)
	case alike:
		return fmt.Sprintf("%s take the fewest turns, the same in every game: %s fewer than %s, %s.",
			names, a.margin(*next), next.B, a.surely)
	}
	return fmt.Sprintf("%s take the fewest turns, and cannot be told apart %s.", names, a.surely)
}

// change compares an entrant with its saved self. It is the rest of a sentence that starts with the name.
func (a answerer) change(today, saved string) string {
	if v, compared := a.Compare(today, saved); compared {
		return a.verdict(v)
	}
	_, ranked := a.Row(today)
	wasSaved := slices.Contains(a.roster, saved)
	isUnchanged := !slices.Contains(a.plan.Carried, saved) // The result then has no row for it, in any table.
	for _, drop := range a.Dropped {
		games := display.Count(drop.Games, "game")
		switch {
		case drop.Strategy == saved && drop.BeatenBy == today:
			return "is better than its saved self, which it had dropped after " + games
		case drop.Strategy == today && drop.BeatenBy == saved:
			return "is worse than its saved self, and was dropped after " + games
		}
	}
	switch {
	case a.hasFault(today) && isUnchanged:
		return "could not be compared: it has a fault, as it had when it was saved"
	case a.hasFault(today):
		return "could not be compared: it has a fault"
	case a.hasFault(saved):
		return "could not be compared: it had a fault when it was saved"
	case isUnchanged:
		return a.verdict(arena.Versus{Verdict: arena.Identical})
	case ranked && !wasSaved:
		return "could not be compared: the saved run has no games of it in this table"
	}
	return "could not be compared: it or its saved self was dropped, beaten by another entrant"
}

func (a answerer) verdict(v arena.Versus) string {
	direction := "more"
	if v.MeanDiff < 0 {
		direction = "fewer"
	}
	difference := fmt.Sprintf("%s turns a game %s", a.margin(v), direction)
	switch {
	case v.Verdict == arena.Identical:
		return unchanged
	case v.Verdict != arena.Undecided:
		return fmt.Sprintf("is %s than its saved self: it takes %s, %s", v.Verdict, difference, a.surely)
	case a.isTooFew():
		return fmt.Sprintf("is not told apart from its saved self: it took %s, in too few games to be sure", difference)
	}
	return fmt.Sprintf("is not told apart from its saved self: it took %s, which luck could explain", difference)
}

func (a answerer) hasFault(name string) bool {
	return slices.ContainsFunc(a.Faults, func(fault arena.Fault) bool { return fault.Strategy == name })
}

func (a answerer) isTooFew() bool { return a.Games < arena.FewestGames }

func surely(confidence float64) string { return fmt.Sprintf("with %.6g%% confidence", 100*confidence) }

// margin is the size of a difference. One that is not zero gets the decimals to show that.
func (a answerer) margin(v arena.Versus) string {
	size := math.Abs(v.MeanDiff)
	if size > 0 {
		a.decimals = max(a.decimals, -int(math.Floor(math.Log10(size))))
	}
	return a.figure(size, v.CILow, v.CIHigh)
}

func (a answerer) figure(value float64, low, high *float64) string {
	e := newEstimate("%.*f", value, low, high, a.decimals)
	return e.value + e.margin
}
