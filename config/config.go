// Package config reads the settings of a run and resolves them into a plan.
//
// [Load] layers the defaults, a TOML file, MEMARENA_ variables and flags, each
// above the one before. [Settings.Resolve] turns the outcome into what the
// arena plays, and [Encode] turns a plan back into settings. Nothing is guessed:
// an error names the setting, the value, where it came from and what is allowed.
package config

import (
	"slices"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report"
	"example.com/memarena/strategies/game"
)

// Sources are what a command line says. The zero value reads only the environment.
type Sources struct {
	File     string              // the TOML file
	Isolated bool                // ignore the environment, and that a memarena.toml lies unread
	Flags    map[string][]string // by the setting's name, a value for each use of its flag
	Ignored  []string            // the settings that do not apply, whatever any layer says
	Specs    []string            // replace the file's roster, and may name its bots
	Bots     []string            // NAME=COMMAND, added to the roster
	BotDir   string              // where those run; empty for the current folder
}

// Settings are the checked settings of a run. A zero value that the user did
// not choose stands for a default that depends on the board or the machine.
type Settings struct {
	File string // the TOML file that was read, if any

	Pairs      []int
	Memory     []int       // a table for each, at each size; empty for no bound
	Seeds      arena.Seeds // from games or seeds
	Dealer     game.Dealer // empty if none was named
	Decks      *game.Decks
	Known      int
	Salt       string
	MaxTurns   int64
	Baseline   string
	Confidence float64

	Until       arena.Until
	Against     string        // a file that save wrote
	Saved       *arena.Result // in that file
	FailIfWorse bool

	DefaultRoster bool        // the default roster plays, beside Specs
	Specs         []string    // the entrants, bots included
	Bots          []arena.Bot // every bot that is defined, whether it plays or not
	BotFolders    []string    // patterns; the command line turns their folders into Bots
	Sandbox       *bool       // nil if it was not given
	Timeout       time.Duration

	Workers   int
	Shard     arena.Shard
	NoRecheck bool

	Format  report.Format
	Plot    string
	Output  string // empty for stdout
	PerGame string
	Save    string

	notes []string // on how the settings were read
}

// Load reads and checks the settings, and the files of against and decks.
func Load(sources Sources) (Settings, error) {
	l, err := gatherLayers(sources)
	if err != nil {
		return Settings{}, err
	}
	s := Settings{File: l.file, notes: l.notes}
	for _, setting := range settings() {
		if slices.Contains(sources.Ignored, setting.name) {
			continue
		}
		// A table's heading shows a number or a dealer that was left at its default, but not these.
		unseen := setting.shape != scalar && setting.shape != list && setting.name != "salt"
		if unseen && l.isEmptyVariable(setting.name) && l.layerOf(setting.name) != fromFlag {
			return Settings{}, emptyVariable(setting.name)
		}
		if err := l.read(setting, &s); err != nil {
			return Settings{}, err
		}
	}
	takesSalt := s.Dealer != game.LCG && (s.Dealer != "" || len(s.BotFolders) > 0)
	if takesSalt && s.Salt == "" && l.isEmptyVariable("salt") {
		return Settings{}, emptyVariable("salt")
	}
	if s.Dealer == "" && s.Salt != "" && len(s.BotFolders) > 0 {
		s.Dealer = game.Uniform
	}
	if s.Format.Name == "" {
		s.Format = report.FormatOf(s.Output)
	}
	if err := s.readRoster(l, sources); err != nil {
		return Settings{}, err
	}
	return s, nil
}
