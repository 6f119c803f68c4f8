//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// agent is a bot that never repeats itself, and often slips. It writes a line to the file "begun" for each game,
// and one to "started" for each process. With the file "outage" or "stall", it fails in every game past the N-th.
func agent() {
	appendLine := func(name, line string) int {
		file, _ := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		fmt.Fprintln(file, line)
		text, _ := os.ReadFile(name)
		return strings.Count(string(text), "\n")
	}
	failsAfter := func(name string, games int) bool {
		var last int
		text, _ := os.ReadFile(name)
		_, err := fmt.Sscan(string(text), &last)
		return err == nil && games > last
	}
	appendLine("started", "")
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		var pairs, random int
		_, _ = fmt.Sscanf(in.Text(), "game %d 0 %d", &pairs, &random)
		games := appendLine("begun", fmt.Sprint(random))
		fmt.Println("ready")
		fmt.Fprintln(os.Stderr, "thinking about game", random)
		for flips := 0; !strings.HasSuffix(in.Text(), "done"); flips++ {
			if flips == 1 && failsAfter("outage", games) {
				fmt.Fprintln(os.Stderr, "503 from the model")
				os.Exit(1)
			}
			if flips == 1 && failsAfter("stall", games) {
				appendLine("stalled", "")
				time.Sleep(time.Minute)
			}
			fmt.Println(rand.IntN(2*pairs + 1))
			if !in.Scan() {
				return
			}
		}
	}
}

type loggedGame struct {
	Seed   int
	Flips  []int
	End    string
	Turns  int64
	Stderr string
}

// loggedGames returns the last line of each seed, and the number of lines.
func loggedGames(t *testing.T, dir string) (games map[int]loggedGame, lines int) {
	t.Helper()
	games = map[int]loggedGame{}
	for line := range strings.Lines(read(t, dir, "games.jsonl")) {
		var g loggedGame
		if err := json.Unmarshal([]byte(line), &g); err != nil {
			t.Fatal(err)
		}
		games[g.Seed], lines = g, lines+1
	}
	return games, lines
}

func TestNoFinishedGameIsPlayedTwice(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shell := func(status int, script string) string { return run(t, dir, status, "sh", "-c", script) }
	count := func(name string) int { return strings.Count(read(t, dir, name), "\n") }
	const play = "memarena run alex --bot mine=agent --pairs 2 --dealer uniform --salt pepper --budget 12 --workers 1 " +
		"--log games.jsonl --save run.json --format json "

	// A kill in game 8, which also cuts a line short.
	shell(0, "echo 7 > stall")
	killed := exec.CommandContext(t.Context(), "sh", "-c", "exec "+play+"--games 30 --timeout 1h")
	killed.Dir = dir
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "it stalled", func() bool { _, err := os.Stat(filepath.Join(dir, "stalled")); return err == nil })
	if text := shell(2, play+"2>&1"); !strings.Contains(text, "games.jsonl is in use") {
		t.Errorf("a second run got %s", text)
	}
	_, _ = killed.Process.Kill(), killed.Wait()
	shell(0, `rm stall; printf '{"strategy":"mine","deck":[0,1' >> games.jsonl`)

	// An outage in game 26, which the checkpoint keeps as a fault.
	notes := shell(1, "echo 26 > outage; "+play+"--games 30 2>&1 > /dev/null")
	for _, want := range []string{"7 games came from games.jsonl", "crash on seed 25", "--timeout", "--log", "503 from the model"} {
		if !strings.Contains(notes, want) {
			t.Errorf("%q is not in %s", want, notes)
		}
	}

	// A resume with a longer time-out, one with more games, and a run with nothing to play.
	shell(0, "rm outage; "+play+"--games 30 --timeout 1m")
	result := parse(t, shell(0, play+"--games 40"))
	processes := count("started")
	again := parse(t, shell(0, "rm run.json; "+play+"--games 40"))
	reported := parse(t, shell(0, "memarena report games.jsonl --format json"))
	if !reflect.DeepEqual(again.Tables, result.Tables) || !reflect.DeepEqual(reported.Tables, result.Tables) {
		t.Errorf("the run has %+v,\nthe log %+v,\nand its report %+v", result.Tables, again.Tables, reported.Tables)
	}

	games, lines := loggedGames(t, dir)
	var total int64
	ends := map[string]bool{}
	for seed, g := range games {
		total, ends[g.End] = total+g.Turns, true
		checkReplay(t, dir, seed, g)
	}
	if row, _ := result.Tables[0].Row("mine"); row.TotalTurns != total || len(ends) != 2 || !ends["stopped"] {
		t.Errorf("the log has %d turns and the ends %v; the row is %+v", total, ends, row)
	}
	// Only the two games that never finished were begun twice.
	if count("begun") != 42 || lines != 41 || len(games) != 40 || count("started") != processes {
		t.Errorf("%d games were begun by %d processes, and the log has %d lines", count("begun"), count("started"), lines)
	}
	if info, _ := os.Stat(filepath.Join(dir, "games.jsonl")); info.Mode() != 0o600 {
		t.Errorf("the mode of the log is %v", info.Mode())
	}
	if strings.Contains(read(t, dir, "games.jsonl"), "pepper") {
		t.Error("the log has the salt")
	}
}

