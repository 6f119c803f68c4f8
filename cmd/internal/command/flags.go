package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/memarena/config"
)

// settingFlags gathers a command's settings as text, for config to read.
type settingFlags struct {
	sources config.Sources
	values  map[string]*typedValues
}

// typedValues are the uses of one flag, as they were typed.
type typedValues struct {
	texts    []string
	isSwitch bool
}

func (v *typedValues) String() string { return "" } // The help of each says its default.

func (v *typedValues) Set(text string) error {
	v.texts = append(v.texts, text)
	return nil
}

func (v *typedValues) Type() string {
	if v.isSwitch {
		return "bool"
	}
	return "string"
}

// addSettings gives a command the flags of the named settings, or of all.
func addSettings(command *cobra.Command, names ...string) *settingFlags {
	f := &settingFlags{values: map[string]*typedValues{}}
	for _, setting := range config.Flags() {
		if len(names) > 0 && !slices.Contains(names, setting.Name) {
			continue
		}
		f.values[setting.Name] = &typedValues{isSwitch: setting.Switch}
		flag := command.Flags().VarPF(f.values[setting.Name], setting.Name, setting.Short, setting.Help)
		if setting.Switch {
			flag.NoOptDefVal = "true"
		}
		setGroup(flag, setting.Group)
	}
	return f
}

// addGameSettings gives a command that plays single games the flags of every rule, and those of bots.
func addGameSettings(command *cobra.Command) *settingFlags {
	var names []string
	for _, setting := range config.Flags() {
		if setting.Rule || setting.Group == botsGroup {
			names = append(names, setting.Name)
		}
	}
	return addSettings(command, names...).withBots(command).withFile(command)
}

const botsGroup = "Bots"

func (f *settingFlags) withBots(command *cobra.Command) *settingFlags {
	flags := command.Flags()
	flags.StringArrayVar(&f.sources.Bots, "bot", nil, "enter a program, as `NAME=COMMAND`; may be repeated")
	flags.StringVar(&f.sources.BotDir, "bot-dir", "", "run the programs of --bot in `FOLDER`")
	setGroup(flags.Lookup("bot"), botsGroup)
	setGroup(flags.Lookup("bot-dir"), botsGroup)
	return f
}

func (f *settingFlags) withFile(command *cobra.Command) *settingFlags {
	command.Flags().StringVarP(&f.sources.File, "config", "c", "", "read settings from the TOML `FILE`")
	command.Flags().BoolVar(&f.sources.Isolated, "isolated", false, "ignore the MEMARENA_ variables, and any memarena.toml that is not named")
	return f
}

// with returns the sources that the flags and the specs make.
func (f *settingFlags) with(specs []string) config.Sources {
	sources := f.sources
	sources.Specs, sources.Flags = specs, map[string][]string{}
	for name, values := range f.values {
		if len(values.texts) > 0 {
			sources.Flags[name] = values.texts
		}
	}
	return sources
}

// flagsAlone reads the flags of a command that takes no file or variables.
func (f *settingFlags) flagsAlone() (config.Settings, error) {
	sources := f.with(nil)
	sources.Isolated = true
	return config.Load(sources)
}

func setGroup(flag *pflag.Flag, group string) {
	flag.Annotations = map[string][]string{"group": {group}}
}

// groupFlagsInHelp puts a command's flags under their headings.
func groupFlagsInHelp(command *cobra.Command) {
	command.SetUsageFunc(func(command *cobra.Command) error {
		const ungrouped = "Other flags"
		var headings []string
		groups := map[string]*pflag.FlagSet{}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			heading := append(flag.Annotations["group"], ungrouped)[0]
			if groups[heading] == nil {
				groups[heading] = &pflag.FlagSet{}
				headings = append(headings, heading)
			}
			groups[heading].AddFlag(flag)
		})
		usage := []string{"Usage:\n  " + command.UseLine() + "\n", "Examples:\n" + command.Example + "\n"}
		for _, heading := range headings {
			usage = append(usage, heading+":\n"+groups[heading].FlagUsages())
		}
		_, err := fmt.Fprint(command.OutOrStderr(), strings.Join(usage, "\n"))
		return err
	})
}
