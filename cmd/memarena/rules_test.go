//go:build unix

package main

import (
	"encoding/csv"
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

// ruleFlags has two values for each field of game.Rules. A bot plays them on 21
// pairs, or on the 21 of the decks, unless they say otherwise.
var ruleFlags = map[string][2]string{
	"Pairs":    {"--pairs 22", "--pairs 23"},
	"Dealer":   {"--dealer uniform", "--dealer adversary"},
	"Known":    {"--known 1", "--known 2"},
	"Salt":     {"--dealer uniform", "--dealer uniform --salt pepper"},
	"MaxTurns": {"--max-turns 9000", "--max-turns 9001"},
	"Budget":   {"--budget 9000", "--budget 9001"},
	"Memory":   {"--memory 30", "--memory 31"},
	"Decks":    {"--decks one.txt", "--decks two.txt"},
}

// The bot fails on any board of over 20 pairs, which check meets only in the user's own tables.
func TestEveryRuleTravelsWhole(t *testing.T) {
	t.Parallel()
	deck := strings.Repeat("a b c d e f g h i j k l m n o p q r s t u ", 2) + "\n"
	dir := handIns(t, map[string]string{"one.txt": deck, "two.txt": deck + deck})
	for field := range reflect.TypeFor[game.Rules]().Fields() {
		t.Run(field.Name, func(t *testing.T) {
			t.Parallel()
			flags, listed := ruleFlags[field.Name]
			if !listed {
				t.Fatal("give this rule its flags in ruleFlags")
			}
			one, other := whereRulesShow(t, dir, flags[0]), whereRulesShow(t, dir, flags[1])
			for place, text := range one {
				if text == other[place] || strings.Contains(other[place], "pepper") {
					t.Errorf("%s has %q for %s, and %q for %s", place, text, flags[0], other[place], flags[1])
				}
			}
		})
	}
}

func whereRulesShow(t *testing.T, dir, flags string) map[string]string {
	t.Helper()
	if !strings.Contains(flags, "--pairs") && !strings.Contains(flags, "--decks") {
		flags += " --pairs 21"
	}
	play := func(words ...string) string {
		return run(t, dir, 1, slices.Concat(words, []string{"--bot", "b=fakebot small"}, strings.Fields(flags))...)
	}
	table := play("memarena", "run", "b", "--games", "1")
	heading, _, _ := strings.Cut(table, "\n")
	rows, err := csv.NewReader(strings.NewReader(play("memarena", "run", "b", "--games", "1", "--format", "csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	log := filepath.Join(t.TempDir(), "log.jsonl")
	var logged struct{ Rules json.RawMessage }
	if !strings.Contains(flags, "adversary") { // It has no log, and so differs from any other dealer.
		play("memarena", "run", "b", "--games", "1", "--log", log)
		if err := json.Unmarshal([]byte(read(t, log)), &logged); err != nil {
			t.Fatal(err)
		}
	}
	return map[string]string{
		"the log":             string(logged.Rules),
		"the table's heading": heading,
		"the replay command":  replayLines(table)[0],
		"the CSV":             strings.Join(rows[1], ","), // The bot has a fault, and so no figures.
		"the game of check":   replayLines(play("memarena", "check"))[0],
	}
}
