package checkpoint

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/memarena/arena"
)

func small(games string) trial {
	return trial{specs: "mine", flags: "pairs=3 games=" + games, mine: "alex"}
}

func listing(t *testing.T, dir string) string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

// midway returns a session whose checkpoint has 10 games, and a result of 20 for it to save.
func midway(ctx context.Context, t *testing.T, dir string) (*session, *arena.Result) {
	t.Helper()
	small("10").finish(t, dir)
	s := &session{Keeper: keeperIn(dir), ctx: ctx}
	saved, err := s.load()
	if err == nil {
		err = s.start(arena.Progress{Done: 10, Result: func() *arena.Result { return saved }})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.games.close() })
	run := small("20").resolve(t)
	later, err := run.Runner.Run(t.Context(), run.Plan)
	if err != nil {
		t.Fatal(err)
	}
	return s, later
}

func TestNothingIsSavedAfterRowsWereLost(t *testing.T) {
	dir := t.TempDir()
	s, later := midway(t.Context(), t, dir)
	good, lost := read(t, dir, "save.json"), errors.New("the disk failed")
	s.games.fsync = func() error { // Like the system, it tells only once.
		s.games.fsync = nil
		return lost
	}
	err := s.finish(later, s.save(func() *arena.Result { return later }))
	if !errors.Is(err, lost) || read(t, dir, "save.json") != good {
		t.Errorf("got %v, want the failure and the checkpoint as it was", err)
	}
}

func TestAnInterruptLetsASaveFinish(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	dir := t.TempDir()
	s, later := midway(ctx, t, dir)
	err := s.save(func() *arena.Result {
		interrupt()
		return later
	})
	if err != nil {
		t.Fatal(err)
	}
	if saved, err := Read(s.Save); err != nil || Games(saved) != 20 {
		t.Errorf("the checkpoint does not have the 20 games (%v)", err)
	}
}

func TestSlowSavesComeLessOften(t *testing.T) {
	for cost, want := range map[time.Duration]time.Duration{
		0: Every, 500 * time.Millisecond: Every, 3 * time.Second: time.Minute,
	} {
		s := session{Keeper: Keeper{Every: Every}, cost: cost}
		if got := s.interval(); got != want {
			t.Errorf("after a save of %v: got %v, want %v", cost, got, want)
		}
	}
}

func TestAnUnchangedCheckpointIsNotWritten(t *testing.T) {
	dir := t.TempDir()
	small("10").finish(t, dir)
	for _, step := range []struct {
		games   string
		written bool
	}{{"10", false}, {"10 confidence=0.9", true}, {"11 confidence=0.9", true}} {
		long := time.Now().Add(-time.Hour)
		if err := os.Chtimes(filepath.Join(dir, "save.json"), long, long); err != nil {
			t.Fatal(err)
		}
		small(step.games).finish(t, dir)
		info, err := os.Stat(filepath.Join(dir, "save.json"))
		if err != nil || info.ModTime().After(long.Add(time.Minute)) != step.written {
			t.Errorf("with games=%s, want it written: %t (%v)", step.games, step.written, err)
		}
	}
}

func TestAnEarlierPerGameFileOutlastsAnUnfinishedRun(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "games.csv", "good")
	small("1000").interrupt(t, keeperIn(dir), 1)
	if files := listing(t, dir); files != "games.csv" || read(t, dir, "games.csv") != "good" {
		t.Errorf("a run that played nothing left %s", files)
	}
	small("1000").interrupt(t, Keeper{PerGame: filepath.Join(dir, "games.csv")}, 500)
	small("1000").finish(t, dir)
	files := listing(t, dir)
	if files != "games.csv games.csv.earlier save.json" || read(t, dir, "games.csv.earlier") != "good" {
		t.Errorf("an interrupted run and a whole one left %s", files)
	}
}
