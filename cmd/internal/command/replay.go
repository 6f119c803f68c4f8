package command

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/arena/display"
	"example.com/memarena/arena/replay"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/config"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

var replayFormats = []string{"text", "json", "html"}

// replayFlags are replay's own. Format and output are not run's
// settings: a file's output must not be overwritten by a replay.
type replayFlags struct{ seed, games, format, output string }

// A replayRequest is what they say.
type replayRequest struct {
	seed   int
	games  int64 // 0 unless the account is asked for
	format string
	output string // empty for stdout
}

func (a *app) replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "replay [SPEC [SPEC]] {--seed S | --games N}",
		Short: "Show one game turn by turn, or where the turns of many go",
		Long: `Show the deck of one seed, then every turn of one entrant, or of two side by side.
With --games, show instead the mean turns of each kind, and the mean turns to take each quarter of the pairs.

The entrants are the SPECs and the bots given here; with none, alex plays, or tracker under --memory.
Settings come from flags, variables and -c, as for run. With --seed, all of a bot's stderr is shown.
With --log, a SPEC may name a player of that log, whose games are shown as they were played.`,
		Example: `  memarena replay --pairs 7 --seed 123456
  memarena replay limited blocks --memory 2 --pairs 12 --seed 1 -o game.html
  memarena replay --bot 'mine=python3 bot.py' --pairs 3 --seed 0 --dealer adversary
  memarena replay limited tracker --memory 4 --dealer uniform --games 1000`,
		Args: cobra.ArbitraryArgs, // Too many may be a pattern that the shell expanded, which resolve explains.
	}
	var own replayFlags
	command.Flags().StringVar(&own.seed, "seed", "", "the `SEED` to deal")
	command.Flags().StringVar(&own.games, "games", "", "show where the turns of seeds 0 to `N`-1 go, instead")
	sources := addSettings(command)
	command.Flags().Lookup("pairs").Usage = "a board of `N` pairs (default 26)"
	command.Flags().Lookup("memory").Usage = "players may hold only `K` symbols between turns"
	command.Flags().Lookup("log").Usage = "show the games that are kept in `FILE`, and start no bot"
	command.Flags().StringVar(&own.format, "format", "",
		"`FORMAT`: text, json or html (default: by the output's extension)")
	command.Flags().StringVarP(&own.output, "output", "o", "", "write to `FILE`, not stdout")
	setHeading(command.Flags(), "Games", "seed", "games")
	setHeading(command.Flags(), "Output", "format", "output")
	groupFlagsInHelp(command)
	command.RunE = func(command *cobra.Command, specs []string) error {
		sources.Specs = specs
		return a.replay(command, *sources, own)
	}
	return command
}

func (a *app) replay(command *cobra.Command, sources config.Sources, own replayFlags) error {
	request, err := own.parse(command.Flags().Changed)
	if err != nil {
		return err
	}
	settings, err := a.replaySettings(sources, request)
	if err != nil {
		return err
	}
	if err := checkPaths(inputsOf(settings), use{"output", request.output}); err != nil {
		return err
	}
	if settings.Plan.Log != "" {
		return a.replayLog(command.Context(), settings, request)
	}
	var botStderr io.Writer = escaped{a.Err}
	if request.games > 0 {
		settings.Runner.Workers, botStderr = 0, nil // That is every core.
	}
	run, _, err := a.resolve(settings, bot.Host{Stderr: botStderr})
	if err != nil {
		return err
	}
	roster, err := rosterToReplay(run, settings, sources.Specs)
	if err != nil {
		return err
	}
	if request.games > 0 {
		run.Plan.Tables[0].Roster = roster
		return a.account(command.Context(), run, request)
	}
	return a.replayOne(command.Context(), run, roster, request)
}

func (a *app) replayOne(ctx context.Context, run config.Run, roster []strategies.Entrant, r replayRequest) error {
	entrants, err := entrantsToReplay(run.Runner.Catalog, roster)
	if err != nil {
		return err
	}
	g := replay.Game{Entrants: entrants, Rules: run.Plan.Rules(run.Plan.Tables[0]), Seed: r.seed}
	// Only the user's own code prints.
	g.Live = r.output == "" && (len(run.Plan.Bots) > 0 || slices.ContainsFunc(roster, a.isOwn))
	return a.replayGame(ctx, g, r)
}

func (a *app) replayGame(ctx context.Context, g replay.Game, r replayRequest) error {
	var faults []*game.Fault
	err := a.writeTo(r.output, func(w io.Writer) (err error) {
		faults, err = replay.Write(ctx, w, r.format, g)
		return err
	})
	if err != nil {
		return err
	}
	if cmp.Or(faults...) != nil {
		a.noteReplayFaults(g.Entrants, faults, r.format == "text" && r.output == "")
		return errFailed
	}
	return nil
}

func (f replayFlags) parse(given func(flag string) bool) (r replayRequest, err error) {
	switch {
	case !given("seed") && !given("games"):
		return r, errors.New("replay needs a seed, as in --pairs 7 --seed 123456, or --games N for the account of many")
	case given("seed") && given("games"):
		return r, errors.New("--seed shows one game and --games the account of many; leave one out")
	case given("seed"):
		r.seed, err = parse.Int("seed", f.seed, 0, shuffle.MaxSeed)
	default:
		r.games, err = parse.Int[int64]("games", f.games, 1, shuffle.MaxSeed+1)
	}
	if err != nil {
		return r, err
	}
	if f.output != "-" {
		r.output = f.output
	}
	formats := map[string]string{".json": "json", ".html": "html", ".htm": "html"}
	byExtension := formats[strings.ToLower(filepath.Ext(r.output))]
	r.format, err = parse.Choice("format", cmp.Or(f.format, byExtension, "text"), replayFormats...)
	if r.games > 0 && r.format == "html" {
		return r, errors.New("the account of --games is text or json; a page shows the game of one --seed")
	}
	return r, err
}

// writeTo writes to a file, or to stdout if the path is empty.
func (a *app) writeTo(path string, write func(io.Writer) error) error {
	if path == "" {
		return write(a.stdout)
	}
	return replaceOutput(path, write)
}

// noteReplayFaults gives each fault's detail, and the fault itself unless it has just been shown.
func (a *app) noteReplayFaults(entrants []replay.Entrant, faults []*game.Fault, shown bool) {
	for i, fault := range faults {
		if fault == nil {
			continue
		}
		detail := cmp.Or(fault.Detail, fault.Log)
		switch {
		case len(faults) > 1 && (!shown || detail != ""):
			a.note(entrants[i].Name + ": " + fault.Error())
		case !shown:
			a.note(fault.Error())
		}
		a.quote(detail)
	}
}

// escaped passes on bots' stderr with its escape codes spelt out.
type escaped struct{ to io.Writer }

func (w escaped) Write(data []byte) (int, error) {
	_, err := io.WriteString(w.to, display.Lines(string(data)))
	return len(data), err
}
