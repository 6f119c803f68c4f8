package command

import (
	"fmt"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot/class"
	"example.com/memarena/cmd/internal/shell"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

// greedy is a name that students give their folders, and that classes had before a built-in did.
const greedy = "greedy"

// deniedNames are those that no entry may have. The built-in greedy claims its own only if it plays.
func (a *app) deniedNames(settings config.Settings) []string {
	names := a.takenNames(settings)
	if builtinGreedyPlays(settings) {
		return names
	}
	i := slices.Index(names, greedy) // A later one is the user's own.
	return slices.Delete(names, i, i+1)
}

// builtinGreedyPlays lets the name mean what it meant in a saved run that has it.
func builtinGreedyPlays(settings config.Settings) bool {
	if settings.Saved != nil {
		plan := settings.Saved.Plan
		if slices.ContainsFunc(plan.Tables[0].Roster, func(e strategies.Entrant) bool { return isGreedy(e.Name) }) {
			return !slices.ContainsFunc(plan.Bots, func(bot arena.Bot) bool { return bot.Entry && isGreedy(bot.Name) })
		}
	}
	return settings.Names(greedy)
}

func isGreedy(name string) bool { return strings.EqualFold(name, greedy) }

// checkOneGreedy refuses a replay of greedy under settings whose class has an entry of that name.
func checkOneGreedy(settings config.Settings) error {
	if !settings.Names(greedy) {
		return nil
	}
	if path, found := class.Named(settings.BotFolders, greedy); found {
		return fmt.Errorf("greedy is both a built-in strategy and an entry; for the entry write %s in its place, "+
			"and for the built-in use --isolated", shell.Command("--bots", config.Pattern(path)))
	}
	return nil
}
