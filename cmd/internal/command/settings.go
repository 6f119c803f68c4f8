package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

// load reads the settings, and says so if it read a file that only a variable named.
func (a *app) load(sources config.Sources) (config.Settings, error) {
	settings, err := config.Load(sources)
	if err == nil && settings.File != sources.File {
		a.note("settings read from " + settings.File)
	}
	return settings, err
}

func (a *app) catalog() strategies.Catalog {
	catalog := strategies.Builtin()
	for _, family := range a.extra {
		family.Name = strings.ToLower(family.Name) // Only a bot's name keeps its case.
		catalog = append(catalog, family)
	}
	return catalog
}

// onePairs returns the board size of a command that shows only one.
func onePairs(command *cobra.Command, settings config.Settings) (int, error) {
	if len(settings.Pairs) > 1 {
		return 0, fmt.Errorf("pairs must be one size for %s, not %v; choose it with --pairs", command.Name(), settings.Pairs)
	}
	return settings.Pairs[0], nil
}

// expect checks the number of a command's arguments, and shows its usage if that is wrong.
func expect(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("the usage is \"memarena %s\", but the arguments were %q", command.Use, args)
		}
		return nil
	}
}
