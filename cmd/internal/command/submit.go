package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/slurm"
	"example.com/memarena/config"
	"example.com/memarena/strategies/game"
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
	flags := addSettings(command).withBots(command).withFile(command)
	command.Flags().Lookup("workers").Usage = "at most `N` games at once in each job (default: the job's CPUs)"
	for _, setting := range config.Flags() { // The hidden ones are taken only to be refused with the cause.
		applies := appliesToJobs(setting) && setting.Name != "until"
		command.Flags().Lookup(setting.Name).Hidden = !applies
	}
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
			s.Folder, s.Settings, err = slurm.Frozen(s.Path, flags.with(nil).Flags)
		} else {
			s.Shards, s.Settings, err = a.newSubmission(*shards, flags.with(args[1:]))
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

func appliesToJobs(setting config.Flag) bool {
	return setting.Recorded || setting.Name == "workers" || setting.Name == "recheck"
}

func (a *app) submit(ctx context.Context, s slurm.Submission) (err error) {
	var earlier game.Dealer
	if _, frozen, err := slurm.Frozen(s.Path, nil); err == nil { // Submit will find any other error again.
		earlier = frozen.Dealer
	}
	s.Run, err = a.resolveContest(s.Settings, earlier)
	if err != nil {
		return err
	}
	s.Settings.Save, s.Settings.Output, s.Settings.PerGame = s.Path, "", "" // The jobs write only there.
	var secrets []string
	if s.Settings.Salt != "" || s.Settings.Decks != nil {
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
	run, _, err := quiet.resolve(settings, nil)
	return run.Plan, err
}

func (a *app) newSubmission(count string, sources config.Sources) (shards int, settings config.Settings, err error) {
	if count == "" {
		return 0, settings, errNoShards
	}
	shards, err = parse.Int("shards", count, 1, slurm.MaxShards)
	if err != nil {
		return 0, settings, err
	}
	settings, err = a.load(sources)
	if err != nil {
		return 0, settings, err
	}
	local := "" // A file may serve both run and submit, but a flag was meant for this one.
	for _, setting := range config.Flags() {
		if !appliesToJobs(setting) && sources.Flags[setting.Name] != nil {
			local = setting.Name
		}
	}
	switch {
	case settings.Shard.Of > 0:
		err = fmt.Errorf("shard is set to %d/%d, but submit makes the shards itself; leave it out", settings.Shard.Number, settings.Shard.Of)
	case settings.Until != "":
		err = errors.New("until cannot go with submit: whether to stop depends on all the games so far, and a shard sees only its own")
	case settings.Against != "":
		err = errors.New("against cannot go with submit: whether an entrant has changed depends on all its games, and a shard sees only its own")
	case local != "":
		err = fmt.Errorf("%s does not apply to submit, whose jobs write only to its folder; leave it out", local)
	case settings.Output != "" || settings.PerGame != "" || settings.Save != "":
		a.note("output, per-game and save do not apply to submit, whose jobs write only to its folder")
	}
	return shards, settings, err
}
