package config

import (
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/parse"
)

// A Flag describes a setting, for a command line that offers it. The setting's
// TOML key is Name too, and its variable is Name in capitals after MEMARENA_.
type Flag struct {
	Name, Short string
	Help        string // a word in backquotes names the value
	Group       string // the heading that it stands under
	Switch      bool   // it is true or false, and true if given with no value
	Rule        bool   // it decides how each game goes
	Recorded    bool   // it decides the result, whose plan holds it
}

// Flags lists every setting, the common ones first.
func Flags() []Flag {
	var flags []Flag
	for _, group := range []string{groupGames, groupOutput, groupComparing, groupBots, groupLongRuns} {
		for _, s := range settings() {
			if s.group == group {
				flags = append(flags, Flag{
					Name: s.name, Short: s.short, Help: s.help, Group: group,
					Switch: s.shape == onOff, Rule: s.rule, Recorded: s.recorded != nil,
				})
			}
		}
	}
	return flags
}

const (
	groupGames     = "Games"
	groupOutput    = "Output"
	groupComparing = "Comparing"
	groupBots      = "Bots"
	groupLongRuns  = "Long runs"
)

// A setting is the one declaration of a flag, a TOML key and a variable.
type setting struct {
	name, short, group, help string
	fallback                 string
	shape                    shape
	parse                    func(s *Settings, v value) error

	// rule says that it is the field of game.Rules with the same name.
	rule bool
	// recorded gives its values in a table of a plan, as a user would type them:
	// none for a default that depends on the board. It is nil for a setting that
	// cannot change a result.
	recorded func(arena.Plan, arena.TablePlan) []string
}

// A shape is what a TOML file may give for a setting.
type shape int

const (
	scalar   shape = iota // anything that parse accepts once it is text
	list                  // a scalar, or an array of them
	text                  // a string, since parse would accept anything
	textList              // a string, or an array of them, whose commas are their own
	onOff
)

// A value is a setting as the user typed it. Every layer's is read the same way.
type value struct {
	name, text string
	items      []string // of a textList
	folder     string   // that a relative path to an input starts from
	layers     *layers
}

// findSetting takes a name in any letter case, and max_turns for max-turns. A
// name among others is accepted too, as a setting with nothing but that name.
func findSetting(name string, others ...string) (setting, error) {
	all := settings()
	for _, other := range others {
		all = append(all, setting{name: other})
	}
	names := make([]string, len(all))
	for i, setting := range all {
		names[i] = setting.name
	}
	if i := slices.Index(names, strings.ToLower(strings.ReplaceAll(name, "_", "-"))); i >= 0 {
		return all[i], nil
	}
	found, err := parse.Choice("setting", name, names...)
	if err != nil {
		return setting{}, err
	}
	return all[slices.Index(names, found)], nil
}
