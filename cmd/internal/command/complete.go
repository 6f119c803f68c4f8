package command

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/arena/display"
	"example.com/memarena/arena/report"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// addCompletions tells the shell what a command's arguments and flags may be. Otherwise it offers files.
func (a *app) addCompletions(command *cobra.Command) {
	var dealers, formats []string
	for _, dealer := range game.Dealers() {
		dealers = append(dealers, string(dealer))
	}
	for _, format := range report.Formats() {
		formats = append(formats, format.Name)
	}
	switch command.Name() {
	case "run":
		command.ValidArgsFunction = a.completeSpec
	case "replay":
		command.ValidArgsFunction, formats = a.completeSpec, replayFormats
	case "submit":
		command.ValidArgsFunction = a.completeSubmit
	case "theory":
		command.ValidArgsFunction, formats = cobra.NoFileCompletions, theoryFormats
	case "count", "numbergame", "strategies":
		command.ValidArgsFunction = cobra.NoFileCompletions
	}
	for flag, complete := range map[string]cobra.CompletionFunc{
		"baseline": a.completeSpec,
		"dealer":   cobra.FixedCompletions(dealers, cobra.ShellCompDirectiveNoFileComp),
		"format":   cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp),
		"plot":     cobra.FixedCompletions(report.Plots(), cobra.ShellCompDirectiveNoFileComp),
	} {
		_ = command.RegisterFlagCompletionFunc(flag, complete) // It fails only if the command lacks the flag.
	}
}

// completeSubmit offers a folder, and then specs.
func (a *app) completeSubmit(c *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	return a.completeSpec(c, args, typed)
}

// completeSpec offers the families, and after a colon the parameters of one.
func (a *app) completeSpec(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, family := range a.visibleFamilies() {
		if strings.HasPrefix(strings.ToLower(typed), family.Name+":") { // A value follows with no space.
			return completeParam(family, typed), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		if strings.HasPrefix(family.Name, strings.ToLower(typed)) {
			names = append(names, cobra.CompletionWithDesc(family.Name, display.Line(family.Summary)))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeParam ends a spec with each parameter that it has not set yet.
func completeParam(family strategies.Family, typed string) (specs []string) {
	cut := strings.LastIndex(typed, ":") + 1
	finished, started := typed[:cut], strings.ToLower(typed[cut:])
	for _, param := range family.Params {
		key := strings.ToLower(param.Name) + "="
		if strings.HasPrefix(key, started) && !strings.Contains(strings.ToLower(finished), ":"+key) {
			specs = append(specs, cobra.CompletionWithDesc(finished+key, display.Line(param.Summary)))
		}
	}
	return specs
}
