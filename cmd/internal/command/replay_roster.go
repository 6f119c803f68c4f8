package command

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/memarena/arena/replay"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

// replaySettings are a run's settings, cut down to the seeds and the entrants on the command line.
func (a *app) replaySettings(sources config.Sources, r replayRequest) (config.Settings, error) {
	sources.Flags["seeds"] = []string{strconv.Itoa(r.seed)}
	if r.games > 0 {
		sources.Flags["seeds"] = []string{fmt.Sprint("0..", r.games-1)}
	}
	settings, err := a.load(sources, sources.Specs...)
	settings.Output = r.output
	if settings.Plan.Log != "" {
		return settings, err
	}
	taken := a.takenNames(settings)
	mayBeEntry := func(spec string) bool {
		family, _, _ := strings.Cut(spec, ":")
		return !hasName(taken, family) && !hasName(taken, spec)
	}
	if len(sources.Flags["bots"]) == 0 && !slices.ContainsFunc(sources.Specs, mayBeEntry) {
		err = cmp.Or(err, checkOneGreedy(settings))
		settings.BotFolders = nil // A file's class has no part in this game.
	}
	return settings, err
}

// rosterToReplay returns the entrants in the order of the command line, where a
// plan has them by name: those of the specs, of --bot, and then of --bots.
func rosterToReplay(run config.Run, settings config.Settings, specs []string) ([]strategies.Entrant, error) {
	named, err := run.Runner.Catalog.Expand(specs...)
	if err != nil {
		return nil, err
	}
	var order []string
	for _, entrant := range named {
		order = append(order, entrant.Name)
	}
	for _, bot := range settings.Plan.Bots {
		order = append(order, bot.Name)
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
	slices.SortFunc(roster, func(a, b strategies.Entrant) int {
		return slices.Index(order, a.Name) - slices.Index(order, b.Name)
	})
	return roster, checkOneOrTwo(roster)
}

func checkOneOrTwo(roster []strategies.Entrant) error {
	if len(roster) > 2 {
		return fmt.Errorf("replay shows one entrant or two, not %d (%q, %q, %q...); name those that you want",
			len(roster), roster[0].Name, roster[1].Name, roster[2].Name)
	}
	return nil
}

func entrantsToReplay(catalog strategies.Catalog, roster []strategies.Entrant) ([]replay.Entrant, error) {
	var entrants []replay.Entrant
	for _, entrant := range roster {
		strategy, err := catalog.New(entrant)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, replay.Entrant{Name: entrant.Name, Strategy: strategy})
	}
	return entrants, nil
}

// isOwn reports whether an entrant is of a family that the user's build added.
func (a *app) isOwn(entrant strategies.Entrant) bool {
	return slices.ContainsFunc(a.extra, func(family strategies.Family) bool {
		return strings.EqualFold(family.Name, entrant.Family)
	})
}
