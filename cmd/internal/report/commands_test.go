package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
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
	roster := &result.Plan.Tables[0].Roster
	for _, name := range []string{"mine", "alex"} {
		*roster = append(*roster, strategies.Entrant{Name: name + arena.SavedSuffix, Family: name})
	}

	s := Sheet(nil, result, 0)
	if len(s.Losses) == 0 || len(s.MoreLosses) == 0 || s.Faults[0].Command != "" {
		t.Fatalf("got %+v", s)
	}
	for _, loss := range s.Losses {
		has(t, loss.Text, "mine@saved")
		has(t, loss.Command, fmt.Sprintf("replay mine --pairs 3 --seed %d --dealer uniform", loss.Seed))
	}
}

func TestPublishedPathsNameNoFolders(t *testing.T) {
	top, err := filepath.Abs("/")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		dirs  string
		entry bool
		want  []string
	}{
		{"/home/t/course", false, []string{""}},
		{"/home/t/course /home/t/course/old near", false, []string{"", "old", "near"}},
		{"../../home/t/course ../../home/t/course/old", false, []string{"", "old"}},
		{"/home/t/ab /home/t/a", false, []string{"ab", "a"}},
		{"/home/t/class/Ann", true, []string{"Ann"}},
		{"/home/t/a /srv/x/b", false, []string{"a", "b"}},
	} {
		result := new(arena.Result)
		for dir := range strings.FieldsSeq(c.dirs) {
			if dir[0] == '/' {
				dir = filepath.Join(top, dir)
			}
			result.Plan.Bots = append(result.Plan.Bots, arena.Bot{Dir: dir, Entry: c.entry})
		}
		published, moved := withoutFolders(result)
		var got []string
		for _, bot := range published.Plan.Bots {
			got = append(got, bot.Dir)
		}
		if !slices.Equal(got, c.want) || !moved || filepath.IsLocal(result.Plan.Bots[0].Dir) || result.Plan.Bots[0].Dir == "" {
			t.Errorf("%s: got %q, want %q", c.dirs, got, c.want)
		}
	}
}
