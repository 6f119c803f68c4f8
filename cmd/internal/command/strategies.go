package command

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies"
)

func (a *app) strategiesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "strategies",
		Short:   "List the strategies, with their rules and parameters",
		Example: "  memarena strategies",
		Args:    expect(0, 0),
		Run: func(*cobra.Command, []string) {
			for _, family := range a.visibleFamilies() {
				spec, details := family.Name, "    "+display.Line(family.Summary)+"\n"
				for _, param := range family.Params {
					spec += ":" + param.Name + "=" + param.Default
					details += "    " + display.Line(param.Name+": "+param.Summary) + "\n"
				}
				fmt.Fprint(a.stdout, display.Line(spec), "\n", details)
			}
			fmt.Fprintln(a.stdout, "\nEach is shown with its defaults. "+
				"A list of values enters each one: limited:slots=2,4,8 is three entrants.")
		},
	}
}

// visibleFamilies leaves out of the catalog each built-in family that a user's own hides.
func (a *app) visibleFamilies() (visible []strategies.Family) {
	catalog := a.catalog()
	for i, family := range catalog {
		hidesIt := func(later strategies.Family) bool { return later.Name == family.Name }
		if !slices.ContainsFunc(catalog[i+1:], hidesIt) {
			visible = append(visible, family)
		}
	}
	return visible
}
