package command

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/strategies"
)

func (a *app) countCommand() *cobra.Command {
	return takingNumbers(&cobra.Command{
		Use:   "count [PAIRS SEED]",
		Short: "Print countSteps: Alex's turns on the LCG shuffle",
		Long: `Print countSteps of TopCoder's MemoryGame: Alex's turns on the LCG shuffle.
With no arguments, read cases of PAIRS SEED from stdin, and print a line for each.`,
		Example: `  memarena count 7 123456
  printf '1 47\n100 100\n' | memarena count`,
	}, func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			for c, err := range cases.Questions(a.In) {
				if err := a.count(c, err); err != nil {
					return err
				}
			}
			return nil
		}
		if err := expect(2, 2)(command, args); err != nil {
			return err
		}
		return a.count(cases.Parse(strategies.Params{"pairs": args[0], "seed": args[1]}))
	})
}

// count prints the answer to a case, unless it could not be read.
func (a *app) count(c cases.Case, unread error) error {
	if unread != nil {
		return unread
	}
	turns, err := strategies.CountSteps(c.Pairs, c.Seed)
	if err == nil {
		_, err = fmt.Fprintln(a.stdout, turns)
	}
	return err
}

// takingNumbers sets up a command whose arguments may be negative, and so look like flags.
func takingNumbers(command *cobra.Command, run func(*cobra.Command, []string) error) *cobra.Command {
	command.DisableFlagParsing, command.DisableFlagsInUseLine = true, true
	command.RunE = func(command *cobra.Command, args []string) error {
		if slices.Contains(args, "-h") || slices.Contains(args, "--help") {
			return command.Help()
		}
		return run(command, slices.DeleteFunc(args, func(arg string) bool { return arg == "--" }))
	}
	return command
}
