package command

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/slurm"
	"example.com/memarena/config"
	"example.com/memarena/strategies/parse"
)

func (a *app) submitCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "submit DIR --shards N [SPEC...] [-- SBATCH_ARGS]",
		Short: "Split a run among the jobs of a Slurm cluster",
		Long: `Split a run among the jobs of a Slurm cluster. It takes the SPECs and settings of memarena run,
and passes whatever follows -- to sbatch. It needs Slurm 20.02 or later.

The settings and this program are copied to DIR, which every node must see. Each job plays one
shard, a share of the seeds. A last job merges them into DIR/result.json and DIR/report.html.

If jobs were cancelled or ran out of time, submit again with only DIR and the options for sbatch.
The shards that are neither finished nor queued then go on from where they stopped.`,
		Example: `  memarena submit all-1000 --shards 200 alex --pairs 1000 --seeds all -- --time=1:00:00
  memarena submit all-1000 -- --time=2:00:00`,
		DisableFlagsInUseLine: true,
	}
	shards := command.Flags().String("shards", "", "split the seeds among `N` jobs")
	dryRun := command.Flags().Bool("dry-run", false, "print the scripts and the sbatch commands, and change nothing")
	sources := addSettings(command)
	command.Flags().Lookup("workers").Usage = "at most `N` games at once in each job (default: the job's CPUs)"
	setHeading(command.Flags(), "Jobs", "shards", "dry-run", "workers", "recheck")
	groupFlagsInHelp(command)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		s := slurm.Submission{DryRun: *dryRun, Out: a.stdout, Resolve: a.planOf}
		dash := command.ArgsLenAtDash()
		if dash >= 0 {
			args, s.Arguments = args[:dash], args[dash:]
		}
		if len(args) == 0 || args[0] == "" {
			return expect(1, 0)(command, args)
		}
		s.Path, err = filepath.Abs(args[0])
		if err != nil {
			return err
		}
		s.Continued = len(args) == 1
		command.Flags().Visit(func(flag *pflag.Flag) {
			s.Continued = s.Continued && (flag.Name == "dry-run" || flag.Name == "recheck")
		})

		if s.Continued {
			s.Folder, s.Settings, err = slurm.Frozen(s.Path, sources.Flags)
		} else {
			s.Shards, s.Settings, err = a.newSubmission(*shards, *sources, args[1:])
		}
		if s.Continued && errors.Is(err, fs.ErrNotExist) {
			return errNoShards
		}
		if err != nil {
			return err
		}
		return a.submit(command.Context(), s)
	}
	return command
}

var errNoShards = errors.New("submit needs --shards N for a new run; to continue one, give only its folder")

func (a *app) submit(ctx context.Context, s slurm.Submission) (err error) {
	var earlier arena.Plan
	if _, frozen, err := slurm.Frozen(s.Path, nil); err == nil { // Submit will find any other error again.
		earlier = frozen.Plan
	}
	s.Run, err = a.resolveContest(s.Settings, earlier, nil)
	if err != nil {
		return err
	}
	s.Settings.Save = s.Path // The jobs write only there.
	var secrets []string
	if s.Settings.Plan.Salt != "" || s.Settings.Plan.Decks != nil {
		secrets = append(secrets, s.Path)
	}
	if err := a.checkReach(s.Settings, s.Run.Plan, secrets...); err != nil {
		return err
	}
	return s.Submit(ctx)
}

// planOf resolves settings that will not be played, so their notes are not shown.
func (a *app) planOf(settings config.Settings) (arena.Plan, error) {
	quiet := &app{Streams: Streams{Err: io.Discard}, extra: a.extra, abort: a.abort}
	a.atExit(quiet.runAtExit)
	run, _, err := quiet.resolve(settings, bot.Host{})
	return run.Plan, err
}

func (a *app) newSubmission(count string, sources config.Sources, specs []string) (int, config.Settings, error) {
	if count == "" {
		return 0, config.Settings{}, errNoShards
	}
	shards, err := parse.Int("shards", count, 1, slurm.MaxShards)
	if err != nil {
		return 0, config.Settings{}, err
	}
	settings, err := a.load(sources, specs...)
	return shards, settings, err
}
