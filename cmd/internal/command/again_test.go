package command

import (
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
		r := replayer{rules: game.Rules{Pairs: 3, Dealer: c.dealer}, bots: bots}
		got, _, _ := strings.Cut(r.command(strings.Split(c.names, ","), 7), " --pairs 3 --seed 7")
		unquoted := strings.NewReplacer("'", "", `"`, "").Replace
		if unquoted(got) != "replay "+unquoted(c.want) {
			t.Errorf("%s: got %s, want %s", c.names, got, c.want)
		}
	}
}

func TestOnlyTheLivingAreReplayed(t *testing.T) {
	result := &arena.Result{Plan: arena.Plan{Dealer: game.LCG,
		Tables: []arena.TablePlan{{Pairs: 3}}, SavedSelves: map[string]string{"alex": "alex@saved"},
	}}
	for entrants, want := range map[string]string{
		"alex@saved alex": "replay alex --pairs 3 --seed 7 --isolated",
		"alex@saved":      "",
		"mine@saved":      "replay mine@saved --pairs 3 --seed 7 --isolated", // a name of the user's own
	} {
		if got := (program{}).replay(result, 0, strings.Fields(entrants), 7); got != want {
			t.Errorf("%s: got %q, want %q", entrants, got, want)
		}
	}
}
