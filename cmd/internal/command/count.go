package command

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/parse"
)

func (a *app) countCommand() *cobra.Command {
	return takingNumbers(&cobra.Command{
		Use:   "count [PAIRS SEED]",
		Short: "Print the answer to TopCoder's countSteps for one deal",
		Long: `Print countSteps, the answer to the TopCoder problem MemoryGame. It is the number of turns that
Alex, who remembers every card, takes to clear PAIRS pairs that TopCoder's shuffle dealt from SEED.

With no arguments, read PAIRS SEED from each line of stdin, and print an answer for each.`,
		Example: `  memarena count 7 123456
  printf '1 47\n100 100\n' | memarena count`,
	}, func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cases.Read(parse.Text(a.In), cases.Questions, func(c cases.Case) error { return a.count(c.Input) })
		}
		err := expect(2, 2)(command, args)
		if err != nil {
			return err
		}
		input, err := cases.ParseInput(args[0], args[1])
		if err != nil {
			return err
		}
		return a.count(input)
	})
}

func (a *app) count(input cases.Input) error {
	turns, err := strategies.CountSteps(input.Pairs, input.Seed)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, turns)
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
