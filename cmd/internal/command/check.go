package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Check countSteps answers, a countSteps program, or a bot",
		Long: `Check the published examples of countSteps, or the lines of PAIRS SEED TURNS in FILE (- for
stdin). Each is worked out twice: by CountSteps, and by Alex playing under the referee.

With --solution, test a program that reads "PAIRS SEED" and prints the turns, one process a case.
With --bot, test that a bot plays legally, finishes, and keeps nothing from game to game.`,
		Example: `  memarena check
  memarena check cases.txt
  memarena check --solution ./a.out --timeout 2s
  memarena check --bot 'mine=python3 bot.py'`,
		Args: expect(0, 1),
	}
	solution := command.Flags().String("solution", "", "test the countSteps program that `COMMAND` starts")
	random := command.Flags().String("cases", "", "with --solution, try `N` random cases after the fixed ones (default 100)")
	flags := addSettings(command, "timeout").withBots(command)
	command.Flags().Lookup("timeout").Usage = "the `TIME` for one case or game (default 10s)"
	command.RunE = func(command *cobra.Command, args []string) error {
		settings, err := flags.flagsAlone()
		if err != nil {
			return err
		}
		given := command.Flags().Changed
		modes := slices.DeleteFunc([]bool{len(args) > 0, given("solution"), given("bot")}, func(on bool) bool { return !on })
		switch {
		case len(modes) > 1:
			return errors.New("check takes only one of FILE, --solution and --bot; put a command that has spaces in quotes")
		case given("cases") && !given("solution"):
			return errors.New("--cases goes only with --solution")
		case given("bot-dir") && !given("bot"):
			return errors.New("--bot-dir goes only with --bot")
		case given("solution"):
			return a.checkSolution(command.Context(), *solution, *random, settings.Timeout)
		case given("bot"):
			return a.checkBots(command.Context(), settings.Bots)
		case given("timeout"):
			return errors.New("--timeout goes only with --solution or --bot")
		}
		all, err := a.readCases(args)
		if err != nil {
			return err
		}
		return a.checkCases(command.Context(), all)
	}
	return command
}

func (a *app) readCases(args []string) ([]cases.Case, error) {
	if len(args) == 0 {
		return cases.Published()
	}
	name, input := "stdin", a.In
	if args[0] != "-" {
		file, err := os.Open(args[0])
		if err != nil {
			return nil, err
		}
		defer file.Close()
		name, input = args[0], file
	}
	all, err := cases.ReadAll(input)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return all, nil
}

func (a *app) checkCases(ctx context.Context, all []cases.Case) error {
	alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
	if err != nil {
		return err
	}
	// The widths are fixed, so that each row can be shown when it is known.
	const layout = "%7v  %10v  %8v  %10v  %8v  %s"
	fmt.Fprintln(a.stdout, strings.TrimRight(fmt.Sprintf(layout, "PAIRS", "SEED", "EXPECTED", "COUNTSTEPS", "REFEREED", ""), " "))
	wrong := 0
	for _, c := range all {
		counted, err := strategies.CountSteps(c.Pairs, c.Seed)
		if err != nil {
			return err
		}
		referee, err := dealt(c)
		if err != nil {
			return err
		}
		played, err := referee.Play(ctx, alex.Play)
		if err != nil {
			return err
		}
		verdict := "ok"
		if counted != c.Turns || played != int64(c.Turns) {
			verdict, wrong = "WRONG", wrong+1
		}
		fmt.Fprintf(a.stdout, layout+"\n", c.Pairs, c.Seed, c.Turns, counted, played, verdict)
	}
	fmt.Fprintf(a.stdout, "\n%s of %s right.\n", display.Number(len(all)-wrong), display.Count(len(all), "case"))
	if wrong > 0 {
		return errFailed
	}
	return nil
}

// dealt returns a referee with the board of a case.
func dealt(c cases.Case) (*game.Referee, error) {
	referee, err := game.NewReferee(game.Rules{Pairs: c.Pairs})
	if err != nil {
		return nil, err
	}
	return referee, referee.Deal(c.Seed)
}
