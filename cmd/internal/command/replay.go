package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/cmd/internal/report/replay"
	"example.com/memarena/config"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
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
		Args: expect(0, 2),
	}
	var request replayRequest
	command.Flags().StringVar(&request.seed, "seed", "", "the `SEED` to deal")
	flags := addSettings(command, "pairs", "dealer", "known", "salt", "max-turns", "timeout").withBots(command).withFile(command)
	command.Flags().Lookup("pairs").Usage = "a board of `N` pairs (default 26)"
	command.Flags().StringVar(&request.format, "format", "", "`FORMAT`: text, json or html (default: by the output's extension)")
	command.Flags().StringVarP(&request.output, "output", "o", "", "write to `FILE`, not stdout")
	command.RunE = func(command *cobra.Command, specs []string) error {
		return a.replay(command, flags.with(specs), request)
	}
	return command
}

func (a *app) replay(command *cobra.Command, sources config.Sources, request replayRequest) error {
	seed, format, output, err := request.parse()
	if err != nil {
		return err
	}
	settings, err := a.replaySettings(command, sources, seed)
	if err != nil {
		return err
	}
	if err := checkPaths(inputsOf(settings), use{"output", output}); err != nil {
		return err
	}
	g := replay.Game{Seed: seed, BotStderr: &replay.Relay{To: a.Err}}
	run, err := a.resolve(settings, g.BotStderr)
	if err != nil {
		return err
	}
	table := run.Plan.Tables[0]
	g.Rules = run.Plan.Rules(table)
	g.Entrants, err = entrantsToReplay(run, settings.Specs)
	if err != nil {
		return err
	}
	// Only the user's own code prints, or keeps state.
	own := slices.ContainsFunc(g.Entrants, func(e replay.Entrant) bool { return e.Bot }) || slices.ContainsFunc(table.Roster, a.isOwn)
	g.Live = own && output == ""

	faults, err := a.writeReplay(command.Context(), g, format, output)
	if err != nil {
		return err
	}
	if cmp.Or(faults...) != nil {
		a.noteReplayFaults(g.Entrants, faults, format == "text" && output == "")
		return errFailed
	}
	if own && sources.Isolated && format == "text" && len(g.Entrants) == 1 { // So is the command that a run prints for a fault.
		a.note(notRecurred(g.Entrants[0]))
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
	byExtension := map[string]string{".json": "json", ".html": "html", ".htm": "html"}[strings.ToLower(filepath.Ext(output))]
	format, err = parse.Choice("format", cmp.Or(r.format, byExtension, "text"), "text", "json", "html")
	return seed, format, output, err
}

// replaySettings are a run's settings, cut down to one game of the entrants on the command line.
func (a *app) replaySettings(command *cobra.Command, sources config.Sources, seed int) (config.Settings, error) {
	sources.Flags["seeds"], sources.Flags["baseline"] = []string{strconv.Itoa(seed)}, []string{""}
	unnamed := len(sources.Specs) == 0
	if unnamed {
		sources.Specs = []string{"alex"} // in place of the file's roster
	}
	settings, err := a.load(sources)
	if err != nil {
		return settings, err
	}
	if unnamed && len(sources.Bots) > 0 {
		settings.Specs = settings.Specs[1:]
	}
	settings.Workers = 1
	_, err = onePairs(command, settings)
	return settings, err
}

// entrantsToReplay returns the roster in the order of the specs, where a plan has it by name.
func entrantsToReplay(run config.Run, specs []string) ([]replay.Entrant, error) {
	roster := slices.Clone(run.Plan.Tables[0].Roster)
	if len(roster) > 2 {
		return nil, fmt.Errorf("replay shows one entrant or two, not %d: %q, %q, %q...", len(roster), roster[0].Name, roster[1].Name, roster[2].Name)
	}
	if len(roster) == 2 && len(specs) > 0 {
		first, err := run.Runner.Catalog.Expand(specs[0])
		if err != nil {
			return nil, err
		}
		if first[0].Name == roster[1].Name {
			slices.Reverse(roster)
		}
	}
	var entrants []replay.Entrant
	for _, entrant := range roster {
		strategy, err := run.Runner.Catalog.New(entrant)
		if err != nil {
			return nil, err
		}
		isBot := slices.ContainsFunc(run.Plan.Bots, func(bot arena.Bot) bool { return bot.Name == entrant.Name })
		entrants = append(entrants, replay.Entrant{Name: entrant.Name, Strategy: strategy, Bot: isBot})
	}
	return entrants, nil
}

func (a *app) isOwn(entrant strategies.Entrant) bool {
	return slices.ContainsFunc(a.extra, func(family strategies.Family) bool { return strings.EqualFold(family.Name, entrant.Family) })
}

func (a *app) writeReplay(ctx context.Context, g replay.Game, format, output string) (faults []*game.Fault, err error) {
	if output == "" {
		return replay.Write(ctx, a.stdout, format, g)
	}
	err = files.Replace(output, 0o666, func(w io.Writer) (err error) {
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

func notRecurred(entrant replay.Entrant) string {
	const text = "if a run gave this command for a fault, the fault did not recur: %s likely keeps state from earlier games, " +
		"or depends on the clock or on random numbers of its own; %s tests for that"
	if entrant.Bot {
		return fmt.Sprintf(text, entrant.Name, "the check command")
	}
	return fmt.Sprintf(text, entrant.Name, "strategytest.Check")
}
