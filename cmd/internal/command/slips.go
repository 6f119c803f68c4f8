package command

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var looksLikeFlag = regexp.MustCompile(`^-[-a-zA-Z]`)

// checkSlips refuses the command lines that pflag would take for something else
// than was meant: most come from a shell variable that is not set.
func checkSlips(root *cobra.Command, args []string) error {
	command, words, _ := root.Find(args) // Executing it will give any error.
	if command == root || command.DisableFlagParsing {
		return nil
	}
	flags := command.Flags()
	for i := 0; i < len(words) && words[i] != "--"; i++ {
		if !looksLikeFlag.MatchString(words[i]) {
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

		switch {
		case flag == nil || flag.NoOptDefVal != "" && !joined:
			continue
		case !joined && i+1 == len(words):
			return nil // pflag will miss the value.
		case !joined && looksLikeFlag.MatchString(words[i+1]):
			return fmt.Errorf("%s needs a value, and a flag follows it; to give one that starts with a dash, write %[1]s=VALUE", name)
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
