package command

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	looksLikeFlag  = regexp.MustCompile(`^-[-a-zA-Z]`)
	looksLikeOnOff = regexp.MustCompile(`(?i)^(true|false|yes|no|on|off)$`)
)

// checkSlips refuses the command lines that cobra would take for something else
// than was meant: most come from a shell variable that is not set.
func checkSlips(root *cobra.Command, args []string) error {
	command, words, _ := root.Find(args) // Executing it will give any error.
	switch {
	case command.Name() == "help":
		topic, rest, _ := root.Find(words)
		return checkNoStrayCommand(topic, rest)
	case command.HasSubCommands():
		return checkNoStrayCommand(command, words)
	case command.DisableFlagParsing:
		return nil
	}
	return checkFlagSlips(command, words)
}

// checkNoStrayCommand takes the words that follow the last command that was found.
// Cobra would answer them with the help of that one, and success.
func checkNoStrayCommand(found *cobra.Command, words []string) error {
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return nil
	}
	if words[0] == cobra.ShellCompRequestCmd || words[0] == cobra.ShellCompNoDescRequestCmd {
		return nil // Cobra adds these as it executes.
	}
	if !found.HasSubCommands() {
		return fmt.Errorf("help takes one command; leave out %q", words[0])
	}
	var names []string
	for _, command := range found.Commands() {
		names = append(names, command.Name())
	}
	return unknown("command", words[0], names)
}

func checkFlagSlips(command *cobra.Command, words []string) error {
	flags := command.Flags()
	for i := 0; i < len(words) && words[i] != "--"; i++ {
		if !looksLikeFlag.MatchString(words[i]) {
			if strings.EqualFold(filepath.Ext(words[i]), ".toml") && flags.Lookup("config") != nil {
				return fmt.Errorf("%q stands alone; put -c before a file of settings", words[i])
			}
			continue
		}
		name, value, joined := strings.Cut(words[i], "=")
		var flag *pflag.Flag
		switch long, isLong := strings.CutPrefix(name, "--"); {
		case isLong:
			flag = flags.Lookup(long)
		case len(name) == len("-o"):
			flag = flags.ShorthandLookup(name[1:])
		default:
			return unknownFlag(command, name)
		}

		if flag == nil {
			return nil // pflag will refuse it, unless it asks for help.
		}
		isSwitch := flag.NoOptDefVal != "" && !joined
		switch {
		case isSwitch && i+1 < len(words) && looksLikeOnOff.MatchString(words[i+1]):
			return fmt.Errorf("%s takes a value only after =; write %[1]s=true or %[1]s=false", name)
		case isSwitch:
			continue
		case !joined && i+1 == len(words):
			return nil // pflag will miss the value.
		case !joined && looksLikeFlag.MatchString(words[i+1]):
			return fmt.Errorf("%s needs a value, and a flag follows it; "+
				"to give one that starts with a dash, write %[1]s=VALUE", name)
		case !joined:
			i++
			value = words[i]
		}
		if value == "" && name == "--salt" { // Left out, it would give other deals.
			return errors.New("--salt is empty; if it stands for a variable, set that to the salt of the run")
		}
		if value == "" {
			return fmt.Errorf("%s is empty; give it a value, or leave it out", name)
		}
	}
	return nil
}
