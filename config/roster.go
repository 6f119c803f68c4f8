package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/parse"
)

func parseStrategies(s *Settings, v value) (err error) {
	s.specs, s.defaultRoster = v.items, false
	if v.from == fromVariable {
		s.specs, err = parse.Command(v.name, v.text)
	}
	return err
}

// readRoster decides who plays. The file's roster is its strategies, or else
// the default roster, and its bots. Specs replace it, and bots from flags add to it.
// Against a saved run there is no default roster.
func (s *Settings) readRoster(l *layers, sources Sources) error {
	s.defaultRoster = s.defaultRoster && s.Saved == nil
	fileBotsPlay := len(sources.Specs) == 0
	hasFolders := l.flags.Changed("bots")
	hasBots := hasFolders || len(sources.bots) > 0
	switch s.command {
	case forCheck: // It is of the bots on the command line, or else of the file's.
		s.defaultRoster = false
		if hasBots {
			l.bots = nil
		}
		if hasBots && !hasFolders {
			s.BotFolders = nil
		}
	case forReplay: // It is of those on the command line, or else of the log's, or the best built-in.
		s.specs, s.defaultRoster, fileBotsPlay = slices.Clone(sources.Specs), false, false
		if len(s.specs) == 0 && !hasBots && s.Plan.Log == "" {
			s.specs = []string{"alex"}
			if s.memory[0] > 0 {
				s.specs = []string{"tracker"}
			}
		}
	default:
	}

	for _, bot := range l.bots {
		s.addBot(bot, fileBotsPlay)
	}
	for _, flag := range sources.bots {
		bot, err := parseBot(flag)
		if err != nil {
			return fmt.Errorf("bot %.80q: %w", flag, err)
		}
		bot.Dir = sources.botDir
		s.addBot(bot, true)
	}
	isEmpty := !s.defaultRoster && len(s.specs) == 0 && len(s.BotFolders) == 0
	switch {
	case isEmpty && s.command == forCheck && l.file != "":
		return fmt.Errorf("%s has no bots to check; name one with --bot or --bots", l.file)
	case isEmpty && s.command != forCheck && s.command != forReplay && s.Saved == nil:
		return fmt.Errorf("%s: strategies is [], which leaves an empty roster; "+
			"name at least one, or leave the key out for the default roster", l.file)
	}
	return nil
}

func (s *Settings) addBot(bot arena.Bot, plays bool) {
	bot.Dir, bot.Timeout, bot.Sandbox = fromHere(bot.Dir), s.Timeout, s.Sandbox != nil && *s.Sandbox
	s.Plan.Bots = append(s.Plan.Bots, bot)
	// Naming a bot that plays anyway is harmless, but "alex" beside a bot Alex is two entrants.
	if plays && (!s.plays(bot) || s.inDefaultRoster(bot.Name)) {
		s.specs = append(s.specs, bot.Name)
	}
}

// withEntries returns the specs and a class's entries. They all play, unless a replay names some.
func (s Settings) withEntries() []string {
	specs := slices.Clone(s.specs)
	for _, bot := range s.Plan.Bots {
		switch {
		case bot.Entry && s.plays(bot) && s.command == forReplay:
			return s.specs
		case bot.Entry && !s.plays(bot):
			specs = append(specs, bot.Name)
		}
	}
	return specs
}

// Specs returns those of the roster, beyond the default one and a class's entries.
func (s Settings) Specs() []string { return slices.Clone(s.specs) }

// Names reports whether a spec of the roster, beyond the default one, is of a family.
func (s Settings) Names(family string) bool { return len(specsOf(family, s.specs)) > 0 }

func (s Settings) plays(bot arena.Bot) bool {
	return slices.ContainsFunc(s.specs, func(spec string) bool {
		return strings.EqualFold(strings.TrimSpace(spec), bot.Name)
	})
}

// fromHere gives a folder one spelling, however it was reached: relative if it
// is below the current folder, and empty if it is that folder.
func fromHere(dir string) string {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return dir
	}
	here, _ := os.Getwd() // Rel fails if there is none.
	switch relative, err := filepath.Rel(here, absolute); {
	case err != nil || !filepath.IsLocal(relative):
		return absolute
	case relative == ".":
		return ""
	default:
		return relative
	}
}

func parseBot(flag string) (bot arena.Bot, err error) {
	name, command, ok := strings.Cut(flag, "=")
	if !ok {
		return bot, errors.New("it must be NAME=COMMAND, as in 'mine=python3 bot.py'")
	}
	bot.Name = strings.TrimSpace(name)
	if bot.Command, err = parse.Command("command", command); err != nil {
		return bot, err
	}
	return bot, checkBot(bot)
}

func checkBot(bot arena.Bot) error {
	switch err := parse.Name("name", bot.Name); {
	case err != nil:
		return err
	case len(bot.Command) == 0 || bot.Command[0] == "":
		return fmt.Errorf("%q has no command", bot.Name)
	case !utf8.ValidString(strings.Join(bot.Command, " ")):
		return fmt.Errorf("command must be UTF-8, not %.80q", bot.Command)
	}
	return nil
}
