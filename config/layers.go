package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/viper"

	"example.com/memarena/strategies/parse"
)

const (
	defaultFile    = "memarena.toml"
	variablePrefix = "MEMARENA_"
)

// A layer is where a value came from. A higher one wins.
type layer int

const (
	fromDefault layer = iota
	fromFile
	fromVariable
	fromFlag
)

// layers holds every setting as text. Viper picks the layer; its own
// conversions are never used, since they turn 1.5 into 1 and 010 into 8.
type layers struct {
	*viper.Viper
	sources Sources
	file    string
	roster  fileRoster
}

func stack(sources Sources) (*layers, error) {
	l := &layers{sources: sources, file: sources.File}
	l.Viper = viper.NewWithOptions(viper.WithDecoderRegistry(&l.roster))
	for _, setting := range settings() {
		if setting.fallback != "" {
			l.SetDefault(setting.name, setting.fallback)
		}
	}
	if err := l.addEnvironment(); err != nil {
		return nil, err
	}
	if err := l.addFile(); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(sources.Flags)) {
		setting, err := findSetting(name)
		if err != nil {
			return nil, err
		}
		if values := sources.Flags[name]; setting.shape == list {
			l.Set(setting.name, strings.Join(values, ", "))
		} else if len(values) > 0 {
			l.Set(setting.name, values[len(values)-1])
		}
	}
	return l, nil
}

func (l *layers) addEnvironment() error {
	if l.sources.Isolated {
		return nil
	}
	l.file = cmp.Or(l.file, os.Getenv(variable("config")))
	known := []string{variable("config")}
	for _, setting := range settings() {
		known = append(known, variable(setting.name))
		if err := l.BindEnv(setting.name, variable(setting.name)); err != nil {
			return err
		}
	}
	// Scripts have variables of their own, so only a near miss is refused.
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if !strings.HasPrefix(name, variablePrefix) || slices.Contains(known, name) {
			continue
		}
		for _, right := range known {
			if levenshtein.ComputeDistance(strings.ToUpper(name), right) <= (len(right)-len(variablePrefix)+2)/4 {
				return fmt.Errorf("unknown variable %s; did you mean %s?", name, right)
			}
		}
	}
	return nil
}

func (l *layers) addFile() error {
	if l.file == "" {
		if _, err := os.Lstat(defaultFile); l.sources.Isolated || errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		l.file = defaultFile
	}
	data, err := readText(l.file)
	if err != nil {
		return err
	}
	l.SetConfigType("toml")
	if err := l.ReadConfig(bytes.NewReader(data)); err != nil {
		return fmt.Errorf("%s: %w", l.file, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func variable(name string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}

// findSetting takes a name in any letter case, and max_turns for max-turns. A
// name among others is accepted too, as a setting with nothing but that name.
func findSetting(name string, others ...string) (setting, error) {
	all := settings()
	for _, other := range others {
		all = append(all, setting{name: other})
	}
	names := make([]string, len(all))
	for i, setting := range all {
		names[i] = setting.name
	}
	if i := slices.Index(names, strings.ToLower(strings.ReplaceAll(name, "_", "-"))); i >= 0 {
		return all[i], nil
	}
	found, err := parse.Choice("setting", name, names...)
	if err != nil {
		return setting{}, err
	}
	return all[slices.Index(names, found)], nil
}

func (l *layers) layerOf(name string) layer {
	switch {
	case len(l.sources.Flags[name]) > 0:
		return fromFlag
	case !l.sources.Isolated && os.Getenv(variable(name)) != "":
		return fromVariable
	case l.InConfig(name):
		return fromFile
	}
	return fromDefault
}

// read parses the highest layer's value of a setting into s, if it has one.
func (l *layers) read(setting setting, s *Settings) error {
	if !l.IsSet(setting.name) {
		return nil
	}
	from := l.layerOf(setting.name)
	var err error
	// games and seeds are two ways to give one setting.
	switch rival := map[string]string{"games": "seeds", "seeds": "games"}[setting.name]; {
	case rival == "" || l.layerOf(rival) < from:
		err = setting.parse(s, value{setting.name, l.GetString(setting.name)})
	case l.layerOf(rival) == from:
		err = fmt.Errorf("games is %.60q and seeds is %.60q, but both choose the seeds; give only one", l.GetString("games"), l.GetString("seeds"))
	}
	switch {
	case err != nil && from == fromFile:
		return fmt.Errorf("%s: %w", l.file, err)
	case err != nil && from == fromVariable:
		return fmt.Errorf("%s: %w", variable(setting.name), err)
	}
	return err
}
