package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/viper"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/parse"
)

const (
	usualFile      = "memarena.toml"
	maxSettingsMiB = 1
)

// tomlValue is whatever viper made of a value.
type tomlValue = any

func (l *layers) readFile() error {
	if l.file == "" {
		// It may be a stranger's, so it is not read, or the user's own, so it is not passed over.
		if _, err := os.Lstat(usualFile); err == nil && !l.isolated {
			return fmt.Errorf("a %s lies in this folder, and settings are read only from a file that you name; "+
				"give -c %[1]s if you trust it, or --isolated to ignore it", usualFile)
		}
		return nil
	}
	text, err := readText("config", l.file, maxSettingsMiB)
	if err != nil {
		return err
	}
	if err := l.readTOML([]byte(text)); err != nil {
		return fmt.Errorf("%s: %w", l.file, err)
	}
	return nil
}

// readText returns the file that a setting names.
func readText(setting, path string, limitMiB int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", setting, err)
	}
	defer file.Close()
	text, err := parse.ReadText(path, file, limitMiB)
	if err != nil {
		return "", fmt.Errorf("%s: %w", setting, err)
	}
	if strings.Contains(text, "\x00") {
		return "", fmt.Errorf("%s: the file has zero bytes in it, so it is not plain text; save it as UTF-8", path)
	}
	return text, nil
}

// readTOML makes the file's layer: each setting as text, under its proper name.
func (l *layers) readTOML(data []byte) error {
	keys, err := topKeys(data)
	if err != nil {
		return err
	}
	file := viper.New()
	file.SetConfigType("toml")
	if err := file.ReadConfig(bytes.NewReader(data)); err != nil {
		return explainSyntax(err, data)
	}
	for _, key := range keys {
		if properName(key) == "bot" {
			err = l.addBots(file.Get(key))
		} else {
			err = l.addKey(key, file.Get(key))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *layers) addKey(key string, raw tomlValue) error {
	setting, err := findSetting(key)
	if _, isTable := raw.(map[string]tomlValue); err != nil && isTable {
		return fmt.Errorf("[%.60s] is a section, and settings have none; take that line out", key)
	}
	if err != nil {
		return err
	}
	items := []tomlValue{raw}
	if setting.shape == list || setting.shape == textList {
		items = itemsOf(raw)
	}
	v := value{from: fromFile, folder: fromHere(filepath.Dir(l.file))}
	for _, item := range items {
		text, err := setting.textOf(item)
		if err != nil {
			return err
		}
		v.items = append(v.items, text)
	}
	return l.MergeConfigMap(map[string]tomlValue{setting.name: v})
}

// itemsOf takes an array, or one item alone.
func itemsOf(raw tomlValue) []tomlValue {
	if items, isArray := raw.([]tomlValue); isArray {
		return items
	}
	return []tomlValue{raw}
}

func (s setting) textOf(raw tomlValue) (string, error) {
	switch raw := raw.(type) {
	case string:
		return raw, checkString(s.name, raw)
	case []tomlValue, map[string]tomlValue:
		return "", fmt.Errorf("%s cannot be a table, or hold a list there; write it as in %[1]s = %s",
			s.name, s.example)
	}
	if s.shape == text || s.shape == textList { // TOML has made another text of 1_000 or 0xff.
		return "", fmt.Errorf("%s must be text in quotes, as in %[1]s = %s", s.name, s.example)
	}
	return fmt.Sprint(raw), nil
}

func checkString(name, text string) error {
	if strings.ContainsRune(text, utf8.RuneError) {
		return fmt.Errorf("%s has letters in an unknown encoding; save the file as UTF-8", name)
	}
	// In double quotes, TOML makes one of the \e in "results\exam.md".
	if name != "salt" && name != "command" && strings.ContainsFunc(text, unicode.IsControl) {
		return fmt.Errorf("%s has a control character, in %.60q; put a path with backslashes in 'single quotes'",
			name, text)
	}
	return nil
}

func (l *layers) addBots(raw tomlValue) error {
	for i, table := range itemsOf(raw) {
		bot, err := botOf(table)
		if err != nil {
			return fmt.Errorf("bot %d: %w", i+1, err)
		}
		if !filepath.IsAbs(bot.Dir) {
			bot.Dir = filepath.Join(filepath.Dir(l.file), bot.Dir)
		}
		l.bots = append(l.bots, bot)
	}
	return nil
}

func botOf(raw tomlValue) (bot arena.Bot, err error) {
	table, ok := raw.(map[string]tomlValue)
	if !ok {
		return bot, errors.New("it must be a [[bot]] table with a name and a command")
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if _, unknown := findSetting(key); unknown == nil {
			return bot, fmt.Errorf("%s is no key of a bot; move it above the first [[bot]]", key)
		}
		var name string
		switch name, err = parse.Choice("key", key, "name", "command", "dir"); name {
		case "name":
			bot.Name, err = setting{name: name, shape: text, example: `"mine"`}.textOf(table[key])
		case "dir":
			bot.Dir, err = setting{name: name, shape: text, example: `"my bot"`}.textOf(table[key])
		case "command":
			bot.Command, err = commandOf(table[key])
		}
		if err != nil {
			return bot, err
		}
	}
	return bot, checkBot(bot)
}

func commandOf(raw tomlValue) (words []string, err error) {
	for _, item := range itemsOf(raw) {
		word, err := setting{name: "command", shape: textList, example: `["python3", "bot.py"]`}.textOf(item)
		if err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	if line, isOneString := raw.(string); isOneString {
		return parse.Command("command", line)
	}
	return words, nil
}
