package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/memarena/cmd/internal/child/toolchain"
	"example.com/memarena/config"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Test a bot, or answers or solutions to TopCoder's countSteps",
		Long: `Test one of three things.

A bot, which is a program that plays: give --bot, --bots, or -c with a file that lists bots.
It must play legally, finish its games, and keep nothing from one game to the next.

Answers to countSteps (see memarena help count): give a FILE, or pipe one in, with PAIRS SEED TURNS
on each line. With neither, the published examples are checked. Each answer is worked out twice,
by counting and by playing the game. The input may have up to 32 MiB.

A solution of countSteps: give --source or --solution. It is started once for each case. After a
wrong answer or a crash, check looks for a smaller board that fails too. The cases are built in,
unless you give a FILE or pipe one in; you may then leave out TURNS. A source runs in a sandbox.`,
		Example: `  memarena check
  memarena check cases.txt
  memarena check --source MemoryGame.java
  memarena check cases.txt --source slow.py --solution ./a.out --max-pairs 5000
  memarena check --list > cases.txt
  memarena check --bot 'mine=python3 bot.py'`,
		Args: cobra.ArbitraryArgs, // What too many of them means depends on the flags.
	}
	f := &checkFlags{}
	flags := command.Flags()
	flags.Func("source", "test the class MemoryGame in a C++, Java or Python `FILE`; may be repeated", f.addSource)
	flags.Func("solution", "test a `COMMAND` that reads PAIRS SEED and prints the turns; may be repeated", f.addSolution)
	flags.StringVar(&f.random, "cases", "", "try `N` random cases after the fixed ones (default 100)")
	flags.StringVar(&f.maxPairs, "max-pairs", "", "leave out the cases with more than `N` pairs")
	flags.BoolVar(&f.list, "list", false, "print the cases that a solution would be tried on, as PAIRS SEED TURNS")
	f.settings = addSettings(command)
	flags.Lookup("pairs").Usage = "board sizes: `N`, N,N,... or N..N (default 26)"
	flags.Lookup("memory").Usage = "a bot may remember only `K` symbols between turns; may be a list"
	flags.Lookup("timeout").Usage = "the `TIME` for one case (default 10s) or game (default: as in run)"
	flags.Lookup("sandbox").Usage = "confine every program; =false confines none (default: --source and --bots)"
	flags.VisitAll(func(flag *pflag.Flag) { setHeading(flags, checkHeading(flag.Name), flag.Name) })
	groupFlagsInHelp(command)
	command.RunE = func(command *cobra.Command, args []string) error { return a.check(command, args, f) }
	return command
}

// checkHeading gives the job that a flag is for.
func checkHeading(name string) string {
	switch {
	case isCaseFlag(name):
		return "Solutions of countSteps"
	case name == "timeout" || name == "sandbox":
		return "Solutions and bots"
	case slices.Contains([]string{"bot", "bots", "bot-dir", "config", "isolated"}, name):
		return "Bots"
	}
	return "Games that bots are tested on"
}

type checkFlags struct {
	candidates       []*candidate // in the order given
	file             string       // of cases, if one is named
	random, maxPairs string
	list             bool
	settings         *config.Sources
}

func (f *checkFlags) addSource(file string) error {
	f.candidates = append(f.candidates, &candidate{name: file, isSource: true})
	return nil
}

func (f *checkFlags) addSolution(command string) error {
	f.candidates = append(f.candidates, &candidate{name: command})
	return nil
}

func (a *app) check(command *cobra.Command, args []string, f *checkFlags) error {
	ctx := command.Context()
	var given []string
	command.Flags().Visit(func(flag *pflag.Flag) { given = append(given, flag.Name) })
	ofBots := slices.Contains(given, "bot") || slices.Contains(given, "bots") ||
		slices.Contains(given, "config") && len(args) == 0 && !slices.ContainsFunc(given, isCaseFlag)
	if ofBots {
		sources := *f.settings
		err := cmp.Or(checkUnexpanded(sources.Flags["bots"], args, nil), refuseBesideBots(given, args))
		if err != nil {
			return err
		}
		return a.checkBots(ctx, sources)
	}

	if len(args) > 1 && toolchain.LanguageOf(args[0]) != nil {
		return strayError(args[0])
	}
	err := cmp.Or(expect(0, 1)(command, args), f.refuseBesideCases(given))
	if err != nil {
		return err
	}
	if len(args) > 0 {
		f.file = args[0]
	}
	if len(args) > 0 && f.file == "" {
		return errors.New("the name of the file of cases is empty")
	}
	f.settings.Isolated = true // Cases take no file or variables.
	settings, err := config.Load(*f.settings)
	switch {
	case err != nil:
		return err
	case f.list:
		return a.printCases(ctx, f)
	case len(f.candidates) > 0:
		return a.checkSolutions(ctx, f, settings)
	}
	return a.checkCases(ctx, f)
}

// strayError is for a source file that stands where a file of cases would.
func strayError(name string) error {
	return fmt.Errorf("%s is no file of cases; put --source before each source file, "+
		"and a --solution that has spaces in quotes", name)
}

// isCaseFlag is true of the flags that are only for countSteps.
func isCaseFlag(name string) bool {
	return slices.Contains([]string{"source", "solution", "cases", "max-pairs", "list"}, name)
}

func refuseBesideBots(given, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("a bot plays games, not the countSteps cases of a FILE such as %q; "+
			"put a command that has spaces in quotes", args[0])
	}
	i := slices.IndexFunc(given, isCaseFlag)
	if i >= 0 {
		return fmt.Errorf("--%s is for countSteps cases, and a bot plays games; check the two apart", given[i])
	}
	return nil
}

func (f *checkFlags) refuseBesideCases(given []string) error {
	for _, name := range given {
		switch {
		case name == "cases" && len(f.candidates) == 0 && !f.list:
			return errors.New("--cases goes only with --source, --solution or --list")
		case (name == "timeout" || name == "sandbox") && len(f.candidates) == 0:
			return fmt.Errorf("--%s goes only with a program to run: --source, --solution, --bot or --bots", name)
		case name == "pairs":
			return errors.New("--pairs goes only with --bot or --bots; " +
				"a countSteps case has its own size, which --max-pairs limits")
		case name == "bot-dir":
			return errors.New("--bot-dir goes only with --bot")
		case name == "config":
			return errors.New("--config gives bots to check, and countSteps cases take no settings; check the two apart")
		case name != "timeout" && name != "sandbox" && name != "isolated" && !isCaseFlag(name):
			return fmt.Errorf("--%s goes only with --bot or --bots; "+
				"countSteps is always Alex's plain game on the LCG shuffle", name)
		}
	}
	return nil
}
