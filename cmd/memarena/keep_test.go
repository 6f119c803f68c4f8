//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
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
		eventually(t, "the bot had started", func() bool {
			_, err := os.Stat(filepath.Join(dir, "started"))
			return err == nil
		})
	}, "memarena", "run", "alex", "--bot", "b=sh -c ': > started; sleep 60'",
		"-o", "out.json", "--per-game", "games.csv")
	got := run(t, dir, 0, "ls", "-A")
	if got != "games.csv\nout.json\nstarted\n" ||
		read(t, dir, "out.json") != report || read(t, dir, "games.csv") != games {
		t.Errorf("a run that played nothing changed a file; there are\n%s", got)
	}

	interrupt(t, dir, syscall.SIGINT, func(*bufio.Reader) {
		eventually(t, "it hung", func() bool {
			text, _ := os.ReadFile(filepath.Join(dir, "log"))
			return len(text) > 0
		})
	}, "sh", "-c", "exec "+hangs+" -o out.json --per-game games.csv 2> log")
	for name, want := range map[string]string{"out.json": report, "games.csv": games} {
		log := read(t, dir, "log")
		if read(t, dir, name+".earlier") != want || !strings.Contains(log, "kept as "+name+".earlier\n") {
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
	if !strings.Contains(log, "kept as out.md.earlier") || read(t, dir, "out.md.earlier") != report ||
		!strings.Contains(read(t, dir, "out.md"), "partial") {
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
		const inUse, lock = "in use by another run", "the lock of another run"
		for flags, want := range map[string]string{
			"--per-game games.csv": inUse, "-o ./games.csv": inUse,
			"--per-game save.json": inUse, "--save save.json": inUse,
			"-o save.json.lock": lock, "--per-game save.json.lock": lock, "--save games.csv.lock": lock,
		} {
			if got := run(t, dir, 2, "sh", "-c", "memarena run alex "+flags+" 2>&1"); !strings.Contains(got, want) {
				t.Errorf("%s: got %s", flags, got)
			}
		}
	}, strings.Fields(hangs+" --per-game games.csv --save save.json --format json")...)
	games := read(t, dir, "games.csv")
	rows := int64(strings.Count(games, ",mine:does=hang,"))
	if rows != parse(t, output).Tables[0].Games || strings.Contains(games, "alex") {
		t.Errorf("got\n%s", games)
	}
}

func TestSIGQUITIsAnInterrupt(t *testing.T) {
	t.Parallel()
	dir := withPids(t)
	wrapped := `wrapped=sh -c 'fakebot lingers; true'`
	interrupt(t, dir, syscall.SIGQUIT, awaitHanging,
		append(strings.Fields(hangs), "--save", "save.json", "--bot", wrapped)...)
	checkAllGone(t, dir, 1)
	games := parse(t, read(t, dir, "save.json")).Tables[0].Seeds
	if games.Count() == 0 {
		t.Fatal("no game was saved")
	}
	_, last, _ := strings.Cut(games.String(), "..")
	interrupt(t, dir, syscall.SIGQUIT, awaitHanging,
		"sh", "-c", "exec myarena replay mine:does=hang --pairs 3 -o game.html --seed $(("+last+" + 1))")
	if got := run(t, dir, 0, "ls", "-A"); got != "pids\nsave.json\n" {
		t.Errorf("there are\n%s", got)
	}
}

// start starts a command that the test will wait for, and kills it if that takes too long.
func start(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	timer := time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() { timer.Stop() })
}

func pipe(t *testing.T) (reader, writer *os.File) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { reader.Close(); writer.Close() })
	return reader, writer
}

// Ctrl-C also ends the tee of "2>&1 | tee log".
func TestAnInterruptWithAClosedPipeSkipsNoCleanUp(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run(t, dir, 0, "memarena", "run", "alex", "--games", "5", "-o", "r.html")
	page := read(t, dir, "r.html")

	reader, writer := pipe(t)
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec "+hangs+" -o r.html --save save.json")
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, writer, writer
	start(t, cmd)
	awaitHanging(bufio.NewReader(reader))
	reader.Close()
	_ = cmd.Process.Signal(syscall.SIGINT)
	if err := cmd.Wait(); statusOf(err) != 130 {
		t.Errorf("got %v, want status 130", err)
	}
	if got := run(t, dir, 0, "ls", "-A"); got != "r.html\nr.html.earlier\nsave.json\n" {
		t.Fatalf("there are\n%s", got)
	}
	if !strings.Contains(read(t, dir, "r.html"), "partial") || read(t, dir, "r.html.earlier") != page {
		t.Error("the partial page or the earlier one is lost")
	}
}

func TestAClosedStdoutEndsACommandQuietly(t *testing.T) {
	t.Parallel()
	for line, left := range map[string]string{
		"memarena run alex --games 5 --format csv --save save.json":     "save.json\n",
		"memarena run alex --games 5 --format svg":                      "",
		"memarena run alex --games 5 --format json -o /dev/stdout":      "",
		"memarena run alex --games 2e9 --per-game /dev/stdout":          "",
		"memarena replay random --pairs 3000 --seed 1":                  "",
		"memarena strategies":                                           "",
		hangs + " --save save.json --per-game games.csv -o out.md 2>&1": "games.csv\nout.md\nsave.json\n",
	} {
		dir := t.TempDir()
		reader, writer := pipe(t)
		reader.Close()
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec "+line)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, writer, &stderr
		start(t, cmd)
		if err := cmd.Wait(); statusOf(err) != 141 || stderr.Len() > 0 {
			t.Errorf("%s: got %v and %q, want status 141 and silence", line, err, &stderr)
		}
		if got := run(t, dir, 0, "ls", "-A"); got != left {
			t.Errorf("%s left\n%s", line, got)
		}
	}
}

