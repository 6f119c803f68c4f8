package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

// settingHelp is the flag of each setting. A word in backquotes names its value.
func settingHelp() [][2]string {
	return [][2]string{
		{"pairs", "board sizes, a table for each: `N` or N,N,... (default 26)"},
		{"games", "play seeds 0 to `N`-1 (default 10000; fewer above 1000 pairs)"},
		{"seeds", "play these `SEEDS` instead: 42, 0..9999,42000 or all"},
		{"dealer", "`DEALER`: lcg, uniform, exhaustive or adversary (default lcg)"},
		{"known", "show `K` cards before play (lcg and uniform; default 0)"},
		{"salt", "a secret `TEXT` that changes the deals (not with lcg)"},
		{"baseline", "the `ENTRANT` of the VS column (default alex, else the top row)"},
		{"confidence", "the `LEVEL` of intervals and verdicts (default 0.95)"},
		{"workers", "at most `N` games at once (default: every core)"},
		{"max-turns", "a game of over `N` turns is a fault (default 100*pairs^2, at least 10000)"},
		{"timeout", "a bot's `TIME` for one game (default 10ms a pair, at least 10s)"},
		{"format", "`FORMAT`: table, markdown, csv, json or html (default: by the output's extension)"},
		{"output", "write to `FILE`, not stdout"},
		{"per-game", "also write every game's turns to the CSV `FILE`"},
		{"save", "keep a checkpoint in `FILE`; the same command resumes it"},
		{"shard", "play only part `K/N` of the seeds"},
	}
}

// settingFlags gathers a command's settings as text, for config to read.
type settingFlags struct {
	sources config.Sources
	values  map[string]*[]string
}

// addSettings gives a command the flags of the named settings, or of all.
func addSettings(command *cobra.Command, names ...string) *settingFlags {
	f := &settingFlags{values: map[string]*[]string{}}
	for _, help := range settingHelp() {
		if name := help[0]; len(names) == 0 || slices.Contains(names, name) {
			f.values[name] = command.Flags().StringArrayP(name, map[string]string{"output": "o"}[name], nil, help[1])
		}
	}
	return f
}

func (f *settingFlags) withBots(command *cobra.Command) *settingFlags {
	command.Flags().StringArrayVar(&f.sources.Bots, "bot", nil, "enter a program, as `NAME=COMMAND`; may be repeated")
	command.Flags().StringVar(&f.sources.BotDir, "bot-dir", "", "run those programs in `FOLDER`")
	return f
}

func (f *settingFlags) withFile(command *cobra.Command) *settingFlags {
	command.Flags().StringVarP(&f.sources.File, "config", "c", "", "read settings from the TOML `FILE` (default ./memarena.toml, if it exists)")
	command.Flags().BoolVar(&f.sources.Isolated, "isolated", false, "ignore ./memarena.toml and the MEMARENA_ variables")
	return f
}

// with returns the sources that the flags and the specs make.
func (f *settingFlags) with(specs []string) config.Sources {
	sources := f.sources
	sources.Specs, sources.Flags = specs, map[string][]string{}
	for name, values := range f.values {
		if len(*values) > 0 {
			sources.Flags[name] = *values
		}
	}
	return sources
}

// flagsAlone reads the flags of a command that takes no file or variables.
func (f *settingFlags) flagsAlone() (config.Settings, error) {
	sources := f.with(nil)
	sources.Isolated = true
	return config.Load(sources)
}

// load reads the settings, and says so if it read a file that was not asked for.
func (a *app) load(sources config.Sources) (config.Settings, error) {
	settings, err := config.Load(sources)
	if err == nil && settings.File != sources.File {
		a.note("settings read from " + settings.File)
	}
	return settings, err
}

func (a *app) catalog() strategies.Catalog {
	catalog := strategies.Builtin()
	for _, family := range a.extra {
		family.Name = strings.ToLower(family.Name) // Only a bot's name keeps its case.
		catalog = append(catalog, family)
	}
	return catalog
}

// onePairs returns the board size of a command that shows only one.
func onePairs(command *cobra.Command, settings config.Settings) (int, error) {
	if len(settings.Pairs) > 1 {
		return 0, fmt.Errorf("pairs must be one size for %s, not %v; choose it with --pairs", command.Name(), settings.Pairs)
	}
	return settings.Pairs[0], nil
}

// expect checks the number of a command's arguments, and shows its usage if that is wrong.
func expect(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("the usage is \"memarena %s\", but the arguments were %q", command.Use, args)
		}
		return nil
	}
}
