//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/strategies/game"
)

func parse(t *testing.T, document string) *arena.Result {
	t.Helper()
	result, err := arena.ParseResult([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// eventually gives up only after so long that the machine's speed cannot matter.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for began := time.Now(); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > 45*time.Second {
			t.Fatal("waited in vain until", what)
		}
	}
}

// withPids returns a folder in which fake bots write their process ids.
func withPids(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "pids"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Left to themselves, the bots would sleep for a minute.
func checkAllGone(t *testing.T, dir string, atLeast int) {
	t.Helper()
	pids := strings.Fields(read(t, dir, "pids"))
	if len(pids) < atLeast {
		t.Errorf("only %d processes were started", len(pids))
	}
	for _, word := range pids {
		pid, _ := strconv.Atoi(word)
		checkGone(t, pid)
	}
}

func checkGone(t *testing.T, pid int) {
	t.Helper()
	eventually(t, fmt.Sprint("process ", pid, " had gone"), func() bool { return isGone(pid) })
}

func isGone(pid int) bool {
	status, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/stat")) // A container's init may never reap an orphan.
	return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) || strings.Contains(string(status), ") Z ")
}

// firstMultiple returns the lowest seed whose RANDOM is a multiple of n.
func firstMultiple(t *testing.T, n int32) (seed int) {
	t.Helper()
	referee, err := game.NewReferee(game.Rules{Pairs: 1})
	for ; err == nil; seed++ {
		err = referee.Deal(seed)
		var random int32
		_, _ = referee.Play(t.Context(), func(b *game.Board) error { // It gives up at once.
			random = b.Rand().Int32()
			return nil
		})
		if random%n == 0 {
			return seed
		}
	}
	t.Fatal(err)
	return 0
}

func TestBrokenBotsCostTheGoodOnesNothing(t *testing.T) {
	t.Parallel()
	broken := map[string]struct {
		every         int32
		kind, message string
	}{
		"exits":      {3, "crash", "ended (exit status 3) before sending a location on turn 1"},
		"hangs":      {5, "timeout", "used up its 2s before sending a location on turn 1; it last sent \"ready\", with 4 pairs left; if it is not just slow, end each line and flush stdout"},
		"unfinished": {7, "timeout", `only the unfinished line "0"`},
		"prose":      {11, "protocol", `expected a location on turn 1, got "thinking hard"; it last sent "ready", with 4 pairs left; print anything else to stderr`},
		"endless":    {13, "protocol", `a line over 4 KiB that starts "7777`},
		"illegal":    {17, "illegal-flip", "flipped location -1"},
	}
	dir := withPids(t)
	words := []string{"memarena", "run", "alex", "--pairs", "4", "--games", "100", "--workers", "2", "--timeout", "2s", "--format", "json", "--bot", "deaf=fakebot deaf"}
	for _, mode := range []string{"good", "windows", "floods 10", "lingers"} {
		words = append(words, "--bot", mode+"=fakebot "+mode)
	}
	for mode, b := range broken {
		words = append(words, "--bot", fmt.Sprint(mode, "=fakebot ", mode, " ", b.every))
	}
	document := run(t, dir, 1, words...)
	checkAllGone(t, dir, 11)

	table := parse(t, document).Tables[0]
	if len(table.Rows) != 5 || table.Rows[4].Rank != 2 || table.Rows[4].TotalTurns != table.Rows[1].TotalTurns || len(table.Faults) != 7 {
		t.Fatalf("got %s", document)
	}
	for _, fault := range table.Faults[1:] { // The first is deaf, whose luck decides its kind.
		want := broken[fault.Strategy]
		if string(fault.Kind) != want.kind || !strings.Contains(fault.Message, want.message) || fault.Seed != firstMultiple(t, want.every) {
			t.Errorf("got %+v, want %+v", fault, want)
		}
	}

	if err := os.WriteFile(filepath.Join(dir, "result.json"), []byte(document), 0o666); err != nil {
		t.Fatal(err)
	}
	commands := replayLines(run(t, dir, 1, "memarena", "report", "result.json"))
	for i := 1; i < len(table.Faults); i++ {
		t.Run("replay "+table.Faults[i].Strategy, func(t *testing.T) {
			t.Parallel()
			if got := run(t, dir, 1, "sh", "-c", commands[i]); !strings.HasSuffix(got, "Fault: "+table.Faults[i].Error()+"\n") {
				t.Errorf("%s ends in %s", commands[i], got[max(0, len(got)-300):])
			}
		})
	}
}

// interrupt starts a command, signals it once ready returns, and wants it to end as interrupted.
func interrupt(t *testing.T, dir string, signal syscall.Signal, ready func(stderr *bufio.Reader), words ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	var stdout strings.Builder
	cmd.Dir, cmd.Stdout = dir, &stdout
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	ready(bufio.NewReader(stderr))
	defer time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	if err := errors.Join(cmd.Process.Signal(signal), cmd.Wait()); statusOf(err) != 130 {
		t.Fatalf("%q: got %v, want status 130", words, err)
	}
	return stdout.String()
}

