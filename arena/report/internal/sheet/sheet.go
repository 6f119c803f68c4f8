// Package sheet words one table of a result, for every format that a person reads.
package sheet

import (
	"fmt"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// A Sheet is one table of a result, as a person reads it. All of its text has
// been through [display.Line].
type Sheet struct {
	Title   string
	Partial string   // a sentence, if seeds are missing
	Grids   []Grid   // the ranked rows, and the entrants that were dropped, if there are any
	Answer  []string // sentences
	Faults  []Remark // one for each of the table's
	// Losses are the games lost by most, between the rows of a table of two,
	// or between an entrant and its saved self.
	Losses []Remark
	// MoreLosses are those of the other rows against the baseline. They are not printed.
	MoreLosses []Remark
	Notes      []string
}

// A Grid is a header and rows of one-line cells.
type Grid struct {
	Header  []string
	Rows    [][]string
	Left    []int // the columns that hold text; the rest are numbers, set right
	Leaders []int // the rows that stand out
}

// A Remark is a sentence about one game.
type Remark struct {
	Text    string
	Command string // that replays it, if there is one
}

// A Replayer returns the command that plays a seed of the table again, or "".
type Replayer func(entrants []string, seed int) string

// New returns the sheet of result.Tables[index].
func New(result *arena.Result, index int, replay Replayer) Sheet {
	table, rules := result.Tables[index], result.Plan.Rules(result.Plan.Tables[index])
	decimals := decimalsFor(table, rules)
	s := Sheet{Title: Title(result, index), Partial: Partial(table), Answer: Answer(result, index)}
	if len(table.Rows) > 0 {
		s.addNotes(result, table, rules, decimals)
		s.Grids = append(s.Grids, ranked(table, rules, decimals))
	}
	if len(table.Dropped) > 0 {
		s.Grids = append(s.Grids, dropped(table, rules, decimals))
	}
	for _, fault := range table.Faults {
		remark := Remark{Text: display.Line(fault.Sentence())}
		if fault.Kind != game.FaultBuild { // It has played no game.
			remark.Command = replay([]string{fault.Strategy}, fault.Seed)
		}
		s.Faults = append(s.Faults, remark)
	}
	selves := result.Plan.SavedSelves
	for _, v := range table.Versus {
		switch {
		case len(table.Rows) == 2 || selves[v.A] == v.B || selves[v.B] == v.A:
			s.Losses = append(s.Losses, losses(v, replay)...)
		case v.A == *table.Baseline || v.B == *table.Baseline:
			s.MoreLosses = append(s.MoreLosses, losses(v, replay)...)
		}
	}
	return s
}

// Title gives a table's rules and seeds.
func Title(result *arena.Result, index int) string {
	table := result.Tables[index]
	parts := []string{display.Count(table.Pairs, "pair")}
	if table.Memory > 0 {
		parts = append(parts, "memory "+display.Number(table.Memory))
	}
	if table.Known > 0 {
		parts = append(parts, display.Count(table.Known, "known card"))
	}
	parts = append(parts, display.Count(table.Games, "game"))

	var deals []string
	if result.SaltHash != "" {
		deals = append(deals, "salted")
	}
	if result.Plan.Decks != nil {
		parts = append(parts, display.Count(result.Plan.Decks.Count, "custom deck"))
	} else {
		deals = append(deals, string(table.Dealer))
	}
	if table.Games == 1 {
		deals = append(deals, "seed", table.Seeds.String())
	} else if table.Games > 1 {
		deals = append(deals, "seeds", abridge(table.Seeds))
	}
	if len(deals) > 0 {
		parts = append(parts, strings.Join(deals, " "))
	}
	if LimitsTurns(result.Plan) {
		parts = append(parts, "at most "+display.Count(result.Plan.Tables[index].MaxTurns, "turn"))
	}
	if budget := result.Plan.Budget; budget > 0 {
		parts = append(parts, fmt.Sprintf("budget %s (score: turns, or %[1]s plus the pairs left)", display.Number(budget)))
	}
	return strings.Join(parts, ", ")
}

// LimitsTurns reports whether a plan has a limit on turns other than the usual.
func LimitsTurns(plan arena.Plan) bool {
	return slices.ContainsFunc(plan.Tables, func(table arena.TablePlan) bool {
		usual, _ := game.Rules{Pairs: table.Pairs}.Resolve()
		return plan.Budget == 0 && table.MaxTurns != usual.MaxTurns
	})
}

// Partial is a sentence on the seeds that a table lacks, or "".
func Partial(table arena.Table) string {
	if table.Missing.Count() == 0 {
		return ""
	}
	return fmt.Sprintf("This result is partial: it lacks %s of the plan (%s).",
		display.Count(table.Missing.Count(), "seed"), abridge(table.Missing))
}

func abridge(seeds arena.Seeds) string {
	const shown = 12
	items := strings.Split(seeds.String(), ",")
	if len(items) <= shown {
		return strings.Join(items, ",")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ","), len(items)-shown)
}

func losses(v arena.Versus, replay Replayer) []Remark {
	var remarks []Remark
	add := func(loser, winner string, loss *arena.Loss) {
		if loss == nil {
			return
		}
		text := fmt.Sprintf("The worst game of %s against %s is seed %d, lost by %s.",
			loser, winner, loss.Seed, display.Count(loss.Turns, "turn"))
		remarks = append(remarks, Remark{display.Line(text), replay([]string{loser, winner}, loss.Seed)})
	}
	add(v.A, v.B, v.AWorst)
	add(v.B, v.A, v.BWorst)
	return remarks
}
