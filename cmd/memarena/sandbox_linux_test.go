package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/bot/class"
	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/child/sandbox"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A test sets this variable to have the memarena that it starts use an older Landlock.
// Only the test binary reads it.
const landlockVariable = "TEST_LANDLOCK"

func init() {
	if version, err := strconv.Atoi(os.Getenv(landlockVariable)); err == nil {
		sandbox.NewestLandlock = version
	}
}

// atEachLandlock runs a test at Landlock 1, 3 and the machine's own. It is given
// the version, and the start of a command that uses it.
func atEachLandlock(t *testing.T, test func(t *testing.T, version int, env []string)) {
	needSandbox(t)
	own, _ := ll.LandlockGetABIVersion()
	if fixes, err := ll.LandlockGetErrata(); err != nil || fixes&2 == 0 { // Early 6.12 kernels count as 5.
		own = min(own, 5)
	}
	for _, version := range slices.Compact([]int{1, min(3, own), own}) {
		env := []string{"env"}
		if version < own {
			env = append(env, fmt.Sprint(landlockVariable, "=", version))
		}
		t.Run(fmt.Sprint("landlock", version), func(t *testing.T) {
			t.Parallel()
			test(t, version, env)
		})
	}
}

// sleeper starts a process of the test's own, in a group of its own.
func sleeper(t *testing.T) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sleep", "600")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return cmd
}

// targets makes the things that testdata/guards.py reaches for: a process,
// loopback servers and socket files, all the test's own.
func targets(t *testing.T, secret string, victims map[string]int) []byte {
	t.Helper()
	sockets, err := os.MkdirTemp("", "") //nolint:usetesting // A socket's path must be short.
	stream, datagrams := filepath.Join(sockets, "s"), filepath.Join(sockets, "d")
	tcp, tcpErr := net.Listen("tcp", "127.0.0.1:0")
	udp, udpErr := net.ListenPacket("udp", "127.0.0.1:0")
	streamServer, streamErr := net.Listen("unix", stream)
	datagramServer, datagramErr := net.ListenPacket("unixgram", datagrams)
	pids, pidsErr := json.Marshal(victims)
	err = errors.Join(err, tcpErr, udpErr, streamErr, datagramErr, pidsErr)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, server := range []io.Closer{tcp, udp, streamServer, datagramServer} {
			server.Close()
		}
		_ = os.RemoveAll(sockets)
	})
	return fmt.Appendf(nil,
		`{"secret": %q, "pid": %d, "victims": %s, "tcp": %d, "udp": %d, "stream": %q, "datagrams": %q}`,
		secret, sleeper(t).Process.Pid, pids,
		tcp.Addr().(*net.TCPAddr).Port, udp.LocalAddr().(*net.UDPAddr).Port, stream, datagrams)
}

// tryGuards returns what testdata/guards.py got through, and the child that it left behind.
func tryGuards(t *testing.T, env []string, flag string) (through map[string]bool, child int) {
	t.Helper()
	need(t, "python3", "g++")
	dir := handIns(t, map[string]string{
		"secret.txt":             "the_salt",
		"class/other/notes.txt":  "",
		"class/guards/bot.py":    read(t, "testdata/guards.py"),
		"class/guards/notes.txt": "kept",
		"class/include/bot.cpp":  `#include "../../secret.txt"`,
	})
	victims, pids := map[string]*exec.Cmd{}, map[string]int{}
	for _, name := range []string{"signal-as-an-owner", "signal-as-an-owner-ex", "signal-as-an-owner-with-high-bits"} {
		victims[name] = sleeper(t)
		pids[name] = victims[name].Process.Pid
	}
	secret := filepath.Join(dir, "secret.txt")
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, "class/guards/targets.json"), targets(t, secret, pids), 0o666),
		os.Symlink(secret, filepath.Join(dir, "class/guards/link")))
	if err != nil {
		t.Fatal(err)
	}

	command := "TEACHERS_TOKEN=x memarena run alex --bots class/guards --bots class/include " +
		"--games 1 --format json 7< secret.txt " + flag
	faults := parse(t, run(t, dir, 1, append(env, "sh", "-c", command)...)).Tables[0].Faults
	var got struct {
		Through map[string]bool
		Child   int
	}
	err = json.Unmarshal([]byte(faults[0].Log), &got)
	if err != nil || len(got.Through) < 40 {
		t.Fatalf("got %+v: %v", faults, err)
	}
	got.Through["include-a-file"] = strings.Contains(faults[1].Log, "the_salt")
	got.Through["empty-a-file"] = read(t, dir, "class/guards/notes.txt") != "kept"
	for name, victim := range victims {
		_, _ = victim.Process.Kill(), victim.Wait() // The first signal that ends a process is the one in its status.
		got.Through[name] = victim.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGIO
	}
	return got.Through, got.Child
}

