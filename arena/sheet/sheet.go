// Package sheet prints a result as the ranked tables that memarena shows.
//
// [Print] is the way in. [New] gives the text of one table, for a layout of your
// own. The wording and the layout are for people, and may change: a program
// takes its figures from the [arena.Result].
package sheet

import (
	"fmt"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
)

// A Sheet is one table of a result, as a person reads it. All of its text has
// been through [Line].
type Sheet struct {
	Title   string
	Partial string   // a sentence, if seeds are missing
	Ranked  Grid     // a row for each of the table's
	Dropped Grid     // the entrants that were beaten, and stopped early
	Faults  []Remark // one for each of the table's
	// Losses are the games lost by most, between the rows of a table of two,
	// or between an entrant and its saved self.
	Losses []Remark
	// MoreLosses are those of the other rows against the baseline. They are not printed.
	MoreLosses []Remark
	Notes      []string
}

// A Remark is a sentence about one game.
type Remark struct {
	Text     string
	Entrants []string // who it is about
	Seed     int
	Command  string // printed under the text, if the caller sets one
}

// New returns the sheet of result.Tables[index].
func New(result *arena.Result, index int) Sheet {
	table := result.Tables[index]
	decimals := decimalsFor(table)
	s := Sheet{
		Title:   title(result, table),
		Partial: partial(table),
		Ranked:  ranked(table, decimals),
		Dropped: dropped(table, decimals),
		Notes:   notes(result, table, decimals),
	}
	for _, fault := range table.Faults {
		s.Faults = append(s.Faults, Remark{Text: faultText(fault), Entrants: []string{fault.Strategy}, Seed: fault.Seed})
	}
	selves := result.Plan.SavedSelves
	for _, v := range table.Versus {
		switch {
		case len(table.Rows) == 2 || selves[v.A] == v.B || selves[v.B] == v.A:
			s.Losses = append(s.Losses, losses(v)...)
		case v.A == *table.Baseline || v.B == *table.Baseline:
			s.MoreLosses = append(s.MoreLosses, losses(v)...)
		}
	}
	return s
}

func faultText(fault arena.Fault) string {
	if fault.Kind == game.FaultBuild { // No game was played, so the seed means nothing.
		return Line(fmt.Sprintf("%s is not ranked: %s: %s", fault.Strategy, fault.Kind, fault.Message))
	}
	return Line(fmt.Sprintf("%s is not ranked: %s on seed %d: %s", fault.Strategy, fault.Kind, fault.Seed, fault.Message))
}

func title(result *arena.Result, table arena.Table) string {
	parts := []string{Count(table.Pairs, "pair")}
	if table.Memory > 0 {
		parts = append(parts, "memory "+Count(table.Memory, ""))
	}
	if table.Known > 0 {
		parts = append(parts, Count(table.Known, "known card"))
	}
	parts = append(parts, Count(table.Games, "game"))

	var deals []string
	if result.SaltHash != "" {
		deals = append(deals, "salted")
	}
	if result.Plan.Decks != nil {
		parts = append(parts, Count(result.Plan.Decks.Count, "custom deck"))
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
	return strings.Join(parts, ", ")
}

func partial(table arena.Table) string {
	if table.Missing.Count() == 0 {
		return ""
	}
	return fmt.Sprintf("This result is partial: it lacks %s of the plan (%s).", Count(table.Missing.Count(), "seed"), abridge(table.Missing))
}

func abridge(seeds arena.Seeds) string {
	const shown = 12
	items := strings.Split(seeds.String(), ",")
	if len(items) <= shown {
		return strings.Join(items, ",")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ","), len(items)-shown)
}

func losses(v arena.Versus) []Remark {
	var remarks []Remark
	add := func(loser, winner string, loss *arena.Loss) {
		if loss == nil {
			return
		}
		text := fmt.Sprintf("The worst game of %s against %s is seed %d, lost by %s.", loser, winner, loss.Seed, Count(loss.Turns, "turn"))
		remarks = append(remarks, Remark{Text: Line(text), Entrants: []string{loser, winner}, Seed: loss.Seed})
	}
	add(v.A, v.B, v.AWorst)
	add(v.B, v.A, v.BWorst)
	return remarks
}
