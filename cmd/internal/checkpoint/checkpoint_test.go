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

	"github.com/cespare/xxhash/v2"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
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
	newFlaky := func(p strategies.Params) (strategies.Strategy, error) {
		alex, err := strategies.Builtin()[0].New(p)
		return flaky{alex}, err
	}
	catalog := append(strategies.Builtin(), strategies.Family{Name: `flaky, "1"`, New: newFlaky})
	settings, err := config.Load(config.Sources{
		Isolated: true, Specs: []string{"random", "forgetful", `flaky, "1"`},
		Flags: map[string][]string{"pairs": {"3,5"}, "games": {games}},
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

// dropDigest makes a checkpoint like those of the releases that recorded none.
func dropDigest(t *testing.T, dir string) {
	t.Helper()
	path := filepath.Join(dir, "save.json")
	saved, err := Read(path)
	if err != nil || saved.PerGame == nil {
		t.Fatalf("the checkpoint has no digest (%v)", err)
	}
	saved.PerGame = nil
	if err := files.Replace(path, 0o666, saved.WriteJSON); err != nil {
		t.Fatal(err)
	}
}

func TestAPerGameFileOfOtherGamesIsRefused(t *testing.T) {
	dir := t.TempDir()
	outcome(t, dir, "100")
	good := read(t, dir, "games.csv")
	refuses := func(bad, want string) {
		t.Helper()
		checkpoint := read(t, dir, "save.json")
		write(t, dir, "games.csv", bad)
		_, err := keep(dir, "200", 0)
		untouched := read(t, dir, "games.csv") == bad && read(t, dir, "save.json") == checkpoint
		if !strings.Contains(fmt.Sprint(err), want) || !untouched {
			t.Errorf("got %v, want %s and both files untouched", err, want)
		}
	}
	refusesWhatIsPlainlyOther := func() {
		refuses(good[:len(good)-1], "it lacks games")
		refuses("notes\n", "the header")
		refuses(strings.Replace(good, "3,7,random,", "3,7,random,1", 1), "not those of the checkpoint")
		refuses(strings.Replace(good, "3,7,random,", "3,7,modnar,", 1), "not those of the checkpoint")
		refuses(strings.Replace(good, "3,0,", "4,0,", 1), "not those of the checkpoint")
		refuses(strings.Replace(good, "3,0,", strings.Repeat("x", 1<<17), 1), "not those of the checkpoint")
	}
	refusesWhatIsPlainlyOther()
	refuses(strings.Replace(good, "3,7,random,", "3,6,random,", 1), "not those of the checkpoint")
	dropDigest(t, dir)
	refusesWhatIsPlainlyOther()
}

func TestTheDigestIsAsDocumented(t *testing.T) {
	dir := t.TempDir()
	outcome(t, dir, "10")
	outcome(t, dir, "20") // which puts the rows in another order, after the last save
	games := read(t, dir, "games.csv")
	want := arena.Digest{Bytes: int64(len(games))}
	_, rows, _ := strings.Cut(games, "\n")
	for row := range strings.Lines(rows) {
		want.Hash += xxhash.Sum64String(row)
	}
	saved, err := Read(filepath.Join(dir, "save.json"))
	if err != nil || saved.PerGame == nil || *saved.PerGame != want {
		t.Errorf("want the digest %v (%v)", want, err)
	}
}