func TestAClosedStdoutHidesNoFailedWrite(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{"--save lost.json", "-o lost.json"} {
		reader, writer := pipe(t)
		reader.Close()
		var stderr strings.Builder
		line := `trap "" XFSZ; ulimit -f 1; exec memarena run --games 5 ` + flags
		cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
		cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), writer, &stderr
		start(t, cmd)
		if err := cmd.Wait(); statusOf(err) != 2 || !strings.Contains(stderr.String(), "cannot write lost.json") {
			t.Errorf("%s: got %v and %q", flags, err, &stderr)
		}
	}
}

func TestACheckpointThatAppearsDuringARunIsNotReplaced(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var checkpoint string
	output := interrupt(t, dir, syscall.SIGINT, func(stderr *bufio.Reader) {
		awaitHanging(stderr)
		run(t, dir, 0, "memarena", "run", "alex", "--games", "5", "--save", "out.json")
		checkpoint = read(t, dir, "out.json")
	}, strings.Fields(hangs+" -o out.json")...)
	if read(t, dir, "out.json") != checkpoint || parse(t, output).Tables[0].Games == 0 {
		t.Errorf("the checkpoint or the result is lost; stdout is\n%s", output)
	}
}

func TestAMountIsRefusedBeforeAnyGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const mount = "touch outer s.json && mount --bind outer s.json"
	probe := exec.CommandContext(t.Context(), "unshare", "-rm", "sh", "-c", mount)
	probe.Dir = dir
	if err := probe.Run(); err != nil {
		t.Skip("mounting is not allowed here:", err)
	}
	run(t, dir, 0, "memarena", "run", "alex", "--games", "5", "-o", "outer", "--format", "json")
	for _, flag := range []string{"--save", "--per-game", "-o"} {
		got := run(t, dir, 2, "unshare", "-rm", "sh", "-c", mount+" && memarena run alex "+flag+" s.json 2>&1")
		if !strings.Contains(got, "s.json: it is a mount") || strings.Count(got, "\n") != 1 {
			t.Errorf("%s: got %s", flag, got)
		}
	}
}

const sharedGroup = 60000

// sharedFolder returns a folder of sharedGroup, and a way to run a shell line there as one of its members.
func sharedFolder(t *testing.T, mode os.FileMode) (dir string, as func(user uint32, line string) *exec.Cmd) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("only root can act as other users")
	}
	dir, bin := t.TempDir(), t.TempDir()
	run(t, bin, 0, "sh", "-c", `cp "$(command -v myarena)" . && chmod 755 myarena . ..`)
	if err := os.Chown(dir, 0, sharedGroup); err != nil {
		t.Skip("this system has no other groups:", err)
	}
	if err := os.Chmod(dir, mode); err != nil {
		t.Fatal(err)
	}
	as = func(user uint32, line string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "/bin/sh", "-c", line)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+bin)
		member := &syscall.Credential{Uid: user, Gid: user, Groups: []uint32{sharedGroup}}
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: member}
		return cmd
	}
	if err := as(60001, "command -v myarena").Run(); err != nil {
		t.Skip("other users cannot reach the temporary folder:", err)
	}
	return dir, as
}

func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

func TestAnotherUserResumesAKilledRun(t *testing.T) {
	t.Parallel()
	dir, as := sharedFolder(t, 0o770)
	const flags = " --save s.json --per-game g.csv -o r.md"
	succeed(t, as(60001, "exec "+hangs+flags+" --games 1"))
	run(t, dir, 0, "sh", "-c", "chgrp 60000 * && chmod 660 *")

	killed := as(60001, "umask 077; exec "+hangs+flags)
	reader, writer := pipe(t)
	killed.Stderr = writer
	start(t, killed)
	for lines := bufio.NewScanner(reader); lines.Scan(); {
		if lines.Text() == "hanging" {
			break
		}
	}
	_, _ = killed.Process.Kill(), killed.Wait()

	if got := succeed(t, as(60002, "exec "+hangs+flags+" --games 2")); !strings.Contains(got, "reusing 1 of 2") {
		t.Errorf("got %s", got)
	}
	// A new per-game file, and root's report, take over from the old ones too.
	run(t, dir, 0, "memarena", "run", "alex", "--games", "1", "--per-game", "g.csv", "-o", "r.md")
	for name, owner := range map[string]uint32{"s.json": 60002, "g.csv": 60001, "r.md": 60002} {
		var file syscall.Stat_t
		err := syscall.Stat(filepath.Join(dir, name), &file)
		if err != nil || file.Uid != owner || file.Gid != sharedGroup || file.Mode&0o777 != 0o660 {
			t.Errorf("%s is of %d:%d, with mode %o (%v)", name, file.Uid, file.Gid, file.Mode, err)
		}
	}
}

func TestAFileThatOnlyItsOwnerMayReplaceIsRefusedBeforeAnyGame(t *testing.T) {
	t.Parallel()
	_, as := sharedFolder(t, os.ModeSticky|0o770)
	succeed(t, as(60001, "umask 0; myarena run alex --games 1 --save s.json"))
	output, err := as(60002, "myarena run alex --games 2 --save s.json").CombinedOutput()
	if statusOf(err) != 2 || !strings.Contains(string(output), "only its owner") ||
		strings.Contains(string(output), "RANK") {
		t.Errorf("got %v: %s", err, output)
	}
	succeed(t, as(60001, "myarena run alex --games 2 --save s.json"))
}
