//go:build unix

package main

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// In these runs, mine plays some games and then hangs, saying so on stderr.
const hangs = "myarena run mine:does=hang --pairs 3 --workers 1"

func awaitHanging(stderr *bufio.Reader) { _, _ = stderr.ReadString('\n') }

func TestAnInterruptedRunKeepsTheEarlierReport(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run(t, dir, 0, "memarena", "run", "alex", "--games", "5", "-o", "out.json", "--per-game", "games.csv")
	report, games := read(t, dir, "out.json"), read(t, dir, "games.csv")

	interrupt(t, dir, syscall.SIGTERM, func(*bufio.Reader) {
		eventually(t, "the bot had started", func() bool { _, err := os.Stat(filepath.Join(dir, "started")); return err == nil })
	}, "memarena", "run", "alex", "--bot", "b=sh -c ': > started; sleep 60'", "-o", "out.json", "--per-game", "games.csv")
	if got := run(t, dir, 0, "ls", "-A"); got != "games.csv\nout.json\nstarted\n" || read(t, dir, "out.json") != report || read(t, dir, "games.csv") != games {
		t.Errorf("a run that played nothing changed a file; there are\n%s", got)
	}

	interrupt(t, dir, syscall.SIGINT, func(*bufio.Reader) {
		eventually(t, "it hung", func() bool { text, _ := os.ReadFile(filepath.Join(dir, "log")); return len(text) > 0 })
	}, "sh", "-c", "exec "+hangs+" -o out.json --per-game games.csv 2> log")
	for name, want := range map[string]string{"out.json": report, "games.csv": games} {
		if log := read(t, dir, "log"); read(t, dir, name+".earlier") != want || !strings.Contains(log, "kept as "+name+".earlier\n") {
			t.Errorf("%s is lost; stderr is\n%s", name, log)
		}
	}
	if result := parse(t, read(t, dir, "out.json")); result.Complete || result.Tables[0].Games == 0 {
		t.Error("the new report does not have the games that were finished")
	}
}

func TestAFailedRunKeepsTheEarlierReport(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	dir := t.TempDir()
	run(t, dir, 0, "memarena", "run", "alex", "-o", "out.md")
	report := read(t, dir, "out.md")
	log := run(t, dir, 2, "sh", "-c", "memarena run -o out.md --per-game /dev/full --save save.json 2>&1")
	if !strings.Contains(log, "kept as out.md.earlier") || read(t, dir, "out.md.earlier") != report || !strings.Contains(read(t, dir, "out.md"), "partial") {
		t.Errorf("stderr is\n%s", log)
	}
	if got := run(t, dir, 0, "ls", "-A"); got != "out.md\nout.md.earlier\n" {
		t.Errorf("games that have no row must not be saved, but there are\n%s", got)
	}
}

func TestASecondRunKeepsOffTheFilesOfTheFirst(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output := interrupt(t, dir, syscall.SIGINT, func(stderr *bufio.Reader) {
		awaitHanging(stderr)
		for _, flags := range []string{"--per-game games.csv", "-o ./games.csv", "--per-game save.json", "--save save.json"} {
			if got := run(t, dir, 2, "sh", "-c", "memarena run alex "+flags+" 2>&1"); !strings.Contains(got, "in use by another run") {
				t.Errorf("%s: got %s", flags, got)
			}
		}
	}, strings.Fields(hangs+" --per-game games.csv --save save.json --format json")...)
	games := read(t, dir, "games.csv")
	if int64(strings.Count(games, ",mine:does=hang,")) != parse(t, output).Tables[0].Games || strings.Contains(games, "alex") {
		t.Errorf("got\n%s", games)
	}
}

func TestSIGQUITIsAnInterrupt(t *testing.T) {
	t.Parallel()
	dir := withPids(t)
	wrapped := `wrapped=sh -c 'fakebot lingers; true'`
	interrupt(t, dir, syscall.SIGQUIT, awaitHanging, append(strings.Fields(hangs), "--save", "save.json", "--bot", wrapped)...)
	checkAllGone(t, dir, 1)
	games := parse(t, read(t, dir, "save.json")).Tables[0].Seeds
	if games.Count() == 0 {
		t.Fatal("no game was saved")
	}
	_, last, _ := strings.Cut(games.String(), "..")
	interrupt(t, dir, syscall.SIGQUIT, awaitHanging, "sh", "-c", "exec myarena replay mine:does=hang --pairs 3 -o game.html --seed $(("+last+" + 1))")
	if got := run(t, dir, 0, "ls", "-A"); got != "pids\nsave.json\n" {
		t.Errorf("there are\n%s", got)
	}
}
