package config

import (
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

// A setting is the one declaration of a flag, a TOML key and a variable.
type setting struct {
	name, short, group string
	help               string // a word in backquotes names the value
	example            string // a value, in TOML
	shape              shape
	parse              func(s *Settings, v value) error

	// These give its values as a user would type them, and none for a default that
	// depends on the board. A field of game.Rules has the first, and any other
	// setting that can change a result has the second.
	rule     func(game.Rules) []string
	recorded func(arena.Plan, arena.TablePlan) []string
}

// The groups are the headings of the help.
const (
	groupRoster    = "Who plays" // its setting has arguments in place of a flag
	groupGames     = "Games"
	groupOutput    = "Output"
	groupComparing = "Comparing"
	groupBots      = "Bots"
	groupLongRuns  = "Long runs"
)

var groups = []string{groupRoster, groupGames, groupOutput, groupComparing, groupBots, groupLongRuns}

func settingsIn(group string) []setting {
	return slices.DeleteFunc(settings(), func(s setting) bool { return s.group != group })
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

// properName takes a name in any letter case, and max_turns for max-turns.
func properName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }

func findSetting(name string) (setting, error) {
	all := settings()
	var names []string
	for _, setting := range all {
		names = append(names, setting.name)
	}
	found, err := parse.Choice("setting", properName(name), names...)
	if err != nil {
		return setting{}, err
	}
	return all[slices.Index(names, found)], nil
}
