// Package config reads the settings of a run and resolves them into a plan.
//
// [Load] layers the defaults, a TOML file, MEMARENA_ variables and flags, each
// above the one before. [Settings.Resolve] turns the outcome into what the
// arena plays, and [Encode] turns a plan back into settings. Nothing is guessed:
// an error names the setting, the value, where it came from and what is allowed.
package config

import (
	"fmt"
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
	Specs    []string            // replace the file's roster, and may name its bots

	command command
	bots    []string // NAME=COMMAND, added to the roster
	botDir  string   // where those run
}

// Settings are the checked settings of a run.
type Settings struct {
	// Run is a draft, which [Settings.Resolve] completes. Its plan lacks the rosters and
	// the defaults, and holds every bot that is defined, whether it plays or not.
	Run

	Inputs      map[string]string // the files that were read, by setting; the TOML file's is "config"
	Saved       *arena.Result     // the run to compare with
	FailIfWorse bool

	BotFolders []string // patterns; the command line adds their entries to the plan's bots
	Sandbox    *bool    // nil if it was not given
	Timeout    time.Duration

	Format  report.Format
	Plot    string
	Output  string // empty for stdout
	PerGame string
	Save    string

	command       command
	pairs, memory []int           // a table for each bound at each size; a bound of 0 is none
	table         arena.TablePlan // what all tables have in common
	hasPairs      bool            // they are not the default
	logIsFlag     bool            // and so was meant for this very run
	specs         []string        // the entrants, but for a class's entries
	defaultRoster bool            // it plays beside the specs
}

// Load reads and checks the settings, and the files of against and decks.
func Load(sources Sources) (Settings, error) {
	l, err := gatherLayers(sources)
	if err != nil {
		return Settings{}, err
	}
	s := Settings{
		Inputs: map[string]string{"config": l.file}, command: sources.command,
		pairs: []int{26}, memory: []int{0}, defaultRoster: true,
	}
	s.Notes, s.logIsFlag = l.notes, l.flags.Changed("log")
	for _, setting := range settings() {
		if !s.command.reads(setting) {
			continue
		}
		if err := l.read(setting, &s); err != nil {
			return Settings{}, err
		}
	}

	s.hasPairs = l.IsSet("pairs")
	if s.Plan.Dealer == "" && s.Plan.Salt != "" && len(s.BotFolders) > 0 {
		s.Plan.Dealer = game.Uniform
	}
	if s.Format.Name == "" {
		s.Format = report.FormatOf(s.Output)
	}
	if err := s.readRoster(l, sources); err != nil {
		return Settings{}, err
	}
	if err := s.suitCommand(l); err != nil {
		return Settings{}, err
	}
	return s, s.layTables()
}

// GivenRules returns those of the first table, with zero for each that no source has set.
func (s Settings) GivenRules() game.Rules {
	rules := s.Plan.Rules(s.Plan.Tables[0])
	if !s.hasPairs {
		rules.Pairs = 0
	}
	return rules
}

func (s *Settings) layTables() error {
	if tables := len(s.pairs) * len(s.memory); tables > arena.MaxTables {
		return fmt.Errorf("pairs and memory may make up to %d tables, not %d", arena.MaxTables, tables)
	}
	for _, pairs := range s.pairs {
		for _, memory := range s.memory {
			table := s.table
			table.Pairs, table.Memory = pairs, memory
			s.takeFromSaved(&table)
			s.Plan.Tables = append(s.Plan.Tables, table)
		}
	}
	return nil
}
