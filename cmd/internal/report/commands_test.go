package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
)

func TestWhoACommandReplays(t *testing.T) {
	bots := []arena.Bot{
		{Name: "plain", Command: []string{"./bot"}},
		{Name: "caged", Command: []string{"./bot"}, Dir: "old", Sandbox: true},
		{Name: "Ann [2]", Dir: "class/Ann [2]", Entry: true, Sandbox: true},
		{Name: "Bo", Dir: "class/Bo", Entry: true, Sandbox: true},
		{Name: "Cy", Dir: "class/Cy", Entry: true, Timeout: time.Second},
	}
	for _, c := range []struct {
		dealer      game.Dealer
		names, want string
	}{
		{game.LCG, "alex,survey", "alex survey"},
		{game.Adversary, "alex,survey", "alex"},
		{game.LCG, "alex,caged", "alex --bot 'caged=./bot' --bot-dir old --sandbox=true"},
		{game.LCG, "plain,caged", "--bot 'plain=./bot'"},
		{game.LCG, "Ann [2],Bo", `--bots 'class/Ann [[]2]' --bots class/Bo`},
		{game.LCG, "Cy", "--bots class/Cy --timeout 1s --sandbox=false"},
	} {
		r := replayer{plan: arena.Plan{Dealer: c.dealer, Bots: bots}, table: arena.TablePlan{Pairs: 3}}
		got, _, _ := strings.Cut(r.command(strings.Split(c.names, ","), 7), " --pairs 3 --seed 7")
		unquoted := strings.NewReplacer("'", "", `"`, "").Replace
		if unquoted(got) != "replay "+unquoted(c.want) {
			t.Errorf("%s: got %s, want %s", c.names, got, c.want)
		}
	}
}

func TestOnlyTheLivingAreReplayed(t *testing.T) {
	result := resultOf(t, "alex random --games=40 --pairs=3 --dealer=uniform", "mine", "mine2")
	table := &result.Tables[0]
	for i := range table.Versus {
		for _, name := range []*string{&table.Versus[i].A, &table.Versus[i].B} {
			*name = strings.Replace(*name, "mine2", "mine"+arena.SavedSuffix, 1)
		}
	}
	table.Faults = []arena.Fault{{Strategy: "alex" + arena.SavedSuffix}}
	result.Plan.SavedSelves = map[string]string{"mine": "mine@saved", "alex": "alex@saved"}

	s := Sheet(nil, result, 0)
	if len(s.Losses) == 0 || len(s.MoreLosses) == 0 || s.Faults[0].Command != "" {
		t.Fatalf("got %+v", s)
	}
	for _, loss := range s.Losses {
		has(t, loss.Text, "mine@saved")
		has(t, loss.Command, fmt.Sprintf("replay mine --pairs 3 --seed %d --dealer uniform", loss.Seed))
	}
}
