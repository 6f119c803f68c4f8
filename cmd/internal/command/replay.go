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
	"example.com/memarena/config"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

// A replayRequest is what replay's own flags say. Format and output are not run's
// settings: a file's output must not be overwritten by a replay.
type replayRequest struct{ seed, format, output string }

func (a *app) replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "replay [SPEC [SPEC]] --seed S",
		Short: "Show one game turn by turn, or two side by side",
		Long: `Show the deck of one seed, then every turn of one entrant, or of two side by side.
They are the SPECs and the bots given here; with none, alex plays, or tracker under --memory.
The game's settings come from the same places as run's. All of a bot's stderr is shown.`,
		Example: `  memarena replay --pairs 7 --seed 123456
  memarena replay limited blocks --memory 2 --pairs 12 --seed 1 -o game.html
  memarena replay --bot 'mine=python3 bot.py' --pairs 3 --seed 0 --dealer adversary`,
		Args: cobra.ArbitraryArgs, // Too many may be a pattern that the shell expanded, which resolve explains.
	}
	var request replayRequest
	command.Flags().StringVar(&request.seed, "seed", "", "the `SEED` to deal")
	sources := addSettings(command)
	command.Flags().Lookup("pairs").Usage = "a board of `N` pairs (default 26)"
	command.Flags().Lookup("memory").Usage = "players may hold only `K` symbols between turns"
	command.Flags().StringVar(&request.format, "format", "",
		"`FORMAT`: text, json or html (default: by the output's extension)")
	command.Flags().StringVarP(&request.output, "output", "o", "", "write to `FILE`, not stdout")
	command.RunE = func(command *cobra.Command, specs []string) error {
		sources.Specs = specs
		return a.replay(command, *sources, request)
	}
	return command
}

func (a *app) replay(command *cobra.Command, sources config.Sources, request replayRequest) error {
	seed, format, output, err := request.parse()
	if err != nil {
		return err
	}
	settings, err := a.replaySettings(sources, seed, output)
	if err != nil {
		return err
	}
	if err := checkPaths(inputsOf(settings), use{"output", output}); err != nil {
		return err
	}
	run, _, err := a.resolve(settings, escaped{a.Err})
	if err != nil {
		return err
	}
	roster, err := rosterToReplay(run, settings, sources.Specs)
	if err != nil {
		return err
	}
	entrants, err := entrantsToReplay(run, roster)
	if err != nil {
		return err
	}
	g := replay.Game{Entrants: entrants, Rules: run.Plan.Rules(run.Plan.Tables[0]), Seed: seed}
	// Only the user's own code prints.
	g.Live = output == "" && (len(run.Plan.Bots) > 0 || slices.ContainsFunc(roster, a.isOwn))

	faults, err := a.writeReplay(command.Context(), g, format, output)
	if err != nil {
		return err
	}
	if cmp.Or(faults...) != nil {
		a.noteReplayFaults(g.Entrants, faults, format == "text" && output == "")
		return errFailed
	}
	return nil
}

func (r replayRequest) parse() (seed int, format, output string, err error) {
	if r.seed == "" {
		return 0, "", "", errors.New("replay needs a seed, as in --pairs 7 --seed 123456")
	}
	seed, err = parse.Int("seed", r.seed, 0, shuffle.MaxSeed)
	if err != nil {
		return 0, "", "", err
	}
	if r.output != "-" {
		output = r.output
	}
	formats := map[string]string{".json": "json", ".html": "html", ".htm": "html"}
	byExtension := formats[strings.ToLower(filepath.Ext(output))]
	format, err = parse.Choice("format", cmp.Or(r.format, byExtension, "text"), "text", "json", "html")
	return seed, format, output, err
}

func (a *app) writeReplay(ctx context.Context, g replay.Game, format, output string) ([]*game.Fault, error) {
	if output == "" {
		return replay.Write(ctx, a.stdout, format, g)
	}
	var faults []*game.Fault
	err := replaceOutput(output, func(w io.Writer) (err error) {
		faults, err = replay.Write(ctx, w, format, g)
		return err
	})
	return faults, err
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
