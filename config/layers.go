package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"example.com/memarena/arena"
)

// An origin is the layer that a value came from, lowest first.
type origin int

const (
	unset     origin = iota
	fromSaved        // the run of against
	fromFile
	fromVariable
	fromFlag
)

// A value is a setting as the user typed it. Every layer's is read the same way.
type value struct {
	items  []string // one for each use of a flag, or each item of an array
	from   origin
	folder string // that a relative path to an input starts from

	name, text string // the text is the last item, or all those of a list
	layers     *layers
}

// layers holds every setting as text. Viper picks the layer; its own
// conversions are never used, since they turn 1.5 into 1 and 010 into 8.
type layers struct {
	*viper.Viper
	flags    *pflag.FlagSet
	isolated bool
	file     string
	bots     []arena.Bot // the file's, to which flags add
	notes    []string
}

func gatherLayers(sources Sources) (*layers, error) {
	l := &layers{Viper: viper.New(), flags: new(pflag.FlagSet), isolated: sources.Isolated, file: sources.File}
	if err := l.bindVariables(); err != nil {
		return nil, err
	}
	if err := l.readFile(); err != nil {
		return nil, err
	}
	flags := map[string][]string{"strategies": sources.Specs}
	maps.Copy(flags, sources.Flags)
	return l, l.bindFlags(flags)
}

func (l *layers) bindFlags(flags map[string][]string) error {
	for _, setting := range settings() {
		if err := l.BindPFlag(setting.name, l.flags.VarPF(new(uses), setting.name, "", "")); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		setting, err := findSetting(name)
		for _, text := range flags[name] {
			err = cmp.Or(err, l.flags.Set(setting.name, text))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// uses are the values of a repeated flag. Viper would take those of a
// StringArray through CSV, which changes the line endings in a salt.
type uses []string

// betweenUses can be in no argument and no variable.
const betweenUses = "\x00"

func (u *uses) String() string { return strings.Join(*u, betweenUses) }
func (u *uses) Type() string   { return "string" }

func (u *uses) Set(text string) error {
	*u = append(*u, text)
	return nil
}

// winner returns the value that viper picks. Those of files know their origin, and the others are plain strings.
func (l *layers) winner(name string) value {
	if !l.IsSet(name) {
		return value{}
	}
	if v, ofFile := l.Get(name).(value); ofFile {
		return v
	}
	v := value{items: strings.Split(l.GetString(name), betweenUses), from: fromVariable}
	if l.flags.Changed(name) {
		v.from = fromFlag
	}
	return v
}

// read parses a setting into s, if it has a value. An error says where that came from.
func (l *layers) read(setting setting, s *Settings) error {
	v := l.winner(setting.name)
	if v.from == unset {
		return nil
	}
	err := l.parse(setting, v, s)
	switch {
	case err == nil || v.from == fromFlag:
		return err
	case v.from == fromVariable:
		return fmt.Errorf("%s: %w", variable(setting.name), err)
	case v.from == fromFile:
		return fmt.Errorf("%s: %w", l.file, err)
	}
	return fmt.Errorf("against %s: %w", s.Inputs["against"], err)
}

func (l *layers) parse(setting setting, v value, s *Settings) error {
	isEmptyList := len(v.items) == 0 && setting.shape != textList
	if isEmptyList || slices.Contains(v.items, "") { // It is what a shell makes of a variable that is not set.
		return fmt.Errorf("%s is empty; give it a value, or leave it out", setting.name)
	}
	v.name, v.layers = setting.name, l
	if setting.shape == list || setting.shape == textList {
		v.text = strings.Join(v.items, ", ")
	} else {
		v.text = v.items[len(v.items)-1]
	}
	return setting.parse(s, v)
}
