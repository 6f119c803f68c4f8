package command

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/memarena/cmd/internal/slurm"
	"example.com/memarena/config"
	"example.com/memarena/strategies/parse"
)

func (a *app) submitCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "submit DIR --shards N [SPEC...] [-- SBATCH_ARGS]",
		Short: "Run on a Slurm cluster",
		Long: `Freeze a run's settings and this program in DIR, and submit it to Slurm: a job array of shards,
and a job that merges them into DIR/result.json and DIR/report.html. Every node must see DIR.

The same command again, or submit with only DIR, submits what is neither finished nor queued.`,
		Example: `  memarena submit all-1000 --shards 200 alex --pairs 1000 --seeds all -- --time=1:00:00
  memarena submit all-1000 -- --time=2:00:00`,
		DisableFlagsInUseLine: true,
	}
	shards := command.Flags().String("shards", "", "split the seeds among `N` jobs")
	dryRun := command.Flags().Bool("dry-run", false, "print the scripts and the sbatch commands, and change nothing")
	flags := addSettings(command, settingsWhere(func(f config.Flag) bool { return f.Recorded }, "workers", "against")...).
		withBots(command).withFile(command)
	command.Flags().Lookup("workers").Usage = "at most `N` games at once in each job (default: the job's CPUs)"
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		s := slurm.Submission{DryRun: *dryRun, Out: a.stdout}
		if dash := command.ArgsLenAtDash(); dash >= 0 {
			args, s.Arguments = args[:dash], args[dash:]
		}
		if len(args) == 0 || args[0] == "" {
			return expect(1, 0)(command, args)
		}
		if s.Path, err = filepath.Abs(args[0]); err != nil {
			return err
		}
		s.Continued = len(args) == 1
		command.Flags().Visit(func(flag *pflag.Flag) { s.Continued = s.Continued && flag.Name == "dry-run" })

		if s.Continued {
			s.Folder, s.Settings, err = slurm.Frozen(s.Path)
		}
		if *shards == "" && (!s.Continued || errors.Is(err, fs.ErrNotExist)) {
			return errors.New("submit needs --shards N for a new run; to continue one, give only its folder")
		}
		if !s.Continued {
			s.Shards, s.Settings, err = a.newSubmission(*shards, flags.with(args[1:]))
		}
		if err != nil {
			return err
		}
		if s.Run, err = a.resolve(s.Settings, nil); err != nil {
			return err
		}
		return s.Submit(command.Context())
	}
	return command
}

func (a *app) newSubmission(count string, sources config.Sources) (shards int, settings config.Settings, err error) {
	if shards, err = parse.Int("shards", count, 1, slurm.MaxShards); err != nil {
		return 0, settings, err
	}
	if settings, err = a.load(sources); err != nil {
		return 0, settings, err
	}
	if settings.Shard.Of > 0 {
		return 0, settings, fmt.Errorf("shard is set to %d/%d, but submit makes the shards itself; leave it out", settings.Shard.Number, settings.Shard.Of)
	}
	if settings.Output != "" || settings.PerGame != "" || settings.Save != "" {
		a.note("output, per-game and save do not apply to submit, whose jobs write only to its folder")
	}
	return shards, settings, nil
}
