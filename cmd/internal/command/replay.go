package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/cmd/internal/report/replay"
	"example.com/memarena/config"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

func (a *app) replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "replay [SPEC] --seed S",
		Short: "Show one game, turn by turn",
		Long: `Show the deck of one seed, then every turn of one entrant: the SPEC, or the --bot, or alex.
The game's settings come from the same places as run's. All of a bot's stderr is shown.`,
		Example: `  memarena replay --pairs 7 --seed 123456
  memarena replay limited:slots=4 --pairs 12 --seed 1 -o game.html
  memarena replay --bot 'mine=python3 bot.py' --pairs 3 --seed 0 --dealer adversary`,
		Args: expect(0, 1),
	}
	seed := command.Flags().String("seed", "", "the `SEED` to deal")
	flags := addSettings(command, "pairs", "dealer", "known", "salt", "max-turns", "timeout").withBots(command).withFile(command)
	command.Flags().Lookup("pairs").Usage = "a board of `N` pairs (default 26)"
	// These two are not run's settings: a file's output must not be overwritten by a replay.
	format := command.Flags().String("format", "", "`FORMAT`: text, json or html (default: by the output's extension)")
	output := command.Flags().StringP("output", "o", "", "write to `FILE`, not stdout")
	command.RunE = func(command *cobra.Command, specs []string) error {
		g, inputs, err := a.gameToReplay(command, flags.with(specs), *seed)
		if err != nil {
			return err
		}
		if closer, ok := g.Strategy.(io.Closer); ok {
			defer closer.Close()
		}
		if *output == "-" {
			*output = ""
		}
		byExtension := map[string]string{".json": "json", ".html": "html", ".htm": "html"}[strings.ToLower(filepath.Ext(*output))]
		chosen, err := parse.Choice("format", cmp.Or(*format, byExtension, "text"), "text", "json", "html")
		if err != nil {
			return err
		}
		if err := checkPaths(inputs, use{"output", *output}); err != nil {
			return err
		}
		return a.replay(command.Context(), g, chosen, *output)
	}
	return command
}

// gameToReplay also returns the files that the game reads.
func (a *app) gameToReplay(command *cobra.Command, sources config.Sources, seed string) (g replay.Game, inputs []use, err error) {
	if seed == "" {
		return g, nil, errors.New("replay needs a seed, as in --pairs 7 --seed 123456")
	}
	if g.Seed, err = parse.Int("seed", seed, 0, shuffle.MaxSeed); err != nil {
		return g, nil, err
	}
	sources.Flags["seeds"], sources.Flags["baseline"] = []string{strconv.Itoa(g.Seed)}, []string{""}
	unnamed := len(sources.Specs) == 0
	if unnamed {
		sources.Specs = []string{"alex"} // in place of the file's roster
	}
	settings, err := a.load(sources)
	if err != nil {
		return g, nil, err
	}
	if unnamed && len(sources.Bots) > 0 {
		settings.Specs = settings.Specs[1:]
	}
	if _, err := onePairs(command, settings); err != nil {
		return g, nil, err
	}
	settings.Workers = 1
	run, err := a.resolve(settings, printable{a.Err})
	if err != nil {
		return g, nil, err
	}
	table := run.Plan.Tables[0]
	if len(table.Roster) > 1 {
		return g, nil, fmt.Errorf("replay shows one entrant, not the %d of %q", len(table.Roster), settings.Specs)
	}
	g.Name, g.Rules = table.Roster[0].Name, run.Plan.Rules(table)
	g.Strategy, err = run.Runner.Catalog.New(table.Roster[0])
	return g, inputsOf(settings), err
}

func (a *app) replay(ctx context.Context, g replay.Game, format, output string) (err error) {
	var fault *game.Fault
	write := func(w io.Writer) (err error) {
		fault, err = replay.Write(ctx, w, format, g)
		return err
	}
	if output == "" {
		err = write(a.stdout)
	} else {
		err = files.Replace(output, 0o666, write)
	}
	if err != nil || fault == nil {
		return err
	}
	if format != "text" || output != "" {
		a.note(fault.Error())
	}
	a.quote(fault.Detail)
	return errFailed
}

// printable passes on a bot's stderr without its escape codes.
type printable struct{ to io.Writer }

func (p printable) Write(data []byte) (int, error) {
	_, err := io.WriteString(p.to, display.Lines(string(data)))
	return len(data), err
}
