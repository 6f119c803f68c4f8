package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/viper"
)

const usualFile = "memarena.toml"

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
	isolated bool
	flagged  map[string][]string // by the setting's proper name
	file     string
	roster   fileRoster
	notes    []string
}

func gatherLayers(sources Sources) (*layers, error) {
	l := &layers{isolated: sources.Isolated, file: sources.File, flagged: map[string][]string{}}
	l.Viper = viper.NewWithOptions(viper.WithDecoderRegistry(&l.roster))
	for _, setting := range settings() {
		if setting.fallback != "" {
			l.SetDefault(setting.name, setting.fallback)
		}
	}
	if err := l.addVariables(); err != nil {
		return nil, err
	}
	if err := l.addFile(); err != nil {
		return nil, err
	}
	if err := l.addFlags(sources.Flags); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *layers) addFile() error {
	if l.file == "" {
		// It may be a stranger's, so it is not read, or the user's own, so it is not passed over.
		if _, err := os.Lstat(usualFile); err == nil && !l.isolated {
			return fmt.Errorf("a %s lies in this folder, and settings are read only from a file that you name; "+
				"give -c %[1]s if you trust it, or --isolated to ignore it", usualFile)
		}
		return nil
	}
	data, err := readText("config", l.file, maxSettingsMiB)
	if err != nil {
		return err
	}
	l.SetConfigType("toml")
	if err := l.ReadConfig(bytes.NewReader(data)); err != nil {
		return fmt.Errorf("%s: %w", l.file, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func (l *layers) addFlags(flags map[string][]string) error {
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		setting, err := findSetting(name)
		if err != nil {
			return err
		}
		values := slices.Concat(l.flagged[setting.name], flags[name])
		l.flagged[setting.name] = values
		switch {
		case len(values) == 0:
		case setting.shape == textList:
			l.Set(setting.name, values)
		case setting.shape == list:
			l.Set(setting.name, strings.Join(values, ", "))
		default:
			l.Set(setting.name, values[len(values)-1])
		}
	}
	return nil
}

func (l *layers) layerOf(name string) layer {
	switch {
	case len(l.flagged[name]) > 0:
		return fromFlag
	case l.variable(name) != "":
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
	case slices.Contains(l.valueOf(setting.name, from).items, ""): // It is what a shell makes of a variable that is not set.
		err = fmt.Errorf("%s is empty; give it a value, or leave it out", setting.name)
	case rival == "" || l.layerOf(rival) < from:
		err = setting.parse(s, l.valueOf(setting.name, from))
	case l.layerOf(rival) == from:
		err = fmt.Errorf("games is %.60q and seeds is %.60q, but both choose the seeds; give only one", l.GetString("games"), l.GetString("seeds"))
	}
	switch {
	case err != nil && from == fromFile:
		return fmt.Errorf("%s: %w", l.file, err)
	case err != nil && from == fromVariable:
		return fmt.Errorf("%s: %w", variable(setting.name), err)
	case err != nil && from == fromDefault:
		return fmt.Errorf("against %s: %w", s.Against, err) // No other default can be wrong.
	}
	return err
}

func (l *layers) valueOf(name string, from layer) value {
	v := value{name: name, layers: l}
	if from == fromFile {
		v.folder = fromHere(filepath.Dir(l.file))
	}
	items, isList := l.Get(name).([]string)
	if !isList {
		v.text = l.GetString(name)
		items = []string{v.text}
	}
	v.items = items
	return v
}
