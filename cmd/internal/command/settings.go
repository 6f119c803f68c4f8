package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

// addSettings gives a command the flags of its settings, and returns the sources that they fill.
func addSettings(command *cobra.Command) *config.Sources {
	sources := new(config.Sources)
	sources.AddFlags(command.Flags(), command.Name())
	return sources
}

// settingsTopic is a page of the help, and no command.
func settingsTopic() *cobra.Command {
	topic := &cobra.Command{Use: "settings", Short: "A settings file that explains every key"}
	topic.SetHelpFunc(func(topic *cobra.Command, _ []string) { fmt.Fprint(topic.OutOrStdout(), config.Template()) })
	return topic
}

// load reads the settings, and says so if it read a file that only a variable named.
func (a *app) load(sources config.Sources, specs ...string) (config.Settings, error) {
	sources.Specs = specs
	settings, err := config.Load(sources)
	if err != nil {
		return settings, err
	}
	if file := settings.Inputs["config"]; file != sources.File {
		a.note("settings read from " + file)
	}
	return settings, checkUnexpanded(settings.BotFolders, specs, a.takenNames(settings))
}

func (a *app) catalog() strategies.Catalog {
	catalog := strategies.Builtin()
	for _, family := range a.extra {
		family.Name = strings.ToLower(family.Name) // Only a bot's name keeps its case.
		catalog = append(catalog, family)
	}
	return catalog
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
