package command

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
	"example.com/memarena/cmd/internal/gamelog"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

func (a *app) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Show saved results in any format, or rank the games in a .jsonl log",
		Long: `Show a JSON result or a checkpoint (- for stdin) in any format, without playing again.
Several files, in any order, are merged: they need the same settings and entrants, and different seeds.
With --against OLD, compare FILE with OLD. Both must come from --save, and hold the same games.
A FILE that ends in .jsonl is a log of games, whose players are ranked beside the best built-in strategy.`,
		Example: `  memarena report result.json -o report.html
  memarena report shard-*.json --format csv
  memarena report new.json --against old.json --fail-if-worse
  memarena report games.jsonl --budget 60`,
		Args: expect(1, math.MaxInt),
	}
	sources := addSettings(command)
	command.Flags().Lookup("against").Usage = "compare with the run that --save wrote to `FILE`"
	command.Flags().Lookup("baseline").Usage = "compare every row with `ENTRANT` (default: as saved)"
	command.Flags().Lookup("confidence").Usage = "the confidence `LEVEL` of intervals and verdicts (default: as saved)"
	command.Flags().Lookup("budget").Usage = "score games that were played elsewhere as run --budget `TURNS` does"
	command.RunE = func(command *cobra.Command, paths []string) error {
		settings, err := a.load(*sources)
		if err != nil {
			return err
		}
		return a.report(command.Context(), paths, settings)
	}
	return command
}

func (a *app) report(ctx context.Context, paths []string, settings config.Settings) error {
	inputs := inputsOf(settings)
	for _, path := range paths {
		if len(paths) > 1 && gamelog.IsAt(path) {
			return fmt.Errorf("%s is a log, which is ranked alone; join logs into one file, as with cat", path)
		}
		inputs = append(inputs, use{"a result", path})
	}
	if err := checkPaths(inputs, use{"output", settings.Output}); err != nil {
		return err
	}
	if err := a.checkOutput(settings); err != nil {
		return err
	}
	var result *arena.Result
	var err error
	if settings.Saved == nil {
		result, err = a.merge(ctx, paths, settings)
	} else {
		result, err = a.compare(ctx, paths, settings)
	}
	if err != nil {
		return err
	}
	if err := settings.CheckGate(result.Plan, strategies.Builtin()); err != nil {
		return err
	}
	return a.showAndGate(result, settings)
}

// compare gives the result of run --against, from the games of one file.
func (a *app) compare(ctx context.Context, paths []string, settings config.Settings) (*arena.Result, error) {
	if len(paths) > 1 {
		return nil, fmt.Errorf("against compares one file with another, not %d; "+
			"a merged result has no scores of single games", len(paths))
	}
	result, err := a.readResult(ctx, paths[0], settings)
	if err != nil {
		return nil, err
	}
	if result, err = result.Against(ctx, settings.Saved); err != nil {
		return nil, fmt.Errorf("cannot compare %s with %s: %w", paths[0], settings.Inputs["against"], err)
	}
	for _, note := range settings.Notes {
		a.note(note)
	}
	return rerank(result, settings)
}

// rerank applies the baseline and the confidence, where the settings have them.
func rerank(result *arena.Result, settings config.Settings) (*arena.Result, error) {
	baseline := cmp.Or(settings.Plan.Baseline, result.Plan.Baseline)
	confidence := cmp.Or(settings.Plan.Confidence, result.Confidence)
	if baseline == result.Plan.Baseline && confidence == result.Confidence {
		return result, nil
	}
	return result.Rerank(baseline, confidence)
}

// forgetFingerprints takes the user's word that no entrant has changed, but for
// the entries under a drawn salt. The merged result then vouches for no other.
func forgetFingerprints(plan *arena.Plan) {
	if plan.DrawnSalt == "" {
		plan.Fingerprints = nil
	}
	maps.DeleteFunc(plan.Fingerprints, func(name string, _ arena.Fingerprint) bool {
		return !slices.ContainsFunc(plan.Bots, func(bot arena.Bot) bool { return bot.Name == name && bot.Entry })
	})
}

// merge adds one file at a time, so that a refusal can name it.
func (a *app) merge(ctx context.Context, paths []string, settings config.Settings) (*arena.Result, error) {
	var sum *arena.Result
	folders := map[string][]string{} // by bot
	for i, path := range paths {
		part, err := a.readResult(ctx, path, settings)
		if err != nil {
			return nil, err
		}
		if settings.Runner.NoRecheck && len(paths) > 1 {
			forgetFingerprints(&part.Plan)
		}
		if part, err = rerank(part, settings); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, bot := range part.Plan.Bots {
			if folder := cmp.Or(bot.Dir, "."); !bot.Entry && !slices.Contains(folders[bot.Name], folder) {
				folders[bot.Name] = append(folders[bot.Name], folder)
			}
		}
		if i == 0 {
			sum = part
			continue
		}
		sum, err = arena.Merge(sum, part)
		if err != nil && i == 1 {
			return nil, fmt.Errorf("cannot merge %s with %s: %w", path, paths[0], err)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot merge %s with the files before it: %w", path, err)
		}
	}
	for _, bot := range sum.Plan.Bots {
		if ran := folders[bot.Name]; len(ran) > 1 {
			a.note(fmt.Sprintf("%s ran in %s; they are taken for one bot", bot.Name, strings.Join(ran, " and in ")))
		}
	}
	return sum, nil
}

func (a *app) readResult(ctx context.Context, path string, settings config.Settings) (result *arena.Result, err error) {
	switch {
	case path == "-":
		result, err = checkpoint.Parse("stdin", a.In)
	case gamelog.IsAt(path):
		return a.rankLog(ctx, path, settings)
	default:
		result, err = checkpoint.Read(path)
	}
	if budget := settings.Plan.Budget; err == nil && budget != 0 && budget != result.Plan.Budget {
		return nil, fmt.Errorf("%s was not played under a budget of %d, and only a log from elsewhere can be given one",
			path, budget)
	}
	return result, err
}
