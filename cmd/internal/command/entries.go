package command

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/bot/class"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
)

// gatherBots adds a class's entries to the settings, and returns a source for each bot that they then have.
func (a *app) gatherBots(settings *config.Settings, allPlay bool) (sources []bot.Source, err error) {
	entries, err := a.findEntries(*settings)
	if err != nil {
		return nil, err
	}
	return a.enter(settings, entries, allPlay)
}

// enter is gatherBots for entries that have been found.
func (a *app) enter(settings *config.Settings, entries []class.Entry, allPlay bool) (sources []bot.Source, err error) {
	confineAll := settings.Sandbox != nil && *settings.Sandbox
	confineEntries := settings.Sandbox == nil || *settings.Sandbox
	var workshop *class.Workshop
	if len(entries) > 0 || confineAll && len(settings.Bots) > 0 {
		workshop, err = a.openWorkshop()
		if err != nil {
			return nil, err
		}
	}

	settings.Bots, settings.Specs = slices.Clone(settings.Bots), slices.Clone(settings.Specs)
	for i, spec := range settings.Bots {
		settings.Bots[i].Sandbox = confineAll
		if confineAll {
			sources = append(sources, workshop.Command(spec))
		} else {
			sources = append(sources, bot.Command(spec))
		}
	}
	isNamed := func(entry class.Entry) bool { return hasName(settings.Specs, entry.Name) }
	allPlay = allPlay || !slices.ContainsFunc(entries, isNamed)
	for _, entry := range entries {
		settings.Bots = append(settings.Bots, entry.Record(settings.Timeout, confineEntries))
		sources = append(sources, workshop.Entry(entry, confineEntries))
		if allPlay && !isNamed(entry) {
			settings.Specs = append(settings.Specs, entry.Name)
		}
	}
	return sources, nil
}

func hasName(specs []string, name string) bool {
	return slices.ContainsFunc(specs, func(spec string) bool { return strings.EqualFold(strings.TrimSpace(spec), name) })
}

func (a *app) findEntries(settings config.Settings) ([]class.Entry, error) {
	if len(settings.BotFolders) == 0 {
		return nil, nil
	}
	var taken []string
	for _, family := range a.catalog() {
		taken = append(taken, family.Name)
	}
	for _, spec := range settings.Bots {
		taken = append(taken, spec.Name)
	}
	err := checkUnexpanded(settings.BotFolders, settings.Specs, taken)
	if err != nil {
		return nil, err
	}
	var saved []arena.Bot
	if settings.Saved != nil {
		plan := settings.Saved.Plan
		saved = slices.DeleteFunc(slices.Clone(plan.Bots), func(bot arena.Bot) bool { return plan.IsSavedSelf(bot.Name) })
	}
	entries, notes, err := class.Find(settings.BotFolders, taken, saved)
	if err != nil {
		return nil, err
	}
	for _, note := range notes {
		a.note(note)
	}
	for _, entry := range entries {
		source := filepath.Join(entry.Dir, entry.Source)
		for _, output := range []string{settings.Output, settings.PerGame, settings.Save} {
			if output != "" && entry.Source != "" && files.Same(output, source) {
				return nil, fmt.Errorf("%s is the source of the entry %q; write to another file", output, entry.Name)
			}
		}
	}
	return entries, nil
}

// checkUnexpanded finds a pattern that the shell has expanded: --bots then got
// only the first path, and the paths beside it became specs.
func checkUnexpanded(patterns, specs, strategies []string) error {
	for _, spec := range specs {
		_, err := os.Lstat(spec)
		if err != nil || hasName(strategies, spec) {
			continue
		}
		for _, pattern := range patterns {
			_, err := os.Lstat(pattern)
			if err == nil && !files.Same(pattern, spec) {
				return expandedError(pattern, spec)
			}
		}
	}
	return nil
}

func expandedError(first, next string) error {
	return fmt.Errorf("--bots got only %q, and %q stands alone; if the shell expanded a pattern, put it in quotes: --bots '%s'",
		first, next, filepath.Join(filepath.Dir(filepath.Clean(first)), "*"))
}

func (a *app) openWorkshop() (*class.Workshop, error) {
	workshop, err := class.NewWorkshop(a.note)
	if err != nil {
		return nil, err
	}
	a.atExit(func() {
		err := workshop.Close()
		if err != nil {
			a.note("a temporary folder is left: " + err.Error())
		}
	})
	return workshop, nil
}
