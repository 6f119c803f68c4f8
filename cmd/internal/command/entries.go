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

// gatherBots adds a class's entries to the settings' bots, and returns a source for each bot that they then have.
func (a *app) gatherBots(settings *config.Settings) (sources []bot.Source, entries []class.Entry, err error) {
	var workshop *class.Workshop
	isConfined := func(bot arena.Bot) bool { return bot.Sandbox }
	if len(settings.BotFolders) > 0 || slices.ContainsFunc(settings.Plan.Bots, isConfined) {
		if workshop, err = a.openWorkshop(); err != nil {
			return nil, nil, err
		}
		if entries, err = a.findEntries(workshop, *settings); err != nil {
			return nil, nil, err
		}
	}
	for _, spec := range settings.Plan.Bots {
		if spec.Sandbox {
			sources = append(sources, workshop.Command(spec))
		} else {
			sources = append(sources, bot.Command(spec))
		}
	}
	confined := settings.Sandbox == nil || *settings.Sandbox
	for _, entry := range entries {
		settings.Plan.Bots = append(settings.Plan.Bots, entry.Record(settings.Timeout, confined))
		sources = append(sources, workshop.Entry(entry, confined))
	}
	return sources, entries, nil
}

// takenNames are those of the strategies, and of the bots that are no entries.
func (a *app) takenNames(settings config.Settings) (names []string) {
	for _, family := range a.catalog() {
		names = append(names, family.Name)
	}
	for _, spec := range settings.Plan.Bots {
		names = append(names, spec.Name)
	}
	return names
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, strings.TrimSpace(name)) })
}

func (a *app) findEntries(workshop *class.Workshop, settings config.Settings) ([]class.Entry, error) {
	var saved []arena.Bot
	if settings.Saved != nil {
		plan := settings.Saved.Plan
		saved = slices.DeleteFunc(slices.Clone(plan.Bots), func(bot arena.Bot) bool { return plan.IsSavedSelf(bot.Name) })
	}
	entries, err := workshop.Find(settings.BotFolders, a.deniedNames(settings), saved)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		for _, output := range []string{settings.Output, settings.PerGame, settings.Save, settings.Plan.Log} {
			if output != "" && entry.File != "" && files.Same(output, entry.File) {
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
				all := filepath.Join(filepath.Dir(filepath.Clean(pattern)), "*")
				return fmt.Errorf("--bots got only %q, and %q stands alone; "+
					"if the shell expanded a pattern, put it in quotes: --bots '%s'", pattern, spec, all)
			}
		}
	}
	return nil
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
