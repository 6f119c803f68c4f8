package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// setHeading moves flags to a heading of [groupFlagsInHelp].
func setHeading(flags *pflag.FlagSet, heading string, names ...string) {
	for _, name := range names {
		flags.Lookup(name).Annotations = map[string][]string{"group": {heading}}
	}
}

// groupFlagsInHelp puts a command's flags under their headings.
func groupFlagsInHelp(command *cobra.Command) {
	command.SetUsageFunc(func(command *cobra.Command) error {
		const ungrouped = "Other flags"
		var headings []string
		groups := map[string]*pflag.FlagSet{}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Hidden {
				return
			}
			heading := append(flag.Annotations["group"], ungrouped)[0]
			if groups[heading] == nil {
				groups[heading] = &pflag.FlagSet{}
				headings = append(headings, heading)
			}
			groups[heading].AddFlag(flag)
		})
		usage := []string{"Usage:\n  " + command.UseLine() + "\n", "Examples:\n" + command.Example + "\n"}
		for _, heading := range headings {
			usage = append(usage, heading+":\n"+groups[heading].FlagUsages())
		}
		_, err := fmt.Fprint(command.OutOrStderr(), strings.Join(usage, "\n"))
		return err
	})
}
