package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/memarena/config"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

type playFunc func(*game.Board) error

func (f playFunc) Play(b *game.Board) error { return f(b) }

// A trial is a run's settings. Its entrant "mine" plays as a built-in one.
type trial struct {
	specs, flags string // flags as NAME=VALUE
	mine         string
	before       func() // each game of mine
}

func (c trial) resolve(t *testing.T) config.Run {
	t.Helper()
	sources := config.Sources{
		Isolated: true, Specs: strings.Fields(c.specs), Flags: map[string][]string{"workers": {"1"}},
	}
	for flag := range strings.FieldsSeq(c.flags) {
		name, value, _ := strings.Cut(flag, "=")
		sources.Flags[name] = []string{value}
	}
	settings, err := config.Load(sources)
	if err != nil {
		t.Fatal(err)
	}
	mine := strategies.Family{Name: "mine", New: func(strategies.Params) (strategies.Strategy, error) {
		builtin, err := strategies.Builtin().New(strategies.Entrant{Family: c.mine})
		return playFunc(func(b *game.Board) error {
			if c.before != nil {
				c.before()
			}
			return builtin.Play(b)
		}), err
	}}
	run, err := settings.Resolve(append(strategies.Builtin(), mine))
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func keeperIn(dir string) Keeper {
	return Keeper{Save: filepath.Join(dir, "save.json"), PerGame: filepath.Join(dir, "games.csv"), Every: Every}
}

// finish plays to the end, and returns both files.
func (c trial) finish(t *testing.T, dir string) (save, games string) {
	t.Helper()
	run := c.resolve(t)
	if _, err := keeperIn(dir).Run(t.Context(), run.Runner, run.Plan); err != nil {
		t.Fatal(err)
	}
	return read(t, dir, "save.json"), read(t, dir, "games.csv")
}

// interrupt stops the run in one of mine's games.
func (c trial) interrupt(t *testing.T, keeper Keeper, inGame int64) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var games atomic.Int64
	c.before = func() {
		if games.Add(1) == inGame {
			cancel()
		}
		if inGame == 1 { // It might still finish, and the run must have no game.
			<-t.Context().Done()
		}
	}
	run := c.resolve(t)
	result, err := keeper.Run(ctx, run.Runner, run.Plan)
	if !errors.Is(err, context.Canceled) || result == nil || result.Complete {
		t.Fatalf("the run was not cut short: %v", err)
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestAResumedRunHasTheFilesOfAnUndisturbedOne(t *testing.T) {
	earlier := t.TempDir()
	const flags = "pairs=4,5 games=400 dealer=uniform max-turns=40"
	trial{specs: "mine survey random", flags: flags, mine: "cautious"}.finish(t, earlier)
	against := "against=" + filepath.Join(earlier, "save.json")

	for name, c := range map[string]struct {
		trial
		stopIn      int64
		saved, rows string // what the interrupted run has
	}{
		"bounds": {
			trial{specs: "mine blocks", flags: "pairs=4,5 memory=1,2 games=400", mine: "random"},
			1000, `"memory": 2`, "turns,memory\n4,0,blocks,",
		},
		"dropped": {
			trial{specs: "mine alex random", flags: "pairs=4,5 until=best games=1200", mine: "alex"},
			1500, `"beaten_by": "alex"`, "4,99,random,",
		},
		"changed":   {trial{specs: "mine", flags: against, mine: "alex"}, 600, `"mine@saved"`, "4,399,survey,"},
		"unchanged": {trial{specs: "mine", flags: against, mine: "cautious"}, 600, `"kind"`, "4,399,survey,"},
	} {
		t.Run(name, func(t *testing.T) {
			wantSave, wantGames := c.finish(t, t.TempDir())
			for _, digest := range []bool{true, false} {
				dir := t.TempDir()
				c.interrupt(t, keeperIn(dir), c.stopIn)
				save, games := read(t, dir, "save.json"), read(t, dir, "games.csv")
				if !strings.Contains(save, c.saved) || !strings.Contains(games, c.rows) ||
					strings.Contains(games, "@saved") {
					t.Fatalf("the run was stopped before it had %s and %q", c.saved, c.rows)
				}
				if !digest {
					dropDigest(t, dir)
				}
				// A run that is killed has written past its checkpoint.
				write(t, dir, "games.csv", wantGames+"5,12")
				if save, games := c.finish(t, dir); save != wantSave || games != wantGames {
					t.Errorf("with a digest: %t; the checkpoint is right: %t; the per-game file is right: %t",
						digest, save == wantSave, games == wantGames)
				}
			}
		})
	}
}

func TestExtendingSeveralBounds(t *testing.T) {
	sized := func(games int) trial {
		return trial{specs: "blocks random", flags: fmt.Sprint("pairs=3,4 memory=1,2,10 games=", games)}
	}
	dir := t.TempDir()
	sized(3).finish(t, dir)
	_, got := sized(7).finish(t, dir)
	_, want := sized(7).finish(t, t.TempDir())
	if got != want || strings.Count(got, ",10\n") < 2*2*7 {
		t.Errorf("got\n%s, want\n%s", got, want)
	}

	write(t, dir, "games.csv", strings.Replace(want, ",1\n", ",3\n", 1))
	run := sized(9).resolve(t)
	if _, err := keeperIn(dir).Run(t.Context(), run.Runner, run.Plan); !errors.Is(err, errOtherGames) {
		t.Errorf("with a row of another bound, got %v", err)
	}
}
