package config

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/memarena/arena"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

// A setting is a flag, a TOML key and a variable.
type setting struct {
	name, fallback string
	shape          shape
	parse          func(s *Settings, v value) error
}

// A shape is what a TOML file may give for a setting.
type shape int

const (
	scalar shape = iota // anything that parse accepts once it is text
	list                // a scalar, or an array of them
	text                // a string, since parse would accept anything
)

// A value is a setting as the user typed it. Every layer's is read the same way.
type value struct{ name, text string }

func (v value) params() strategies.Params { return strategies.Params{v.name: v.text} }

func (v value) whole(least, most int) (int, error) { return v.params().Int(v.name, least, most) }

func settings() []setting {
	return []setting{
		{"pairs", "26", list, parsePairs},
		{"games", "", scalar, parseGames},
		{"seeds", "", list, func(s *Settings, v value) (err error) {
			s.Seeds, err = arena.ParseSeeds(v.text)
			return err
		}},
		{"dealer", "lcg", scalar, func(s *Settings, v value) error {
			dealer, err := v.params().Choice(v.name, "lcg", "uniform", "exhaustive", "adversary")
			s.Dealer = game.Dealer(dealer)
			return err
		}},
		{"known", "0", scalar, func(s *Settings, v value) (err error) {
			s.Known, err = v.whole(0, slices.Min(s.Pairs))
			return err
		}},
		{"salt", "", text, func(s *Settings, v value) error {
			// An empty one is what a shell makes of a variable that is not set.
			if s.Salt = v.text; s.Salt == "" {
				return errors.New("salt is empty; give it some secret text, or leave it out")
			}
			if !utf8.ValidString(s.Salt) {
				return errors.New("salt must be UTF-8 text")
			}
			return nil
		}},
		{"baseline", "", text, func(s *Settings, v value) error { s.Baseline = v.text; return nil }},
		{"confidence", "0.95", scalar, parseConfidence},
		{"workers", "", scalar, func(s *Settings, v value) (err error) {
			s.Workers, err = v.whole(1, arena.MaxWorkers)
			return err
		}},
		{"max-turns", "", scalar, func(s *Settings, v value) (err error) {
			s.MaxTurns, err = v.params().Int64(v.name, 1, math.MaxInt64)
			return err
		}},
		{"timeout", "", scalar, func(s *Settings, v value) (err error) {
			if s.Timeout, err = time.ParseDuration(strings.ToLower(strings.ReplaceAll(v.text, " ", ""))); err != nil || s.Timeout <= 0 {
				return fmt.Errorf("timeout must be a time above zero with its unit, such as 500ms, 10s or 2m, not %.60q", v.text)
			}
			return nil
		}},
		{"format", "", scalar, func(s *Settings, v value) (err error) {
			s.Format, err = v.params().Choice(v.name, "table", "markdown", "csv", "json", "html")
			return err
		}},
		{"output", "", text, func(s *Settings, v value) error {
			if v.text != "-" {
				s.Output = v.text
			}
			return nil
		}},
		{"per-game", "", text, func(s *Settings, v value) error { return parsePath(&s.PerGame, v) }},
		{"save", "", text, func(s *Settings, v value) error { return parsePath(&s.Save, v) }},
		{"shard", "", scalar, parseShard},
	}
}

func parsePairs(s *Settings, v value) error {
	items, err := v.params().List(v.name)
	if err != nil {
		return err
	}
	for _, item := range items {
		pairs, err := value{v.name, item}.whole(1, shuffle.MaxPairs)
		if err != nil {
			return err
		}
		s.Pairs = append(s.Pairs, pairs)
	}
	slices.Sort(s.Pairs)
	if s.Pairs = slices.Compact(s.Pairs); len(s.Pairs) > arena.MaxTables {
		return fmt.Errorf("pairs may list up to %d board sizes, not %d", arena.MaxTables, len(s.Pairs))
	}
	return nil
}

func parseGames(s *Settings, v value) error {
	games, err := v.params().Int64(v.name, 1, shuffle.MaxSeed+1)
	if err != nil && strings.Contains(v.text, ",") {
		return fmt.Errorf("%w; write it with no comma, as in 10000 or 10_000", err)
	}
	if err == nil {
		s.Seeds, err = firstSeeds(games)
	}
	return err
}

func firstSeeds(count int64) (arena.Seeds, error) {
	return arena.ParseSeeds("0.." + strconv.FormatInt(count-1, 10))
}

func parseConfidence(s *Settings, v value) (err error) {
	if s.Confidence, err = v.params().Float(v.name, 0.5, 0.999999); err == nil {
		return nil
	}
	if percent, bad := parse.Float("%", strings.TrimSuffix(v.text, "%"), 50, 99.9999); bad == nil {
		return fmt.Errorf("%w; did you mean %.6g?", err, percent/100)
	}
	return err
}

func parseShard(s *Settings, v value) error {
	number, of, _ := strings.Cut(v.text, "/")
	var numberErr, ofErr error
	s.Shard.Of, ofErr = value{v.name, of}.whole(1, math.MaxInt32)
	s.Shard.Number, numberErr = value{v.name, number}.whole(1, s.Shard.Of)
	if ofErr != nil || numberErr != nil {
		return fmt.Errorf("shard must be K/N with K from 1 to N, as in 2/8, not %.60q", v.text)
	}
	return nil
}

func parsePath(path *string, v value) error {
	if *path = v.text; v.text == "-" {
		return fmt.Errorf("%s must name a file, not \"-\"", v.name)
	}
	return nil
}

func formatOf(output string) string {
	switch extension := strings.ToLower(filepath.Ext(output)); extension {
	case ".csv", ".json", ".html", ".markdown":
		return extension[1:]
	case ".md":
		return "markdown"
	case ".htm":
		return "html"
	}
	return "table"
}
