package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// RuleFlags returns the flags that give some rules, but for the pairs, the salt,
// and those that are at their defaults.
func RuleFlags(rules game.Rules) []string {
	rules.Salt = ""
	var flags []string
	for _, s := range settings() {
		if s.rule == nil || s.name == "pairs" {
			continue
		}
		for _, value := range s.rule(rules) {
			if s.name != "dealer" || value != "" && value != string(game.LCG) {
				flags = append(flags, "--"+s.name, value)
			}
		}
	}
	return flags
}

// Encode returns the TOML from which [Load] and [Settings.Resolve] give a plan
// again. Paths are written as they stand, and the salt only if the plan has it,
// as that of a result does not. Entrants from a saved run are left out.
//
// It is an error if the tables differ in a way that settings cannot say, as in
// their seeds. A plan cut down to one table never does.
func Encode(plan arena.Plan) ([]byte, error) {
	var document bytes.Buffer
	encoder := toml.NewEncoder(&document)
	for _, s := range settings() {
		values := s.valuesIn(plan)
		if s.name == "seeds" && len(values) > 1 && hasDefaultSeeds(plan) || len(values) == 0 {
			continue
		}
		if len(values) > 1 && (s.name == "seeds" || s.shape != list && s.shape != textList) {
			return nil, fmt.Errorf("the tables differ in %s", s.name)
		}
		if err := s.encode(encoder, &document, values); err != nil {
			return nil, err
		}
	}
	roster, err := recordedRoster(plan)
	if err != nil {
		return nil, err
	}
	err = encoder.Encode(roster)
	return document.Bytes(), err
}

// valuesIn returns the different values that a setting has in the tables of a plan.
func (s setting) valuesIn(plan arena.Plan) []string {
	plan.DrawnSalt = "" // It is not the user's, and the same settings draw another.
	var values []string
	for _, table := range plan.Tables {
		for _, value := range s.valuesAt(plan, table) {
			if !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

func (s setting) valuesAt(plan arena.Plan, table arena.TablePlan) []string {
	switch {
	case s.rule != nil:
		return s.rule(plan.Rules(table))
	case s.recorded != nil:
		return s.recorded(plan, table)
	}
	return nil
}

func (s setting) encode(encoder *toml.Encoder, document *bytes.Buffer, values []string) error {
	_, notNumber := strconv.ParseFloat(values[0], 64)
	switch {
	case s.shape == textList:
		return encoder.Encode(map[string][]string{s.name: values})
	case s.shape == text || s.shape != onOff && notNumber != nil:
		return encoder.Encode(map[string]string{s.name: values[0]})
	case s.shape == list:
		fmt.Fprintf(document, "%s = [%s]\n", s.name, strings.Join(values, ", "))
	default:
		fmt.Fprintf(document, "%s = %s\n", s.name, values[0])
	}
	return nil
}

func hasDefaultSeeds(plan arena.Plan) bool {
	return !slices.ContainsFunc(plan.Tables, func(table arena.TablePlan) bool {
		usual, err := seedsToPlay(arena.Seeds{}, mostGames(plan), plan.Rules(table))
		return err != nil || usual.String() != table.Seeds.String()
	})
}

type rosterRecord struct {
	Strategies *[]string   `toml:"strategies,omitempty,multiline"` // nil for the default roster
	Bots       []botRecord `toml:"bot,omitempty"`
}

type botRecord struct {
	Name    string   `toml:"name"`
	Command []string `toml:"command"`
	Dir     string   `toml:"dir,omitempty"`
}

// recordedRoster lists the strategies, unless they differ by size, as only the default roster's can.
func recordedRoster(plan arena.Plan) (rosterRecord, error) {
	var record rosterRecord
	for _, bot := range playableBots(plan) {
		if !bot.Entry {
			record.Bots = append(record.Bots, botRecord{bot.Name, bot.Command, bot.Dir})
		}
	}
	first := specsIn(plan, plan.Tables[0])
	differs := func(table arena.TablePlan) bool { return !slices.Equal(specsIn(plan, table), first) }
	if !slices.ContainsFunc(plan.Tables, differs) {
		record.Strategies = &first
		return record, nil
	}
	for _, table := range plan.Tables {
		builtin := slices.DeleteFunc(specsIn(plan, table), func(spec string) bool { return !isBuiltin(familyOf(spec)) })
		if !slices.Equal(builtin, slices.Sorted(slices.Values(defaultRoster(plan.Rules(table))))) {
			return rosterRecord{}, errors.New("the tables differ in strategies")
		}
	}
	return record, nil
}

// specsIn returns the entrants of a table that are neither bots nor from a saved run.
func specsIn(plan arena.Plan, table arena.TablePlan) []string {
	specs := []string{}
	for _, entrant := range table.Roster {
		isBot := slices.ContainsFunc(plan.Bots, func(bot arena.Bot) bool { return bot.Name == entrant.Name })
		if !isBot && !plan.Carries(entrant.Name) {
			specs = append(specs, entrant.Name)
		}
	}
	return specs
}

func playableBots(plan arena.Plan) []arena.Bot {
	return slices.DeleteFunc(slices.Clone(plan.Bots), func(bot arena.Bot) bool { return plan.Carries(bot.Name) })
}

// unless returns a value as text, or nothing if it is the one that goes without saying.
func unless[T comparable](usual, value T) []string {
	if value == usual {
		return nil
	}
	return []string{fmt.Sprint(value)}
}

func recordedBaseline(plan arena.Plan, table arena.TablePlan) []string {
	plays := slices.ContainsFunc(table.Roster, func(e strategies.Entrant) bool { return e.Name == plan.Baseline })
	if !plays || plan.Carries(plan.Baseline) {
		return nil
	}
	return []string{plan.Baseline}
}

func recordedBotFolders(plan arena.Plan, _ arena.TablePlan) []string {
	var patterns []string
	for _, bot := range playableBots(plan) {
		if bot.Entry {
			patterns = append(patterns, Pattern(cmp.Or(bot.Dir, ".")))
		}
	}
	return patterns
}

func recordedSandbox(plan arena.Plan, _ arena.TablePlan) []string {
	for _, bot := range playableBots(plan) {
		if bot.Sandbox != bot.Entry {
			return []string{strconv.FormatBool(bot.Sandbox)}
		}
	}
	return nil
}

// recordedTimeout takes the longest, since those of a saved run may differ.
func recordedTimeout(plan arena.Plan, _ arena.TablePlan) []string {
	var longest time.Duration
	for _, bot := range playableBots(plan) {
		longest = max(longest, bot.Timeout)
	}
	return unless(0, longest)
}
