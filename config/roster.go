package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/parse"
)

// readRoster decides who plays. The file's roster is its strategies, or else
// the default roster, and its bots. Specs replace it, and bots from flags add to it.
// Against a saved run there is no default roster.
func (s *Settings) readRoster(l *layers, sources Sources) error {
	s.Specs = slices.Clone(sources.Specs)
	useFile := len(s.Specs) == 0
	if useFile {
		s.DefaultRoster, s.Specs = !l.roster.listed && s.Against == "", l.roster.specs
	}
	if listed := l.variable("strategies"); useFile && listed != "" {
		specs, err := parse.Command(variable("strategies"), listed)
		if err != nil {
			return err
		}
		s.DefaultRoster, s.Specs = false, specs
	}
	for _, bot := range l.roster.bots {
		if !filepath.IsAbs(bot.Dir) {
			bot.Dir = filepath.Join(filepath.Dir(l.file), bot.Dir)
		}
		s.addBot(bot, useFile)
	}
	for _, flag := range sources.Bots {
		bot, err := parseBot(flag)
		if err != nil {
			return fmt.Errorf("bot %.80q: %w", flag, err)
		}
		bot.Dir = sources.BotDir
		s.addBot(bot, true)
	}
	if !s.DefaultRoster && len(s.Specs) == 0 && len(s.BotFolders) == 0 && s.Against == "" {
		return fmt.Errorf("%s: strategies is [], which leaves an empty roster; name at least one, or leave the key out for the default roster", l.file)
	}
	return nil
}

func (s *Settings) addBot(bot arena.Bot, plays bool) {
	bot.Dir, bot.Timeout = fromHere(bot.Dir), s.Timeout
	s.Bots = append(s.Bots, bot)
	// Naming a bot that plays anyway is harmless, but "alex" beside a bot Alex is two entrants.
	if plays && (!s.plays(bot) || s.inDefaultRoster(bot.Name)) {
		s.Specs = append(s.Specs, bot.Name)
	}
}

func (s Settings) plays(bot arena.Bot) bool {
	return slices.ContainsFunc(s.Specs, func(spec string) bool { return strings.EqualFold(strings.TrimSpace(spec), bot.Name) })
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
	unprintable := !utf8.ValidString(bot.Name) || strings.ContainsFunc(bot.Name, unicode.IsControl)
	switch {
	case bot.Name == "" || unprintable || utf8.RuneCountInString(bot.Name) > 100:
		return fmt.Errorf("name must be 1 to 100 printable characters, not %.60q", bot.Name)
	case len(bot.Command) == 0 || bot.Command[0] == "":
		return fmt.Errorf("%q has no command", bot.Name)
	case !utf8.ValidString(strings.Join(bot.Command, " ")):
		return fmt.Errorf("command must be UTF-8, not %.80q", bot.Command)
	}
	return nil
}
