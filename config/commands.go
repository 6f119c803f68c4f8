package config

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"
)

// A command is the one of memarena's that the settings are for. Any other, or none, takes them all, as run does.
type command string

const (
	forCheck  command = "check"
	forReplay command = "replay"
	forReport command = "report"
	forSubmit command = "submit"
	forTheory command = "theory"
)

func (c command) hasFlag(s setting) bool {
	switch c {
	case forCheck:
		return s.rule != nil || s.group == groupBots && s.name != "log"
	case forReplay:
		return s.rule != nil || s.group == groupBots
	case forReport:
		return slices.Contains([]string{"format", "output", "plot", "recheck", "budget"}, s.name) ||
			s.group == groupComparing && s.name != "until"
	case forTheory:
		return slices.Contains([]string{"pairs", "known", "memory"}, s.name)
	default:
		return true
	}
}

// reads is false of a setting that does not apply, whatever any layer says.
// A check takes its rules from a saved run as run does, and a replay gives its seed as seeds.
func (c command) reads(s setting) bool {
	return c.hasFlag(s) || c == forCheck && s.name == "against" || c == forReplay && s.name == "seeds"
}

// AddFlags adds the flags of the settings that one of memarena's commands takes,
// such as "run" or "replay". They fill the sources, which [Load] then reads for
// that command. Each flag has its heading as the annotation "group".
func (s *Sources) AddFlags(flags *pflag.FlagSet, commandName string) {
	s.command, s.Flags = command(commandName), map[string][]string{}
	for _, group := range groups {
		for _, setting := range settingsIn(group) {
			if group != groupRoster && s.command.hasFlag(setting) {
				s.addFlag(flags, setting)
			}
		}
	}
	if s.command == forReport || s.command == forTheory {
		s.Isolated = true
		return
	}
	flags.StringArrayVar(&s.bots, "bot", nil, "enter a program, as `NAME=COMMAND`; may be repeated")
	flags.StringVar(&s.botDir, "bot-dir", "", "run the programs of --bot in `FOLDER`")
	setGroup(flags.Lookup("bot"), groupBots)
	setGroup(flags.Lookup("bot-dir"), groupBots)
	flags.StringVarP(&s.File, "config", "c", "", "read settings from the TOML `FILE`")
	flags.BoolVar(&s.Isolated, "isolated", false,
		"ignore MEMARENA_ variables, and a memarena.toml in this folder")
}

func (s *Sources) addFlag(flags *pflag.FlagSet, setting setting) {
	add := flags.FuncP
	if setting.shape == onOff {
		add = flags.BoolFuncP
	}
	add(setting.name, setting.short, setting.help, func(text string) error {
		s.Flags[setting.name] = append(s.Flags[setting.name], text)
		return nil
	})
	flag := flags.Lookup(setting.name)
	flag.Hidden = s.command == forSubmit && !setting.appliesToJobs() // It is taken only to be refused with the cause.
	setGroup(flag, setting.group)
}

func setGroup(flag *pflag.Flag, group string) {
	flag.Annotations = map[string][]string{"group": {group}}
}

func (s setting) appliesToJobs() bool {
	changesResult := s.rule != nil || s.recorded != nil || s.group == groupRoster
	return changesResult && s.name != "until" && s.name != "log" || s.name == "workers" || s.name == "recheck"
}

// suitCommand refuses what the command cannot do, and drops what it must not.
func (s *Settings) suitCommand(l *layers) error {
	switch s.command {
	case forReport:
	case forCheck:
		s.Saved = nil
	case forSubmit:
		return s.suitJobs(l)
	case forReplay, forTheory:
		s.Runner.Workers = 1
		if s.Plan.Log != "" && l.flags.Changed("bots") {
			return errors.New("bots cannot go with the log in a replay, which starts no program; give the entry's name")
		}
		if len(s.pairs) > 1 {
			return fmt.Errorf("pairs must be one size for %s, not %v; choose it with --pairs", s.command, s.pairs)
		}
		if len(s.memory) > 1 {
			return fmt.Errorf("memory must be one bound for %s, not %v; choose it with --memory", s.command, s.memory)
		}
	}
	return nil
}

func (s *Settings) suitJobs(l *layers) error {
	switch shard := s.Runner.Shard; {
	case shard.Of > 0:
		return fmt.Errorf("shard is set to %d/%d, but submit makes the shards itself; leave it out", shard.Number, shard.Of)
	case s.Plan.Until != "":
		return errors.New("until cannot go with submit: " +
			"whether to stop depends on all the games so far, and a shard sees only its own")
	case s.Plan.Log != "":
		return errors.New("log cannot go with submit: only one run at a time can write a log, and the shards run together")
	case s.Saved != nil:
		return errors.New("against cannot go with submit: " +
			"whether an entrant has changed depends on all its games, and a shard sees only its own")
	}
	for _, setting := range settings() { // A file may serve both run and submit, but a flag was meant for this one.
		if !setting.appliesToJobs() && l.flags.Changed(setting.name) {
			return fmt.Errorf("%s does not apply to submit, whose jobs write only to its folder; leave it out", setting.name)
		}
	}
	if s.Output != "" || s.PerGame != "" || s.Save != "" {
		s.Notes = append(s.Notes, "output, per-game and save do not apply to submit, whose jobs write only to its folder")
	}
	s.Output, s.PerGame, s.Save = "", "", ""
	return nil
}