func checkReplay(t *testing.T, dir string, seed int, g loggedGame) {
	t.Helper()
	text := run(t, dir, 0, "sh", "-c", fmt.Sprint("memarena replay mine --log games.jsonl --format json 2> wrote --seed ", seed))
	var replayed struct {
		Turns []struct{ Locations []int }
		Score int64
	}
	if err := json.Unmarshal([]byte(text), &replayed); err != nil {
		t.Fatal(err)
	}
	var flips []int
	for _, turn := range replayed.Turns {
		flips = append(flips, turn.Locations...)
	}
	if !slices.Equal(flips, g.Flips) || replayed.Score != g.Turns {
		t.Errorf("seed %d: the replay has %v, and the log %v", seed, flips, g.Flips)
	}
	if wrote := read(t, dir, "wrote"); strings.Count(wrote, "thinking about game") != 1 || !strings.Contains(wrote, g.Stderr) {
		t.Errorf("seed %d: the bot is said to have written %q", seed, wrote)
	}
}

func TestAClassWithALog(t *testing.T) {
	t.Parallel()
	dir := handIns(t, map[string]string{"class/ada/bot": tryAll, "class/empty/notes.txt": ""})
	play := func(status int, more ...string) string {
		words := slices.Concat([]string{"run", "limited", "--bots", "class/*", "--pairs", "4", "--memory", "2"}, more)
		return run(t, dir, status, slices.Concat([]string{"sh", "-c", `"$@" 2>&1`, "sh"}, inClass(dir, words...))...)
	}
	expect := func(text, want string) {
		t.Helper()
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
	_, salt, _ := strings.Cut(play(1, "--games", "3", "--log", "games.jsonl"), "give --salt ")
	salt, _, _ = strings.Cut(salt, ".")
	second := play(1, "--games", "5", "--log", "games.jsonl")
	expect(second, "3 games came from games.jsonl, which has gained 2")
	expect(second, "give --salt "+salt+".")
	expect(run(t, dir, 0, "memarena", "report", "games.jsonl"), "give --salt "+salt+".")
	expect(play(2, "--log", "games.jsonl", "--salt", "mine"), "its salt differs")
	expect(play(2, "--log", "class/ada/games.jsonl"), `which the entry "ada" may read`)

	run(t, dir, 0, "cp", "-r", "class/ada", "class/late")
	expect(play(2, "--log", "games.jsonl", "--recheck=false"), "was drawn for other entries")
	expect(play(2, "--log", "games.jsonl", "--salt", salt), "was drawn for other entries")
	if got := run(t, dir, 0, "ls", "class/ada"); got != "bot\n" {
		t.Errorf("the entry's folder holds %s", got)
	}
}

func TestAConfinedBotCannotBeGivenALogToRead(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	dir := handIns(t, map[string]string{"mine/bot": onePair})
	const play = "memarena run b --bot b=./bot --bot-dir mine --sandbox --pairs 1 --games 1 2>&1 --log "
	if text := run(t, dir, 2, "sh", "-c", play+"mine/games.jsonl"); !strings.Contains(text, "may read") {
		t.Errorf("got %s", text)
	}
	run(t, dir, 0, "sh", "-c", play+"games.jsonl")
}

// BenchmarkLog gives the ratios of docs/performance.md.
func BenchmarkLog(b *testing.B) {
	need(b, "g++")
	dir := b.TempDir()
	run(b, ".", 0, "g++", "-O2", "-o", filepath.Join(dir, "bot"), "../../docs/examples/bot.cpp")
	run(b, ".", 0, "go", "build", "-o", filepath.Join(dir, "memarena"), ".")
	play := func(games int, more string) timing {
		return timing{fmt.Sprint("./memarena run b --isolated --bot b=./bot --workers 1 --games ", games, more), games}
	}
	b.Run("logging", func(b *testing.B) {
		reportRatios(b, func() (float64, float64) {
			_ = os.Remove(filepath.Join(dir, "new.jsonl"))
			return play(500, " --log new.jsonl").perGame(b, dir, true), play(500, "").perGame(b, dir, true)
		})
	})
	play(2_000, " --log few.jsonl").perGame(b, dir, true)
	play(20_000, " --log many.jsonl").perGame(b, dir, true)
	b.Run("report", func(b *testing.B) {
		reportRatios(b, func() (float64, float64) {
			return timing{"./memarena report many.jsonl", 20_000}.perGame(b, dir, true),
				timing{"./memarena report few.jsonl", 2_000}.perGame(b, dir, true)
		})
	})
}