func TestAnInterruptEndsAWrappedBotAndItsWrapper(t *testing.T) {
	t.Parallel()
	dir := withPids(t)
	output := interrupt(t, dir, syscall.SIGINT, func(*bufio.Reader) {
		eventually(t, "both had started", func() bool { return len(strings.Fields(read(t, dir, "pids"))) == 2 })
	}, "memarena", "run", "alex", "--workers", "1", "--timeout", "1h", "--bot", `wrapped=sh -c 'echo $$ >> pids; fakebot hangs; true'`)
	if !strings.Contains(output, "This result is partial") || strings.Contains(output, "not ranked") {
		t.Errorf("got %s", output)
	}
	checkAllGone(t, dir, 2)
}

func TestBotsAreWaitedForTogether(t *testing.T) {
	t.Parallel()
	words := []string{"memarena", "run", "alex", "--pairs", "2", "--games", "2", "--workers", "1"}
	for _, name := range []string{"a", "b", "c"} { // None is ready until all have started.
		words = append(words, "--bot", name+"=sh -c 'touch "+name+"; until [ -e a -a -e b -a -e c ]; do sleep 0.01; done; exec fakebot good'")
	}
	run(t, t.TempDir(), 0, words...)
}

func TestAFirstGameWaitsForTheOtherStarts(t *testing.T) {
	t.Parallel()
	const play = "read game; echo ready; echo 0; read a; [ -e started ] && echo 1; read b"
	run(t, t.TempDir(), 0, "memarena", "run", "alex", "--pairs", "1", "--games", "1", "--workers", "1",
		"--bot", "quick=sh -c 'until [ -e begun ]; do sleep 0.01; done; "+play+"'",
		"--bot", "slow=sh -c 'touch begun; sleep 0.3; touch started; "+play+"'")
}

func TestAnInterruptReportsAFaultOfTheGameThatItCutsShort(t *testing.T) {
	t.Parallel()
	dir := withPids(t)
	output := interrupt(t, dir, syscall.SIGINT, func(*bufio.Reader) {
		eventually(t, "the second bot was playing", func() bool { return strings.Contains(read(t, dir, "pids"), "playing") })
	}, "sh", "-c", `exec "$@" 2>&1`, "sh", "memarena", "run", "alex", "--workers", "1", "--timeout", "1h", "--bot", "first=fakebot exits",
		"--bot", `second=sh -c 'echo ready; echo 0; read game; read reply; echo playing >> pids; exec sleep 60'`)
	if !strings.Contains(output, "ended (exit status 3)") {
		t.Errorf("got %s", output)
	}
}

func TestAnInterruptLeavesAStuckStrategyBehind(t *testing.T) {
	t.Parallel()
	hanging := func(stderr *bufio.Reader) { _, _ = stderr.ReadString('\n') }
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			dir := withPids(t)
			words := []string{"myarena", "run", "mine:does=hang", "--bot", "bot=fakebot lingers", "--pairs", "3", "--workers", "1", "--format", "json"}
			output := interrupt(t, dir, signal, hanging, append(words, "--save", "save.json")...)
			checkAllGone(t, dir, 1)
			table := parse(t, output).Tables[0]
			finished := parse(t, run(t, dir, 0, append(words, "--games", fmt.Sprint(table.Games))...)).Tables[0]
			saved := run(t, dir, 0, "memarena", "report", "save.json", "--format", "json")
			if table.Missing.Count() == 0 || table.Rows[0].TotalTurns != finished.Rows[0].TotalTurns || saved != output {
				t.Errorf("on %v: got %s", signal, output)
			}
			interrupt(t, dir, signal, hanging, "myarena", "replay", "mine:does=hang", "--seed", fmt.Sprint(table.Games))
		})
	}
}

// A scheduler that stops a job signals the bots too, and they may die first.
func TestABotThatIsStoppedWithTheRunHasNoFault(t *testing.T) {
	t.Parallel()
	dir := withPids(t)
	output := interrupt(t, dir, syscall.SIGTERM, func(*bufio.Reader) {
		eventually(t, "the bot had started", func() bool { return strings.HasSuffix(read(t, dir, "pids"), "\n") })
		pid, _ := strconv.Atoi(strings.TrimSpace(read(t, dir, "pids")))
		eventually(t, "the bot had ended", func() bool { return syscall.Kill(pid, syscall.SIGTERM) != nil })
	}, "memarena", "run", "alex", "--workers", "1", "--seeds", "all", "--format", "json", "--bot", "bot=fakebot good")
	if faults := parse(t, output).Tables[0].Faults; len(faults) > 0 {
		t.Errorf("got %v", faults)
	}
}

func TestASuspendedRunCostsABotNothing(t *testing.T) {
	t.Parallel()
	// The run is stopped for longer than a game may take, in the middle of one.
	run(t, withPids(t), 0, "sh", "-c", `memarena run bot --bot "bot=fakebot good" --pairs 4 --games 1000 --workers 1 --timeout 2s &
		until [ -s pids ]; do sleep 0.01; done; sleep 0.1; kill -STOP $!; sleep 2.2; kill -CONT $!; wait $!`)
}

