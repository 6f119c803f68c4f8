package command

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
)

func (a *app) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Show saved results in any format, merging several",
		Long: `Show a JSON result or a checkpoint (- for stdin) in any format, without playing again.
Several files, in any order, are merged: they need the same settings and different seeds.`,
		Example: `  memarena report result.json -o report.html
  memarena report shard-*.json --format csv`,
		Args: expect(1, math.MaxInt),
	}
	flags := addSettings(command, "format", "output")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		settings, err := flags.flagsAlone()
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
		a.noteMisnamed(settings)
		result, err := a.merge(paths)
		if err != nil {
			return err
		}
		return a.show(result, settings.Format, settings.Output)
	}
	return command
}

// merge adds one file at a time, so that a refusal can name it.
func (a *app) merge(paths []string) (sum *arena.Result, err error) {
	for i, path := range paths {
		var part *arena.Result
		if path == "-" {
			part, err = checkpoint.Parse("stdin", a.In)
		} else {
			part, err = checkpoint.Read(path)
		}
		if err != nil {
			return nil, err
		}
		if i == 0 {
			sum = part
		} else if sum, err = arena.Merge(sum, part); err != nil {
			others := paths[0]
			if i > 1 {
				others = "the files before it"
			}
			return nil, fmt.Errorf("cannot merge %s with %s: %w", path, others, err)
		}
	}
	return sum, nil
}
