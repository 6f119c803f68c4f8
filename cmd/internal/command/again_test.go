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
	result := &arena.Result{Tables: []arena.Table{{Games: 50}}, Plan: arena.Plan{
		Dealer: game.LCG, Tables: []arena.TablePlan{{Pairs: 3}}, SavedSelves: map[string]string{"alex": "alex@saved"},
		Carried: []string{"alex@saved", "survey", "v1", "family"}, Bots: []arena.Bot{{Name: "v1"}},
		Fingerprints: map[string]arena.Fingerprint{"family": {"the Go program": "0"}},
	}}
	for entrants, want := range map[string][2]string{
		"alex alex@saved": {"alex", "alex"},
		"alex@saved alex": {"", "alex"},
		"v1 family":       {"", ""},
		"survey v1":       {"survey", "survey"},         // It is built in, and so plays as it did.
		"mine@saved":      {"mine@saved", "mine@saved"}, // a name of the user's own
	} {
		game, _, _ := strings.Cut(program{}.replay(result, 0, strings.Fields(entrants), 7), " --pairs 3 --seed 7")
		account, _, _ := strings.Cut(program{}.account(result, 0, strings.Fields(entrants)), " --pairs 3 --games 50")
		if strings.TrimPrefix(game, "replay ") != want[0] || strings.TrimPrefix(account, "replay ") != want[1] {
			t.Errorf("%s: got %q and %q, want %q", entrants, game, account, want)
		}
	}
}
