// Package plots draws a result as figures, in SVG, PDF or PNG. [Of] lists them.
//
// Each figure stands alone, and is narrow enough to be read on a phone or in one
// column of a paper. Nothing in it is told by colour alone.
package plots

import (
	"fmt"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/parse"
)

// kinds are the kinds of figure, in the order in which a run asks about them.
var kinds = []string{"memory", "sweep", "sizes", "differences", "distributions", "head-to-head", "leaders"}

// Kinds returns the names that [Find] takes for any result.
func Kinds() []string { return slices.Clone(kinds) }

// Overview is the Table of a figure that draws on several.
const Overview = -1

// A Figure is one plot. Nothing is drawn until it is written.
type Figure struct {
	Kind  string
	Table int // an index of the result's tables, or Overview

	scope   []string // what sets it apart from others of its kind
	album   *album
	compose func() drawing
}

// Name is unique among a result's figures, as in "differences-26-pairs".
func (f Figure) Name() string { return strings.Join(append([]string{f.Kind}, f.scope...), "-") }

// An album is what the figures of one result share, so that they agree.
type album struct {
	result   *arena.Result
	format   string
	families map[string]int // each family's place, which gives its colour and mark
}

// Of lists a result's figures, for the format svg, pdf or png. With few rows or
// tables, some kinds have nothing to show.
func Of(result *arena.Result, format string) []Figure {
	a := &album{result: result, format: format, families: map[string]int{}}
	for index := range slices.Backward(result.Tables) {
		for _, entry := range a.entries(index) {
			_, placed := a.families[entry.Family]
			if !placed {
				a.families[entry.Family] = len(a.families)
			}
		}
	}
	figures := slices.Concat(a.acrossMemory(), a.acrossSizes())
	for index := range result.Tables {
		figures = append(figures, a.ofTable(index)...)
	}
	return figures
}

func (a *album) ofTable(index int) []Figure {
	table := a.result.Tables[index]
	figures := a.sweeps(index)
	scope := scopeOf(table.Pairs, table.Memory)
	add := func(kind string, compose func(int) drawing) {
		figures = append(figures, Figure{kind, index, scope, a, func() drawing { return compose(index) }})
	}
	if len(table.Rows) > 1 {
		add("differences", a.differences)
		add("head-to-head", a.matrix)
	}
	if len(table.Rows) > 0 {
		add("distributions", a.distributions)
	}
	return figures
}

// scopeOf names a size and a bound on memory, each unless it is 0.
func scopeOf(pairs, memory int) []string {
	var scope []string
	if pairs > 0 {
		scope = append(scope, fmt.Sprintf("%d-pairs", pairs))
	}
	if memory > 0 {
		scope = append(scope, fmt.Sprintf("memory-%d", memory))
	}
	return scope
}

// CheckName refuses a name that no result's figure could answer to.
func CheckName(name string) error {
	for _, kind := range kinds {
		if strings.HasPrefix(strings.ToLower(name), kind+"-") {
			return nil
		}
	}
	_, err := parse.Choice("plot", name, kinds...)
	return err
}

// Find returns the figures that answer to a name, which is a figure's own with
// any parts of its scope left out. No name stands for the kind that the run asks about.
func Find(figures []Figure, name string) []Figure {
	wanted := kinds
	if name != "" {
		wanted = []string{strings.ToLower(strings.TrimSpace(name))}
	}
	for _, name := range wanted {
		found := slices.DeleteFunc(slices.Clone(figures), func(f Figure) bool { return !f.answersTo(name) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func (f Figure) answersTo(name string) bool {
	rest, found := strings.CutPrefix(name+"-", f.Kind+"-")
	for _, part := range f.scope {
		rest = strings.TrimPrefix(rest, part+"-")
	}
	return found && rest == ""
}
