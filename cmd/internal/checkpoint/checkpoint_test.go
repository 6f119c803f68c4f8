package checkpoint

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// TestMain makes the test binary a run that can be killed, if it is given a folder.
func TestMain(m *testing.M) {
	if dir := os.Getenv("RUN_IN"); dir != "" {
		_, err := keep(dir, "20000", 2*time.Millisecond)
		fmt.Println(err)
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// A flaky plays as Alex, but fails about one game in 500.
type flaky struct{ strategies.Strategy }

func (f flaky) Play(b *game.Board) error {
	if b.Rand().IntN(500) == 0 {
		return nil
	}
	return f.Strategy.Play(b)
}

// keep runs with a checkpoint and a per-game file in a folder, saving as often as it can.
func keep(dir, games string, pause time.Duration) (*arena.Result, error) {
	catalog := append(strategies.Builtin(), strategies.Family{Name: `flaky, "1"`, New: func(p strategies.Params) (strategies.Strategy, error) {
		alex, err := strategies.Builtin()[0].New(p)
		return flaky{alex}, err
	}})
	settings, err := config.Load(config.Sources{
		Isolated: true, Specs: []string{"random", "forgetful", `flaky, "1"`}, Flags: map[string][]string{"pairs": {"3,5"}, "games": {games}},
	})
	if err != nil {
		return nil, err
	}
	run, err := settings.Resolve(catalog)
	if err != nil {
		return nil, err
	}
	newRandom := catalog[6].New
	catalog[6].New = func(p strategies.Params) (strategies.Strategy, error) { // A slow random spreads the run over all the kills.
		random, err := newRandom(p)
		return slow{random, new(int), pause}, err
	}
	if pause > 0 {
		run.Runner.OnProgress = func(arena.Progress) error { _, err := fmt.Println("playing"); return err }
	}
	keeper := Keeper{Save: filepath.Join(dir, "save.json"), PerGame: filepath.Join(dir, "games.csv")}
	return keeper.Run(context.Background(), run.Runner, run.Plan)
}

type slow struct {
	strategies.Strategy
	games *int
	pause time.Duration
}

func (s slow) Play(b *game.Board) error {
	if *s.games++; *s.games%10 == 0 {
		time.Sleep(s.pause)
	}
	return s.Strategy.Play(b)
}

// outcome finishes the run in a folder, and returns its result and both files.
func outcome(t *testing.T, dir, games string) string {
	t.Helper()
	result, err := keep(dir, games, 0)
	if err != nil {
		t.Fatal(err)
	}
	printed, err := json.Marshal(result)
	if err != nil {
		t.Fatal(err)
	}
	return string(printed) + read(t, dir, "save.json") + read(t, dir, "games.csv")
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestKilledAtRandomMoments(t *testing.T) {
	dir, dice, saves := t.TempDir(), rand.New(rand.NewPCG(6, 7)), map[int64]bool{}
	for range 20 {
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), "RUN_IN="+dir, "GOMAXPROCS=2")
		stdout, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		// The first line comes before any game, and each later one after a save.
		for range 1 + dice.IntN(2) {
			var line string
			if _, err := fmt.Fscanln(stdout, &line); line != "playing" && line != "<nil>" {
				t.Fatalf("the run said %q, %v", line, err)
			}
		}
		time.Sleep(time.Duration(dice.IntN(120)) * time.Millisecond)
		_, _ = cmd.Process.Kill(), cmd.Wait()
		if saved, err := Read(filepath.Join(dir, "save.json")); err == nil && !saved.Complete {
			saves[saved.Tables[0].Games+saved.Tables[1].Games] = true
		}
	}
	if len(saves) < 5 {
		t.Errorf("the kills left only %d different checkpoints", len(saves))
	}
	if outcome(t, dir, "20000") != outcome(t, t.TempDir(), "20000") {
		t.Error("the files differ from those of an undisturbed run")
	}
}

func TestExtendingSeveralBoards(t *testing.T) {
	dir := t.TempDir()
	outcome(t, dir, "100")
	want := outcome(t, t.TempDir(), "3000")
	if !strings.Contains(want, "gave-up") {
		t.Error("the run has no fault")
	}
	for _, state := range []string{"extended", "already done"} {
		if outcome(t, dir, "3000") != want {
			t.Errorf("%s, the files differ from those of an undisturbed run", state)
		}
	}
}

func TestAPerGameFileOfOtherGamesIsRefused(t *testing.T) {
	dir := t.TempDir()
	outcome(t, dir, "100")
	good, checkpoint := read(t, dir, "games.csv"), read(t, dir, "save.json")
	for want, bad := range map[string]string{
		"it lacks 1 game":       good[:len(good)-1],
		"the header":            "notes\n",
		"do not add up":         strings.Replace(good, "3,7,random,", "3,7,random,1", 1),
		"is not the next game":  strings.Replace(good, "3,7,random,", "3,6,random,", 1),
		"line 2 is not the nex": strings.Replace(good, "3,0,", "4,0,", 1),
	} {
		if err := os.WriteFile(filepath.Join(dir, "games.csv"), []byte(bad), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := keep(dir, "200", 0); !strings.Contains(fmt.Sprint(err), want) || read(t, dir, "games.csv") != bad || read(t, dir, "save.json") != checkpoint {
			t.Errorf("got %v, want %s and both files untouched", err, want)
		}
	}
}
