package command

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
)

func (a *app) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [SPEC...]",
		Short: "Play strategies on the same deals, and rank them",
		Long: `Play strategies on the same deals, and rank them. With no SPEC, a standard set plays.

A SPEC names a strategy, as in alex or limited:slots=4, and limited:slots=2,4,8 enters three.
memarena strategies lists them. Each strategy or bot in a run is called an entrant.

Each setting is a flag, a TOML key and a variable: --max-turns, max-turns, MEMARENA_MAX_TURNS.
A flag beats a variable, which beats the file. memarena help settings prints a file to start from.`,
		Example: `  memarena run
  memarena run alex limited:slots=2,4,8 --pairs 8,26 --dealer uniform
  memarena run alex --bot 'mine=python3 bot.py' --games 1000 -o report.html
  memarena run alex --bot 'agent=python3 agent.py' --pairs 8 --budget 24 --timeout 10m --log games.jsonl
  memarena run --memory 1..4 --dealer uniform -o time-space.svg
  memarena run limited:slots=1..12 --dealer uniform --until best
  memarena run --bots 'class/*' --memory 4 -o leaderboard.html
  memarena run alex --seeds all --save all.json`,
	}
	groupFlagsInHelp(command)
	sources := addSettings(command)
	command.RunE = func(command *cobra.Command, specs []string) error {
		settings, err := a.load(*sources, specs...)
		if err != nil {
			return err
		}
		return a.run(command.Context(), settings)
	}
	return command
}

func (a *app) run(ctx context.Context, settings config.Settings) error {
	keeper := checkpoint.Keeper{Save: settings.Save, PerGame: settings.PerGame, Every: checkpoint.Every}
	if err := a.checkRunPaths(settings, keeper); err != nil {
		return err
	}
	log, err := a.openLog(settings)
	if err != nil {
		return err
	}
	saved := resultToResume(settings)
	run, err := a.resolveContest(settings, saved.Plan, log)
	if err != nil {
		return err
	}
	if err := cmp.Or(a.checkReach(settings, run.Plan), a.checkOutput(settings)); err != nil {
		return err
	}
	if run.Plan.Log != "" {
		if err := log.Admit(run.Plan, run.Runner.NoRecheck); err != nil {
			return err
		}
		if err := log.CheckHolds(saved); err != nil {
			return fmt.Errorf("cannot resume %s: %w", settings.Save, err)
		}
	}

	a.saving.Store(true)
	progress := a.newProgress(settings.Save, "game")
	progress.follow(&run.Runner)
	result, err := keeper.Run(ctx, run.Runner, run.Plan)
	progress.clear()
	if result != nil && run.Plan.Log != "" {
		a.noteLog(log, run.Plan.Log)
	}
	switch {
	case result == nil:
		return err
	case err != nil:
		a.showUnfinished(result, settings, checkpoint.Games(result) > progress.reused.Done)
		return err
	}
	return a.showAndGate(result, settings)
}

// resultToResume returns the checkpoint of a run with bots, or an empty result.
func resultToResume(settings config.Settings) *arena.Result {
	if len(settings.BotFolders)+len(settings.Plan.Bots) == 0 || settings.Save == "" || files.IsStream(settings.Save) {
		return new(arena.Result)
	}
	saved, err := checkpoint.Read(settings.Save)
	if err != nil {
		return new(arena.Result) // If it is there but damaged, resuming will say so.
	}
	return saved
}

// showAndGate is show. Under fail-if-worse it also fails for an entrant that is clearly worse than its saved self.
func (a *app) showAndGate(result *arena.Result, settings config.Settings) error {
	verdict := a.show(result, settings)
	if !settings.FailIfWorse {
		return verdict
	}
	for i, table := range result.Tables {
		for _, row := range table.Rows {
			v, found := table.Compare(row.Strategy, result.Plan.SavedSelves[row.Strategy])
			if found && v.Verdict == arena.Worse {
				a.note(fmt.Sprintf("%s is clearly worse than its saved self at %s, by %.3g turns a game",
					row.Strategy, result.Plan.Tables[i], v.MeanDiff))
				verdict = cmp.Or(verdict, errFailed)
			}
		}
	}
	return verdict
}