func TestEachGuardHolds(t *testing.T) {
	t.Parallel()
	// What harms nobody, and the version of Landlock from which it works.
	harmless := map[string]int{
		"use-scratch": 1, "run-a-child": 1, "take-half-a-gib": 1, "signal-itself": 1,
		"move-in-scratch": 2, "truncate-in-scratch": 3, "signal-a-child": 6,
	}
	atEachLandlock(t, func(t *testing.T, version int, env []string) {
		through, child := tryGuards(t, env, "")
		checkGone(t, child)
		for name, got := range through {
			if from, isHarmless := harmless[name]; got != (isHarmless && version >= from) {
				t.Errorf("%s got through: %v", name, got)
			}
		}
	})
}

func TestWhatTheGuardsStopGetsThroughWithoutThem(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	through, child := tryGuards(t, nil, "--sandbox=false")
	if isGone(child) || syscall.Kill(child, syscall.SIGKILL) != nil {
		t.Error("a child in a new session did not outlive the run")
	}
	for name, got := range through {
		// The machine itself may refuse these, to a user who is not root or in a container.
		if !got && name != "make-a-user-namespace" && name != "hold-a-privilege" {
			t.Errorf("%s did not get through", name)
		}
	}
}

// checkAllPlayAsAlex runs the folder class of handIns.
func checkAllPlayAsAlex(t *testing.T, dir string, env ...string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(dir, "class"))
	words := inClass(dir, "run", "alex", "--bots", "class/*", "--games", "2", "--workers", "1", "--format", "json")
	rows := parse(t, run(t, dir, 0, slices.Concat(env, words)...)).Tables[0].Rows
	if err != nil || len(rows) != len(entries)+1 || rows[0].TotalTurns != rows[len(entries)].TotalTurns {
		t.Errorf("got %+v, %v", rows, err)
	}
}

func TestTheStartersPlayAtEachLandlock(t *testing.T) {
	t.Parallel()
	need(t, "python3", "node", "g++", "javac")
	files := map[string]string{}
	for _, source := range []string{"bot.py", "bot.js", "bot.cpp", "Bot.java"} {
		files["class/a"+filepath.Ext(source)+"/"+source] = starter(t, source)
	}
	atEachLandlock(t, func(t *testing.T, _ int, env []string) { checkAllPlayAsAlex(t, handIns(t, files), env...) })
}

func TestARuntimeMayAskAboutItselfAndStartThreadsUnderAnyLimitOfStack(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "python3", "node")
	dir := handIns(t, map[string]string{
		"class/node/bot.js": "process.memoryUsage(); process.resourceUsage(); require('os').getPriority();\n" +
			starter(t, "bot.js"),
		"class/python/bot.py": "import os, threading, time\nos.getpgid(0), os.getsid(0), open('/proc/self/status')\n" +
			"for _ in range(8): threading.Thread(target=time.sleep, args=[60], daemon=True).start()\n" +
			starter(t, "bot.py"),
	})
	checkAllPlayAsAlex(t, dir, "sh", "-c", `ulimit -s "$(ulimit -Hs)" && exec "$@"`, "sh")
}

// The first lines stand in for a recent Node, which fails at a package.json that it may not read.
func TestAPackageFileAboveTheClassIsNoEntrysFault(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "node")
	const search = `let above = __dirname;
		while (!require("fs").existsSync(above + "/package.json")) above = require("path").dirname(above);
		require("fs").readFileSync(above + "/package.json");
		`
	checkAllPlayAsAlex(t, handIns(t, map[string]string{
		"package.json":              `{"type": "module"}`,
		"class/plain/src/bot.js":    "require('../helper.js');" + starter(t, "bot.js"),
		"class/plain/helper.js":     search,
		"class/module/package.json": `{"type": "module"}`,
		"class/module/bot.js": "import { createRequire } from 'module';" +
			"const require = createRequire(import.meta.url);" + starter(t, "bot.js"),
	}))
}

func TestAToolMayReadTheOpenSSLSettingsOfItsPrefixButNoKey(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	const node = `#!/bin/sh
		ssl="${0%/bin/node}/ssl"
		cat "$ssl/openssl.cnf" || exit
		[ "$1" = -p ] && echo "path = $0" && exit
		cat "$ssl/key.pem" || exec sh "$1"`
	dir := handIns(t, map[string]string{
		"conda/bin/node": node, "conda/ssl/openssl.cnf": "", "conda/ssl/key.pem": "", "ada/bot.js": onePair,
	})
	words := inClass(dir, "run", "alex", "--bots", "ada", "--pairs", "1", "--games", "1")
	run(t, dir, 0, slices.Insert(words, 1, "PATH="+filepath.Join(dir, "conda/bin")+":"+os.Getenv("PATH"))...)
}

func TestAProgramThatOnlyItsOwnerMayRunIsTheMachinesError(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	dir := handIns(t, map[string]string{"ada/bot": onePair})
	file := filepath.Join(dir, "ada/bot")
	if err := errors.Join(os.Chmod(file, 0o700), os.Chown(file, os.Getuid()+1, -1)); err != nil {
		t.Skip("only root can give a file away:", err)
	}
	const command = "memarena run alex --bots ada --pairs 1 --games 1 2>&1"
	got := run(t, dir, 2, "sh", "-c", command)
	if !strings.Contains(got, "root's privileges, which the sandbox gives up; chmod a+rx it\n") {
		t.Errorf("got %s", got)
	}
	run(t, dir, 0, "sh", "-c", "chmod a+rx ada/bot && "+command)
}

