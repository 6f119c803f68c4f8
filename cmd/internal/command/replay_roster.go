package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/memarena/arena"
	"example.com/memarena/arena/replay"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

// replaySettings are a run's settings, cut down to one game of the entrants on the command line.
func (a *app) replaySettings(command *cobra.Command, sources config.Sources, seed int, output string) (config.Settings, error) {
	sources.Flags["seeds"] = []string{strconv.Itoa(seed)}
	sources.Ignored = []string{"baseline", "against"}
	named := sources.Specs
	if len(named) == 0 {
		sources.Specs = []string{""} // This keeps the file's roster out, and is replaced below.
	}
	settings, err := a.load(sources)
	if err != nil {
		return config.Settings{}, err
	}
	if _, err := onePairs(command, settings); err != nil {
		return config.Settings{}, err
	}
	if len(settings.Memory) > 1 {
		return config.Settings{}, fmt.Errorf("memory must be one bound for replay, not %v; choose it with --memory", settings.Memory)
	}
	settings.Workers, settings.Shard, settings.Until, settings.FailIfWorse = 1, arena.Shard{}, "", false
	settings.Output, settings.PerGame, settings.Save = output, "", ""

	entriesFlagged := len(sources.Flags["bots"]) > 0
	switch {
	case len(named) > 0:
	case len(sources.Bots) > 0 || entriesFlagged:
		settings.Specs = settings.Specs[1:]
	case len(settings.Memory) > 0:
		settings.Specs = []string{"tracker"}
	default:
		settings.Specs = []string{"alex"}
	}
	mayBeEntry := func(spec string) bool { return !a.knows(spec, settings.Bots) }
	if !entriesFlagged && !slices.ContainsFunc(named, mayBeEntry) {
		settings.BotFolders = nil // A file's class has no part in this game.
	}
	return settings, nil
}

// knows reports whether a spec is of a strategy, or of one of the bots.
func (a *app) knows(spec string, bots []arena.Bot) bool {
	family, _, _ := strings.Cut(spec, ":")
	return slices.ContainsFunc(a.catalog(), func(f strategies.Family) bool { return strings.EqualFold(f.Name, strings.TrimSpace(family)) }) ||
		slices.ContainsFunc(bots, func(bot arena.Bot) bool { return strings.EqualFold(bot.Name, strings.TrimSpace(spec)) })
}

// rosterToReplay returns the entrants in the order of the command line, where a
// plan has them by name: those of the specs, and then the entries of --bots.
func rosterToReplay(run config.Run, settings config.Settings) ([]strategies.Entrant, error) {
	named, err := run.Runner.Catalog.Expand(settings.Specs...)
	if err != nil {
		return nil, err
	}
	var order []string
	for _, entrant := range named {
		order = append(order, entrant.Name)
	}
	for _, folder := range settings.BotFolders {
		for _, bot := range run.Plan.Bots {
			if bot.Entry && files.Same(folder, bot.Dir) {
				order = append(order, bot.Name)
			}
		}
	}
	roster := slices.Clone(run.Plan.Tables[0].Roster)
	for _, entrant := range roster {
		order = append(order, entrant.Name)
	}
	slices.SortFunc(roster, func(a, b strategies.Entrant) int { return slices.Index(order, a.Name) - slices.Index(order, b.Name) })
	if len(roster) > 2 {
		return nil, fmt.Errorf("replay shows one entrant or two, not %d (%q, %q, %q...); name those that you want",
			len(roster), roster[0].Name, roster[1].Name, roster[2].Name)
	}
	return roster, nil
}

func entrantsToReplay(run config.Run, roster []strategies.Entrant) ([]replay.Entrant, error) {
	var entrants []replay.Entrant
	for _, entrant := range roster {
		strategy, err := run.Runner.Catalog.New(entrant)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, replay.Entrant{Name: entrant.Name, Strategy: strategy})
	}
	return entrants, nil
}

// isOwn reports whether an entrant is of a family that the user's build added.
func (a *app) isOwn(entrant strategies.Entrant) bool {
	return slices.ContainsFunc(a.extra, func(family strategies.Family) bool { return strings.EqualFold(family.Name, entrant.Family) })
}
