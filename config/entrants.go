package config

import (
	"fmt"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// Above slowAbove pairs, the default roster leaves out its quadratic strategies.
const slowAbove = 100

func defaultRoster(rules game.Rules) []string {
	if rules.Memory > 0 {
		specs := []string{"tracker", "limited", "blocks", "random"}
		if trackerRefusal(rules) != nil {
			return specs[1:]
		}
		return specs
	}
	specs := []string{"alex", "scan:order=reverse", "scan:order=evens", "cautious", "survey"}
	if rules.Pairs <= slowAbove {
		specs = append(specs, "limited:slots=8", "random")
	}
	return specs
}

func trackerRefusal(rules game.Rules) error {
	_, err := strategies.Builtin().Fit(strategies.Entrant{Name: "tracker", Family: "tracker"}, rules)
	return err
}

// leftOut returns the notes on whom the default roster lacks on the biggest board.
func (s Settings) leftOut() []string {
	biggest := game.Rules{Pairs: slices.Max(s.pairs), Memory: s.memory[0]}
	switch {
	case s.defaultRoster && biggest.Memory == 0 && biggest.Pairs > slowAbove:
		return []string{fmt.Sprintf("above %d pairs the default roster leaves out limited:slots=8 and random, "+
			"whose turns grow quadratically; name them to play them", slowAbove)}
	case s.defaultRoster && biggest.Memory > 0 && trackerRefusal(biggest) != nil:
		return []string{"the default roster leaves one out: " + trackerRefusal(biggest).Error()}
	}
	return nil
}

// roster returns the specs that play on a board.
func (s Settings) roster(catalog strategies.Catalog, rules game.Rules) []string {
	if !s.defaultRoster {
		return s.specs
	}
	specs := defaultRoster(rules)
	for _, name := range ownNames(catalog) {
		if !s.isBot(name) {
			specs = append(specs, name)
		}
	}
	return append(specs, s.specs...)
}

// checkHidden refuses a roster that needs both a built-in strategy and the
// user's own of the same name. Where only the user's plays, it returns a note.
func (s Settings) checkHidden(catalog strategies.Catalog) (notes []string, err error) {
	for _, name := range ownNames(catalog) {
		if !isBuiltin(name) {
			continue
		}
		specs := specsOf(name, s.specs)
		switch {
		case s.defaultRoster && s.inDefaultRoster(name):
			return nil, fmt.Errorf("%q is also the name of a built-in strategy in the default roster; "+
				"rename yours, or name the strategies to play", name)
		case s.isBot(name) && (len(specs) > 1 || len(specs) == 1 && strings.Contains(specs[0], ":")):
			return nil, fmt.Errorf("the bot %q has the name of a built-in strategy that is also in the roster; "+
				"rename the bot", name)
		case s.defaultRoster || len(specs) > 0:
			notes = append(notes, fmt.Sprintf("%q means your own here, not the built-in strategy of that name", name))
		}
	}
	return notes, nil
}

// ownNames returns the names of the families that a user has added to the built-in ones.
func ownNames(catalog strategies.Catalog) (names []string) {
	for i, family := range catalog {
		if !catalog[i : i+1].IsBuiltin(family.Name) {
			names = append(names, family.Name)
		}
	}
	return names
}

func isBuiltin(name string) bool { return strategies.Builtin().IsBuiltin(name) }

func (s Settings) inDefaultRoster(name string) bool {
	return len(specsOf(name, defaultRoster(game.Rules{Memory: s.memory[0]}))) > 0
}

func (s Settings) isBot(name string) bool {
	return slices.ContainsFunc(s.Plan.Bots, func(bot arena.Bot) bool { return bot.Name == name })
}

// specsOf returns those of the specs that are of one family.
func specsOf(family string, specs []string) []string {
	return slices.DeleteFunc(slices.Clone(specs), func(spec string) bool {
		return !strings.EqualFold(familyOf(spec), family)
	})
}

func familyOf(spec string) string {
	name, _, _ := strings.Cut(spec, ":")
	return strings.TrimSpace(name)
}
