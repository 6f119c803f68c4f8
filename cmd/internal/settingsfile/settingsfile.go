// Package settingsfile writes settings as the TOML that config.Load reads.
package settingsfile

import (
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"example.com/memarena/config"
)

type file struct {
	Pairs      []int     `toml:"pairs"`
	Seeds      string    `toml:"seeds,omitempty"`
	Dealer     string    `toml:"dealer"`
	Known      int       `toml:"known,omitempty"`
	Salt       string    `toml:"salt,omitempty"`
	MaxTurns   int64     `toml:"max-turns,omitempty"`
	Baseline   string    `toml:"baseline,omitempty"`
	Confidence float64   `toml:"confidence"`
	Timeout    string    `toml:"timeout,omitempty"`
	Workers    int       `toml:"workers,omitempty"`
	Strategies *[]string `toml:"strategies,omitempty,multiline"` // nil for the default roster
	Bots       []bot     `toml:"bot,omitempty"`
}

type bot struct {
	Name    string   `toml:"name"`
	Command []string `toml:"command"`
	Dir     string   `toml:"dir,omitempty"`
}

// Encode returns the settings that decide the games, and the workers. Every bot
// in them plays, and its folder is written as it stands.
func Encode(s config.Settings) ([]byte, error) {
	f := file{
		Pairs: s.Pairs, Seeds: s.Seeds.String(), Dealer: string(s.Dealer), Known: s.Known, Salt: s.Salt,
		MaxTurns: s.MaxTurns, Baseline: s.Baseline, Confidence: s.Confidence, Workers: s.Workers,
	}
	var timeout time.Duration
	specs := append([]string{}, s.Specs...)
	for _, b := range s.Bots {
		f.Bots, timeout = append(f.Bots, bot{b.Name, b.Command, b.Dir}), b.Timeout
		specs = slices.DeleteFunc(specs, func(spec string) bool { return strings.EqualFold(strings.TrimSpace(spec), b.Name) })
	}
	if timeout != 0 {
		f.Timeout = timeout.String()
	}
	if !s.DefaultRoster {
		f.Strategies = &specs
	}
	return toml.Marshal(f)
}
