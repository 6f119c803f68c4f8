package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/viper"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/parse"
)

// A fileRoster is the part of a file that no other layer merges with. It is
// also viper's decoder, because only a decoder sees keys before viper has
// folded their case and dropped the empty tables.
type fileRoster struct {
	listed bool // the file has a strategies key
	specs  []string
	bots   []arena.Bot // each Dir is as the file has it
}

// tomlValue is whatever the TOML parser made of a value.
type tomlValue = any

func (f *fileRoster) Decoder(string) (viper.Decoder, error) { return f, nil }

// Decode gives viper each setting as text, under its proper name.
func (f *fileRoster) Decode(data []byte, into map[string]tomlValue) error {
	document, err := parseTOML(data)
	if err != nil {
		return err
	}
	spelt := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(document)) {
		setting, err := findSetting(key, "strategies", "bot")
		if err != nil {
			return err
		}
		if other, twice := spelt[setting.name]; twice {
			return fmt.Errorf("%s is set twice, as %q and as %q; keep one", setting.name, other, key)
		}
		spelt[setting.name] = key

		switch raw := document[key]; {
		case setting.name == "strategies":
			f.listed = true
			f.specs, err = stringsOf(setting.name, raw)
		case setting.name == "bot":
			err = f.decodeBots(raw)
		case setting.shape == textList:
			into[setting.name], err = stringsOf(setting.name, raw)
		default:
			into[setting.name], err = textOf(setting, raw)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func textOf(s setting, raw tomlValue) (string, error) {
	if _, isNumber := raw.(int64); s.shape == text && !isNumber {
		return stringOf(s.name, raw)
	}
	switch raw := raw.(type) {
	case float64:
		if short := strconv.FormatFloat(raw, 'f', -1, 64); len(short) < 20 {
			return short, nil
		}
	case []tomlValue:
		if s.shape != list {
			return "", fmt.Errorf("%s must be one value, not the list %.60s", s.name, fmt.Sprint(raw))
		}
		items := make([]string, len(raw))
		for i, item := range raw {
			var err error
			if items[i], err = textOf(setting{name: "each item of " + s.name}, item); err != nil {
				return "", err
			}
		}
		return strings.Join(items, ", "), nil
	case map[string]tomlValue:
		return "", fmt.Errorf("%s must be a value, not a table", s.name)
	}
	return fmt.Sprint(raw), nil
}

func stringOf(name string, raw tomlValue) (string, error) {
	s, ok := raw.(string)
	if !ok {
		return "", fmt.Errorf("%s must be text in quotes, not %.60s", name, fmt.Sprint(raw))
	}
	if strings.ContainsRune(s, utf8.RuneError) {
		return "", fmt.Errorf("%s has letters in an unknown encoding; save the file as UTF-8", name)
	}
	// In double quotes, TOML makes one of the \e in "results\exam.md".
	if name != "salt" && !strings.HasSuffix(name, "command") && strings.ContainsFunc(s, unicode.IsControl) {
		return "", fmt.Errorf("%s has a control character, in %.60q; put a path with backslashes in 'single quotes'", name, s)
	}
	return s, nil
}

// stringsOf takes a list of strings, or one alone.
func stringsOf(name string, raw tomlValue) ([]string, error) {
	items, isList := raw.([]tomlValue)
	if !isList {
		items = []tomlValue{raw}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		var err error
		if texts[i], err = stringOf("each item of "+name, item); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func (f *fileRoster) decodeBots(raw tomlValue) error {
	tables, isList := raw.([]tomlValue)
	if !isList {
		tables = []tomlValue{raw}
	}
	for i, table := range tables {
		bot, err := decodeBot(table)
		if err != nil {
			return fmt.Errorf("bot %d: %w", i+1, err)
		}
		f.bots = append(f.bots, bot)
	}
	return nil
}

func decodeBot(raw tomlValue) (bot arena.Bot, err error) {
	table, ok := raw.(map[string]tomlValue)
	if !ok {
		return bot, errors.New("it must be a [[bot]] table with a name and a command")
	}
	var seen []string
	for _, key := range slices.Sorted(maps.Keys(table)) {
		name, err := parse.Choice("key", key, "name", "command", "dir")
		if _, misplaced := findSetting(key, "strategies"); err != nil && misplaced == nil {
			return bot, fmt.Errorf("%s is no key of a bot; move it above the first [[bot]]", key)
		}
		if err != nil {
			return bot, err
		}
		if slices.Contains(seen, name) {
			return bot, fmt.Errorf("%s is set twice; keep one", name)
		}
		seen = append(seen, name)

		switch raw := table[key]; name {
		case "name":
			bot.Name, err = stringOf(name, raw)
		case "dir":
			bot.Dir, err = stringOf(name, raw)
		case "command":
			bot.Command, err = stringsOf(name, raw)
			if _, oneString := raw.(string); oneString && err == nil {
				bot.Command, err = parse.Command("command", bot.Command[0])
			}
		}
		if err != nil {
			return bot, err
		}
	}
	return bot, checkBot(bot)
}