func TestAnInterruptIsNotHeldUpByAPipe(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run(t, dir, 0, "mkfifo", "games")
	interrupt(t, dir, syscall.SIGINT, func(*bufio.Reader) {
		pipe, err := os.Open(filepath.Join(dir, "games"))
		if err == nil {
			t.Cleanup(func() { pipe.Close() })
			_, err = pipe.Read(make([]byte, 1))
		}
		if err != nil {
			t.Fatal(err)
		}
	}, "memarena", "run", "alex", "--seeds", "all", "--per-game", "games")
}

func compile(t testing.TB, source string, flags ...string) string {
	t.Helper()
	need(t, "g++")
	program := filepath.Join(t.TempDir(), "a.out")
	run(t, ".", 0, append([]string{"g++", "-o", program, source}, flags...)...)
	return program
}

func TestTheStarterBots(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"bot.py", "bot.js", "bot.cpp", "Bot.java"} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			flag := "mine='" + strings.Join(starterCommand(t, file), "' '") + "'"
			for _, settings := range []string{"--pairs 1,2,26", "--pairs 5,9 --dealer uniform --known 5", "--pairs 7 --dealer adversary"} {
				for _, table := range playBot(t, flag, "alex --games 10 "+settings) {
					if table.Versus[0].Verdict != arena.Identical {
						t.Errorf("%s: %+v", settings, table.Versus[0])
					}
				}
			}
			replay := []string{"memarena", "replay", "--seed", "1", "--known", "9"}
			got := run(t, ".", 0, append(replay, "--bot", flag)...)
			if "alex"+strings.TrimPrefix(got, "mine") != run(t, ".", 0, replay...) {
				t.Errorf("its flips are not Alex's:\n%s", got)
			}
		})
	}
}

// The test of a class holds the other starters to this one's play under the rule.
func TestTheStarterCanBeBeatenUnderTheMemoryRule(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	const settings = "tracker random --games 20 --pairs 8 --known 5 --memory 1,4 --dealer uniform"
	for _, table := range playBot(t, "mine=python3 ../../docs/examples/bot.py", settings) {
		if table.Rows[1].Strategy != "mine" {
			t.Errorf("under memory %d it is not between tracker and random: %+v", table.Memory, table.Rows)
		}
	}
}

func playBot(t *testing.T, flag, settings string) []arena.Table {
	t.Helper()
	words := append(strings.Fields("memarena run --workers 1 --format json "+settings), "--bot", flag)
	return parse(t, run(t, ".", 0, words...)).Tables
}

func starterCommand(t *testing.T, file string) []string {
	t.Helper()
	source := filepath.Join(repository(t), "docs/examples", file)
	switch filepath.Ext(file) {
	case ".py":
		need(t, "python3")
		return []string{"python3", source}
	case ".js":
		need(t, "node")
		return []string{"node", source}
	case ".java":
		need(t, "javac", "java")
		classes := t.TempDir()
		run(t, ".", 0, "javac", "-J-XX:TieredStopAtLevel=1", "-d", classes, source)
		return []string{"java", "-XX:TieredStopAtLevel=1", "-cp", classes, "Bot"}
	}
	return []string{compile(t, source)}
}

// BenchmarkBot reports a C++ bot's flips a second under the referee, over the
// round trips a second of a bare, blocking echo on the same kind of pipes.
func BenchmarkBot(b *testing.B) {
	spec := arena.Bot{Command: []string{compile(b, "../../docs/examples/bot.cpp", "-O2")}}
	strategy, err := bot.Family(spec, bot.Command(spec), bot.Host{Note: func(string) {}, Abort: func(err error) { b.Fatal(err) }}).New(nil)
	referee, refereeErr := game.NewReferee(game.Rules{Pairs: 26})
	echo := exec.CommandContext(b.Context(), "cat")
	toEcho, inErr := echo.StdinPipe()
	fromEcho, outErr := echo.StdoutPipe()
	if err := errors.Join(err, refereeErr, inErr, outErr, echo.Start()); err != nil {
		b.Fatal(err)
	}
	fromEcho.(*os.File).Fd() // This makes its reads block, as a C program's would.
	b.Cleanup(func() { _ = echo.Wait() })

	var flips int64
	var playing, echoing time.Duration
	line := []byte("12 open\n")
	for seed := 0; b.Loop(); seed++ {
		began := time.Now()
		dealErr := referee.Deal(seed)
		turns, err := referee.Play(b.Context(), strategy.Play)
		played := time.Now()
		for i := int64(0); i < 2*turns && err == nil; i++ {
			if _, err = toEcho.Write(line); err == nil {
				_, err = fromEcho.Read(line)
			}
		}
		if err := errors.Join(dealErr, err); err != nil {
			b.Fatal(err)
		}
		flips, playing, echoing = flips+2*turns, playing+played.Sub(began), echoing+time.Since(played)
	}
	b.ReportMetric(float64(flips)/playing.Seconds(), "flips/s")
	b.ReportMetric(echoing.Seconds()/playing.Seconds(), "of-echo")
}
