package command

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
)

func (a *app) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Show saved results in any format, merging several",
		Long: `Show a JSON result or a checkpoint (- for stdin) in any format, without playing again.
Several files, in any order, are merged: they need the same settings and entrants, and different seeds.`,
		Example: `  memarena report result.json -o report.html
  memarena report shard-*.json --format csv`,
		Args: expect(1, math.MaxInt),
	}
	sources := addSettings(command)
	command.Flags().Lookup("baseline").Usage = "the `ENTRANT` of the VS column (default: as saved)"
	command.Flags().Lookup("confidence").Usage = "the `LEVEL` of intervals and verdicts (default: as saved)"
	command.RunE = func(command *cobra.Command, paths []string) error {
		settings, err := a.load(*sources)
		if err != nil {
			return err
		}
		var inputs []use
		for _, path := range paths {
			inputs = append(inputs, use{"a result", path})
		}
		if err := checkPaths(inputs, use{"output", settings.Output}); err != nil {
			return err
		}
		if err := a.checkOutput(settings); err != nil {
			return err
		}
		given := command.Flags().Changed
		result, err := a.merge(paths, func(part *arena.Result) (*arena.Result, error) {
			if settings.Runner.NoRecheck && len(paths) > 1 {
				forgetFingerprints(&part.Plan)
			}
			baseline, confidence := part.Plan.Baseline, part.Confidence
			if given("baseline") {
				baseline = settings.Plan.Baseline
			}
			if given("confidence") {
				confidence = settings.Plan.Confidence
			}
			if baseline == part.Plan.Baseline && confidence == part.Confidence {
				return part, nil
			}
			return part.Rerank(baseline, confidence)
		})
		if err != nil {
			return err
		}
		return a.show(result, settings)
	}
	return command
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
func (a *app) merge(paths []string, rerank func(*arena.Result) (*arena.Result, error)) (*arena.Result, error) {
	var sum *arena.Result
	folders := map[string][]string{} // by bot
	for i, path := range paths {
		part, err := a.readResult(path)
		if err != nil {
			return nil, err
		}
		if part, err = rerank(part); err != nil {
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

func (a *app) readResult(path string) (*arena.Result, error) {
	if path == "-" {
		return checkpoint.Parse("stdin", a.In)
	}
	return checkpoint.Read(path)
}
