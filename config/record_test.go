package config_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

func TestAPlanComesBackFromItsSettings(t *testing.T) {
	decks := t.TempDir() + "/my decks.txt"
	if err := os.WriteFile(decks, []byte("a b a b\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for text, wantFlags := range map[string]string{
		"":                     "",
		"pairs = [8, 2000]":    "",
		"pairs = 3\nseeds = 7": "",
		"seeds = '1..5,9'":     "",
		"pairs = [4, 26]\nmax-turns = 10000\nsalt = '123'\ndealer = 'uniform'\nknown = 2":                       "--dealer uniform --known 2",
		"pairs = '3..4'\nmemory = [1, 2]\ndealer = 'exhaustive'\nmax-turns = 99":                                "--memory 1 --dealer exhaustive --max-turns 99",
		"until = 'best'\nconfidence = 0.99\nbaseline = 'survey'\nstrategies = ['survey', 'limited:slots=1..3']": "",
		"decks = '" + decks + "'": "--decks " + decks,
		"timeout = '2s'\nstrategies = []\n[[bot]]\nname = 'a \"b\"'\ncommand = ['x', 'y z']\ndir = '/'": "",
	} {
		first, err := resolve(t, text, config.Sources{})
		if err != nil {
			t.Fatal(err)
		}
		encoded, err := config.Encode(first.Plan)
		if err != nil {
			t.Fatal(err)
		}
		second, err := resolve(t, string(encoded), config.Sources{})
		before, _ := json.Marshal(first.Plan)
		after, _ := json.Marshal(second.Plan)
		if err != nil || string(before) != string(after) || first.Plan.Salt != second.Plan.Salt {
			t.Errorf("%q is written as\n%s\nand gives %v\n%s\nnot\n%s", text, encoded, err, after, before)
		}
		if got := strings.Join(config.RuleFlags(first.Plan.Rules(first.Plan.Tables[0])), " "); got != wantFlags {
			t.Errorf("%q: the flags are %s", text, got)
		}
	}
}

func TestAPlanThatSettingsCannotSayIsRefused(t *testing.T) {
	for want, change := range map[string]func(*arena.TablePlan){
		"seeds":      func(table *arena.TablePlan) { table.Seeds = table.Seeds.Below(5) },
		"strategies": func(table *arena.TablePlan) { table.Roster = table.Roster[1:] },
	} {
		run, err := resolve(t, "pairs = [3, 4]", config.Sources{})
		if err != nil {
			t.Fatal(err)
		}
		change(&run.Plan.Tables[1])
		if _, err := config.Encode(run.Plan); fmt.Sprint(err) != "the tables differ in "+want {
			t.Errorf("got %v", err)
		}
	}
}

func TestABotNeedsTheCommandLine(t *testing.T) {
	for _, text := range []string{"[[bot]]\nname = 'mine'\ncommand = 'a'", "strategies = []\n[[bot]]\nname = 'survey'\ncommand = 'a'", "bots = 'class/*'"} {
		settings, err := load(t, text, config.Sources{})
		if err == nil {
			_, err = settings.Resolve(strategies.Builtin())
		}
		if !strings.Contains(fmt.Sprint(err), "bots need the command line") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
