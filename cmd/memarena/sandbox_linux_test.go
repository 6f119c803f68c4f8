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

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/bot"
	"example.com/memarena/cmd/internal/bot/class"
	"example.com/memarena/cmd/internal/child"
	"example.com/memarena/cmd/internal/child/sandbox"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// targets makes the things that testdata/guards.py reaches for: a process,
// loopback servers and socket files, all the test's own.
func targets(t *testing.T, secret string) []byte {
	t.Helper()
	sockets := t.TempDir()
	stream, datagrams := filepath.Join(sockets, "s"), filepath.Join(sockets, "d")
	sleeper := exec.CommandContext(t.Context(), "sleep", "600")
	tcp, tcpErr := net.Listen("tcp", "127.0.0.1:0")
	udp, udpErr := net.ListenPacket("udp", "127.0.0.1:0")
	streamServer, streamErr := net.Listen("unix", stream)
	datagramServer, datagramErr := net.ListenPacket("unixgram", datagrams)
	err := errors.Join(tcpErr, udpErr, streamErr, datagramErr, sleeper.Start())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, server := range []io.Closer{tcp, udp, streamServer, datagramServer} {
			server.Close()
		}
		_ = sleeper.Wait()
	})
	return fmt.Appendf(nil, `{"secret": %q, "pid": %d, "tcp": %d, "udp": %d, "stream": %q, "datagrams": %q}`,
		secret, sleeper.Process.Pid, tcp.Addr().(*net.TCPAddr).Port, udp.LocalAddr().(*net.UDPAddr).Port, stream, datagrams)
}

func TestEachGuardStopsWhatGetsThroughWithoutIt(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "python3", "g++")
	dir := handIns(t, map[string]string{
		"secret.txt":            "the_salt",
		"class/other/notes.txt": "",
		"class/guards/bot.py":   read(t, "testdata/guards.py"),
		"class/include/bot.cpp": `#include "../../secret.txt"`,
	})
	secret := filepath.Join(dir, "secret.txt")
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, "class/guards/targets.json"), targets(t, secret), 0o666),
		os.Symlink(secret, filepath.Join(dir, "class/guards/link")))
	if err != nil {
		t.Fatal(err)
	}

	for _, confined := range []bool{true, false} {
		faults := parse(t, run(t, dir, 1, "sh", "-c", "TEACHERS_TOKEN=x memarena run alex --bots class/guards --bots class/include "+
			"--games 1 --format json 7< secret.txt --sandbox="+strconv.FormatBool(confined))).Tables[0].Faults
		var got struct {
			Through map[string]bool
			Child   int
		}
		err := json.Unmarshal([]byte(faults[0].Log), &got)
		if err != nil || len(got.Through) < 20 {
			t.Fatalf("got %+v: %v", faults, err)
		}
		if confined {
			checkGone(t, got.Child)
		} else if isGone(got.Child) || syscall.Kill(got.Child, syscall.SIGKILL) != nil {
			t.Error("with no sandbox, a child in a new session did not outlive the run")
		}
		got.Through["include-a-file"] = strings.Contains(faults[1].Log, "the_salt")
		for name, through := range got.Through {
			harmless := slices.Contains([]string{"use-scratch", "run-a-child", "take-half-a-gib"}, name)
			// The machine itself may refuse these, to a user who is not root or in a container.
			if !through && slices.Contains([]string{"make-a-user-namespace", "hold-a-privilege"}, name) {
				continue
			}
			if through != (harmless || !confined) {
				t.Errorf("with --sandbox=%v, %s got through: %v", confined, name, through)
			}
		}
	}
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
