package config

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

// parseNumbers reads a list of positive numbers and ranges, each of which makes a table.
func parseNumbers(v value, what string, most int) ([]int, error) {
	items, err := parse.List(v.name, v.text)
	if err != nil {
		return nil, err
	}
	var numbers []int
	for _, item := range items {
		first, last, err := parse.Range(v.name, item, 1, most)
		if err != nil {
			return nil, err
		}
		if last-first >= arena.MaxTables {
			return nil, fmt.Errorf("%s may list up to %d %s, not the %d of %s",
				v.name, arena.MaxTables, what, last-first+1, item)
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	if len(numbers) > arena.MaxTables {
		return nil, fmt.Errorf("%s may list up to %d %s, not %d", v.name, arena.MaxTables, what, len(numbers))
	}
	return numbers, nil
}

// parseGames and parseSeeds read one setting, so each gives way to the other in a higher layer.
func parseGames(s *Settings, v value) error {
	switch seeds := v.layers.winner("seeds"); {
	case seeds.from > v.from:
		return nil
	case seeds.from == v.from:
		return fmt.Errorf("games is %.60q and seeds is %.60q, but both choose the seeds; give only one",
			v.text, strings.Join(seeds.items, ", "))
	}
	games, err := parse.Int[int64](v.name, v.text, 1, shuffle.MaxSeed+1)
	switch {
	case err != nil && strings.Contains(v.text, ","):
		return fmt.Errorf("%w; write it with no comma, as in 10000 or 10_000", err)
	case err != nil:
		return err
	}
	s.table.Seeds, err = firstSeeds(games)
	return err
}

func firstSeeds(count int64) (arena.Seeds, error) {
	return arena.ParseSeeds("0.." + strconv.FormatInt(count-1, 10))
}

func parseSeeds(s *Settings, v value) (err error) {
	if v.layers.winner("games").from < v.from {
		s.table.Seeds, err = arena.ParseSeeds(v.text)
	}
	return err
}

func dealerNames() []string {
	var names []string
	for _, dealer := range game.Dealers() {
		names = append(names, string(dealer))
	}
	return names
}

func oneOf(names []string) string {
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func parseSalt(s *Settings, v value) error {
	s.Plan.Salt = v.text
	if !utf8.ValidString(s.Plan.Salt) {
		return errors.New("salt must be UTF-8 text")
	}
	return nil
}

func parseUntil(s *Settings, v value) error {
	goal, err := parse.Choice(v.name, v.text, string(arena.UntilDecided), string(arena.UntilBest))
	s.Plan.Until = arena.Until(goal)
	return err
}

func parseConfidence(s *Settings, v value) (err error) {
	s.Plan.Confidence, err = parse.Float(v.name, v.text, 0.5, 0.999999)
	percent, notPercent := parse.Float(v.name, strings.TrimSuffix(v.text, "%"), 50, 99.9999)
	if err != nil && notPercent == nil {
		return fmt.Errorf("%w; did you mean %.6g?", err, percent/100)
	}
	return err
}

func parseOnOff(v value) (bool, error) {
	on, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(v.text)))
	if err != nil {
		return false, fmt.Errorf("%s must be true or false, not %.60q", v.name, v.text)
	}
	return on, nil
}

func parseTimeout(s *Settings, v value) (err error) {
	s.Timeout, err = time.ParseDuration(strings.ToLower(strings.ReplaceAll(v.text, " ", "")))
	if err != nil || s.Timeout <= 0 {
		return fmt.Errorf("timeout must be a time above zero with its unit, such as 500ms, 10s or 2m, not %.60q",
			v.text)
	}
	return nil
}

func parseBotFolders(s *Settings, v value) error {
	for _, pattern := range v.items {
		if v.folder != "" && !filepath.IsAbs(pattern) {
			end := pattern[len(strings.TrimRight(pattern, "/")):] // Join would drop it, and it asks for folders alone.
			pattern = filepath.Join(Pattern(v.folder), pattern) + end
		}
		s.BotFolders = append(s.BotFolders, pattern)
	}
	return nil
}

var wildcard = regexp.MustCompile(`[*?[]`)

// Pattern returns the pattern of bots that matches one folder and no other.
func Pattern(folder string) string {
	if filepath.Separator != '\\' {
		folder = strings.ReplaceAll(folder, `\`, `\\`)
	}
	return wildcard.ReplaceAllString(folder, "[$0]")
}

func parseShard(s *Settings, v value) error {
	number, of, _ := strings.Cut(v.text, "/")
	var numberErr, ofErr error
	s.Runner.Shard.Of, ofErr = parse.Int(v.name, of, 1, math.MaxInt32)
	s.Runner.Shard.Number, numberErr = parse.Int(v.name, number, 1, s.Runner.Shard.Of)
	if ofErr != nil || numberErr != nil {
		return fmt.Errorf("shard must be K/N with K from 1 to N, as in 2/8, not %.60q", v.text)
	}
	return nil
}

func parsePath(path *string, v value) error {
	if v.text == "-" {
		return fmt.Errorf("%s must name a file, not \"-\"", v.name)
	}
	*path = v.text
	return nil
}

func formats() (names []string) {
	for _, format := range report.Formats() {
		names = append(names, format.Name)
	}
	return names
}

func parseFormat(s *Settings, v value) error {
	name, err := parse.Choice(v.name, v.text, formats()...)
	if err == nil {
		s.Format = report.Formats()[slices.Index(formats(), name)]
	}
	return err
}
