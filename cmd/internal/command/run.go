package command

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
	"example.com/memarena/config"
)

func (a *app) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [SPEC...]",
		Short: "Play strategies on the same deals, and rank them",
		Long: `Play strategies on the same deals, and rank them. With no SPEC, the default roster plays.

A SPEC is name[:key=value]..., and commas sweep a value; memarena strategies lists them.
Each setting is a flag, a TOML key and a variable: --max-turns, max-turns, MEMARENA_MAX_TURNS.
A flag beats a variable, which beats the file.`,
		Example: `  memarena run
  memarena run alex limited:slots=2,4,8 --pairs 8,26 --dealer uniform
  memarena run alex --bot 'mine=python3 bot.py' --games 1000 -o report.html
  memarena run --memory 1..4 --dealer uniform -o time-space.svg
  memarena run limited:slots=1..12 --dealer uniform --until best
  memarena run --bots 'class/*' --memory 4 --dealer uniform -o leaderboard.html
  memarena run alex --seeds all --save all.json`,
	}
	groupFlagsInHelp(command)
	flags := addSettings(command).withBots(command).withFile(command)
	command.RunE = func(command *cobra.Command, specs []string) error {
		settings, err := a.load(flags.with(specs))
		if err != nil {
			return err
		}
		return a.run(command.Context(), settings)
	}
	return command
}

func (a *app) run(ctx context.Context, settings config.Settings) error {
	run, err := a.resolve(settings, nil)
	if err != nil {
		return err
	}
	if err := checkFailIfWorse(settings, run.Plan); err != nil {
		return err
	}
	keeper := checkpoint.Keeper{Save: settings.Save, PerGame: settings.PerGame, Every: checkpoint.Every}
	if err := a.checkRunPaths(settings, keeper); err != nil {
		return err
	}
	if err := a.checkOutput(settings); err != nil {
		return err
	}

	a.saving.Store(true)
	progress := a.newProgress(settings.Save, "game")
	run.Runner.OnProgress = func(at arena.Progress) error {
		progress.update(at)
		return nil
	}
	run.Runner.OnNote = func(note string) {
		progress.clear()
		a.note(note)
	}
	result, err := keeper.Run(ctx, run.Runner, run.Plan)
	progress.clear()
	switch {
	case result == nil:
		return err
	case err != nil:
		a.showUnfinished(result, settings, checkpoint.Games(result) > progress.reused.Done)
		return err
	}
	err = a.show(result, settings)
	if errors.Is(err, errFailed) && !hasNewFault(result, run.Plan) {
		err = nil
	}
	if settings.FailIfWorse {
		return cmp.Or(err, a.failIfWorse(result))
	}
	return err
}
