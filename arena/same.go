package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/memarena/strategies/game"
)

// This file says when two sets of games may be counted together.

func differs(setting, has, want string) error {
	return fmt.Errorf("it is from other settings: its %s is %.200s, not %.200s", setting, has, want)
}

func (l *ledger) checkSameSettings(part *ledger) error {
	if err := l.checkSameRules(part); err != nil {
		return err
	}
	has, want := part.plan, l.plan
	switch {
	case has.Until != want.Until:
		return differs("until", string(cmp.Or(has.Until, "not set")), string(cmp.Or(want.Until, "unset")))
	case (has.Log == "") != (want.Log == ""): // A log must have every game.
		return differs("log", cmp.Or(has.Log, "not set"), cmp.Or(want.Log, "unset"))
	case has.Confidence != want.Confidence:
		return differs("confidence", fmt.Sprint(has.Confidence), fmt.Sprint(want.Confidence))
	case has.Baseline != want.Baseline:
		return differs("baseline", fmt.Sprintf("%q", has.Baseline), fmt.Sprintf("%q", want.Baseline))
	}
	for i, table := range has.Tables {
		if err := checkSameRoster(table, want.Tables[i]); err != nil {
			return fmt.Errorf("it is from other settings: its roster %w", err)
		}
	}
	return checkSameBots(has.Bots, want.Bots)
}

// checkSameRules compares every field of game.Rules, so a new rule needs no line here.
func (l *ledger) checkSameRules(part *ledger) error {
	if err := checkSameBoards(part.plan, l.plan); err != nil {
		return err
	}
	for i, table := range l.plan.Tables {
		has := reflect.ValueOf(part.plan.Rules(part.plan.Tables[i]))
		want := reflect.ValueOf(l.plan.Rules(table))
		for field := range has.Type().Fields() {
			hasText := fmt.Sprint(has.FieldByName(field.Name))
			wantText := fmt.Sprint(want.FieldByName(field.Name))
			if field.Name != "Salt" && hasText != wantText { // Salts are told by their hashes.
				return differs(settingOf(field.Name), hasText, wantText)
			}
		}
	}
	switch {
	case part.plan.DrawnSalt != "" && part.saltHash != l.saltHash:
		return errors.New("it is from other settings: its salt was drawn for that run alone; " +
			"to add runs up or compare them, give them all one of your own")
	case part.saltHash != "" && l.saltHash == "":
		return errors.New("it is from other settings: its salt differs; give the salt that it was played with")
	case part.saltHash != l.saltHash:
		return errors.New("it is from other settings: its salt differs")
	}
	return nil
}

var wordBreak = regexp.MustCompile(`(.)([A-Z])`)

// settingOf turns MaxTurns into max-turns.
func settingOf(field string) string {
	return strings.ToLower(wordBreak.ReplaceAllString(field, "$1-$2"))
}

func checkSameBoards(has, want Plan) error {
	hasPairs, hasMemory := has.boards()
	wantPairs, wantMemory := want.boards()
	switch {
	case hasPairs != wantPairs:
		return differs("pairs", hasPairs, wantPairs)
	case slices.CompareFunc(has.Tables, want.Tables, compareBoards) != 0:
		return differs("memory", hasMemory, wantMemory)
	}
	return nil
}

// boards lists a plan's sizes and its bounds on memory, for a message.
func (p Plan) boards() (pairs, memory string) {
	sizes, bounds := map[int]bool{}, map[int]bool{}
	for _, table := range p.Tables {
		sizes[table.Pairs], bounds[table.Memory] = true, true
	}
	memory = fmt.Sprint(slices.Sorted(maps.Keys(bounds)))
	if memory == "[0]" {
		memory = "unbounded"
	}
	return fmt.Sprint(slices.Sorted(maps.Keys(sizes))), memory
}

func checkSameRoster(has, want TablePlan) error {
	hasNames, wantNames := has.names(), want.names()
	for _, name := range wantNames {
		if !slices.Contains(hasNames, name) {
			return fmt.Errorf("lacks %q", name)
		}
	}
	for e, entrant := range has.Roster {
		if !slices.Contains(wantNames, entrant.Name) {
			return fmt.Errorf("also has %q", entrant.Name)
		}
		wanted := want.Roster[e]
		if entrant.Family != wanted.Family || !maps.Equal(entrant.Params, wanted.Params) {
			return fmt.Errorf("has %q with the parameters %v, not %v", entrant.Name, entrant.Params, wanted.Params)
		}
	}
	return nil
}

func checkSameBots(has, want []Bot) error {
	if len(has) != len(want) {
		return differs("number of bots", fmt.Sprint(len(has)), fmt.Sprint(len(want)))
	}
	for i, bot := range has {
		switch wanted := want[i]; {
		case bot.Name != wanted.Name || !slices.Equal(bot.Command, wanted.Command):
			return differs("bot command",
				fmt.Sprintf("%s=%q", bot.Name, bot.Command), fmt.Sprintf("%s=%q", wanted.Name, wanted.Command))
		case bot.Source != wanted.Source:
			return differs("source for "+bot.Name, fmt.Sprintf("%q", bot.Source), fmt.Sprintf("%q", wanted.Source))
		// The way to a folder differs between machines, but another name is another program.
		case bot.Dir != "" && wanted.Dir != "" && filepath.Base(bot.Dir) != filepath.Base(wanted.Dir):
			return differs("folder for "+bot.Name, bot.Dir, wanted.Dir)
		}
	}
	return nil
}

// longerTimeout returns the setting that allows, on every board, all that either bot was allowed.
func (p Plan) longerTimeout(a, b Bot) time.Duration {
	if a.Timeout != 0 && b.Timeout != 0 {
		return max(a.Timeout, b.Timeout)
	}
	chosen := max(a.Timeout, b.Timeout)
	if chosen < (Bot{}).TimeLimit(p.Tables[0].Pairs) {
		return 0
	}
	return max(chosen, Bot{}.TimeLimit(p.Tables[len(p.Tables)-1].Pairs))
}

// checkTimeouts refuses to put the games under other time limits where a bot
// has timed out. A game that was finished stands under any limit.
func (l *ledger) checkTimeouts(bots []Bot) error {
	for i, table := range l.plan.Tables {
		for b, bot := range l.plan.Bots {
			e := table.index(bot.Name)
			timedOut := e >= 0 && l.tables[i].Faults[e] != nil && l.tables[i].Faults[e].Kind == game.FaultTimeout
			if timedOut && bot.TimeLimit(table.Pairs) != bots[b].TimeLimit(table.Pairs) {
				return fmt.Errorf("it is from other settings: its timeout differs, and %q has timed out", bot.Name)
			}
		}
	}
	return nil
}