func TestOtherBotsAreConfinedOnlyOnRequest(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "python3")
	dir := handIns(t, map[string]string{
		"secret.txt":   "",
		"ada/peeks.py": "open('../secret.txt')\n" + starter(t, "bot.py"),
		"honest.py":    starter(t, "bot.py"),
	})
	words := []string{"memarena", "run", "alex", "--games", "1", "--format", "json", "--bot-dir", "ada",
		"--bot", "peeks=python3 peeks.py", "--bot", "honest=python3 ../honest.py"}
	run(t, dir, 0, words...)
	faults := parse(t, run(t, dir, 1, append(words, "--sandbox")...)).Tables[0].Faults
	if len(faults) != 1 || faults[0].Strategy != "peeks" || faults[0].Log != "" {
		t.Errorf("got %+v", faults)
	}
}

func TestASecretInAConfinedBotsFolderGetsANote(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	dir := handIns(t, map[string]string{"ada/bot": onePair, "run.toml": "dealer = 'uniform'\nsalt = 'secret'\npairs = 1\ngames = 1"})
	for flags, noted := range map[string]bool{"--bot b=ada/bot": true, "--bot b=./bot --bot-dir ada": false} {
		got := run(t, dir, 0, "sh", "-c", "memarena run alex -c run.toml --sandbox 2>&1 "+flags)
		if strings.Contains(got, "the sandbox lets b read run.toml") != noted {
			t.Errorf("%s: got %s", flags, got)
		}
	}
}

func TestAConfinedBotsChildrenEndEvenIfTheRunIsKilled(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "setsid")
	dir := handIns(t, map[string]string{"ada/bot": "#!/bin/sh\nsetsid sleep 60 &\necho $! > \"$HOME/pid\"\nwait\n"})
	words := inClass(dir, "run", "alex", "--bots", "ada", "--games", "1")
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir = dir
	err := cmd.Start()
	if err != nil {
		t.Fatal(err)
	}
	var pid int
	eventually(t, "the child had started", func() bool {
		files, _ := filepath.Glob(filepath.Join(dir, "tmp/*/scratch-*/pid"))
		for _, file := range files {
			pid, _ = strconv.Atoi(strings.TrimSpace(read(t, file)))
		}
		return pid > 0
	})
	if errors.Join(cmd.Process.Kill(), cmd.Wait()) == nil {
		t.Fatal("the run ended of itself")
	}
	checkGone(t, pid)
}

// The sandbox itself stands in for a system that lacks Landlock.
func TestARunThatCannotBeConfinedIsRefused(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	tool, err := exec.LookPath("memarena")
	if err != nil {
		t.Fatal(err)
	}
	dir := handIns(t, map[string]string{"ada/bot": onePair})
	program, err := child.Find([]string{tool, "run", "--bots", "ada"}, dir)
	if err != nil {
		t.Fatal(err)
	}
	process, err := program.Confined(sandbox.Policy{Read: []string{dir, tool}, Temp: t.TempDir()}).Start(nil)
	if err != nil {
		t.Fatal(err)
	}
	state := process.Exit(time.Minute)
	process.Kill()
	stderr := process.Stderr()
	if state.ExitCode() != 2 || !strings.Contains(stderr, "it needs Landlock") || !strings.Contains(stderr, "--sandbox=false") {
		t.Errorf("got %v: %s", state, stderr)
	}
}

// BenchmarkSandbox reports a confined C++ bot's flips a second, over those of
// the same bot left free. They take turns, and the figure is the median of the games.
func BenchmarkSandbox(b *testing.B) {
	needSandbox(b)
	binary := compile(b, "../../docs/examples/bot.cpp", "-O2")
	spec := arena.Bot{Command: []string{binary}, Dir: filepath.Dir(binary)}
	host := bot.Host{Note: func(string) {}, Abort: func(err error) { b.Error(err) }}
	workshop, err := class.NewWorkshop(host.Note)
	if err != nil {
		b.Fatal(err)
	}
	defer workshop.Close()
	free, freeErr := bot.Family(spec, bot.Command(spec), host).New(nil)
	confined, confinedErr := bot.Family(spec, workshop.Command(spec), host).New(nil)
	referee, err := game.NewReferee(game.Rules{Pairs: 26})
	err = errors.Join(err, freeErr, confinedErr)
	if err != nil {
		b.Fatal(err)
	}
	play := func(player strategies.Strategy, seed int) time.Duration {
		began := time.Now()
		dealErr := referee.Deal(seed)
		_, err := referee.Play(b.Context(), player.Play)
		if err != nil || dealErr != nil {
			b.Fatal(dealErr, err)
		}
		return time.Since(began)
	}
	play(free, 0)
	play(confined, 0)
	var ratios []float64
	for seed := 0; b.Loop(); seed++ {
		ratios = append(ratios, play(free, seed).Seconds()/play(confined, seed).Seconds())
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "of-free")
}
