package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// playsOnePair is a Python bot for boards of one pair, which runs a statement in each game.
func playsOnePair(statement string) string {
	return "import os, sys, tempfile, threading, time\nfor line in sys.stdin:\n    print('ready', flush=True)\n" +
		"    " + statement + "\n    input('0\\n'); input('1\\n')\n"
}

// spin has 16 children spin, for 20 s at most.
const spin = `for _ in range(16):
        if os.fork() == 0:
            end = time.time() + 20
            while time.time() < end: pass
            os._exit(0)`

// think takes 0.3 s of processor time.
const think = `end = time.process_time() + 0.3
    while time.process_time() < end: pass`

func TestAnEntryThatSpinsCostsAClassmateNothing(t *testing.T) {
	needSandbox(t)
	need(t, "python3")
	dir := handIns(t, map[string]string{
		"class/spins/bot.py":  playsOnePair(spin),
		"class/thinks/bot.py": playsOnePair(think),
	})
	for _, workers := range []string{"1", "2"} {
		table := parse(t, run(t, dir, 0, "sh", "-c", "memarena run alex --bots 'class/*' --pairs 1 --games 2 "+
			"--timeout 0.5s --format json --workers "+workers+" || true")).Tables[0]
		if _, ranked := table.Row("thinks"); !ranked {
			t.Errorf("with %s workers: got %+v", workers, table.Faults)
		}
	}
}

// An unconfined bot is never paused, so here the clock alone must be fair.
func TestWaitingForAProcessorIsNotCharged(t *testing.T) {
	need(t, "python3", "taskset")
	if figures, _ := os.ReadFile("/proc/self/schedstat"); len(figures) == 0 {
		t.Skip("this kernel does not say how long a process has waited")
	}
	dir := handIns(t, map[string]string{
		"spins.py":  playsOnePair(strings.Replace(spin, "16", "4", 1)),
		"thinks.py": playsOnePair(think),
	})
	core := run(t, dir, 0, "python3", "-c", "import os; print(min(os.sched_getaffinity(0)), end='')")
	run(t, dir, 0, "taskset", "-c", core, "memarena", "run", "alex", "--pairs", "1", "--games", "1", "--timeout", "0.5s",
		"--bot", "spins=python3 spins.py", "--bot", "thinks=python3 thinks.py")
}

// The large files are all holes, and the children share their memory, so the machine gives up little.
func TestAnEntryPastALimitGetsTheFault(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "python3")
	const sleeper = "threading.Thread(target=time.sleep, args=[60]).start()"
	const prelude = "os.chdir(os.environ['HOME']); new = tempfile.TemporaryFile; "
	cases := map[string]struct{ statement, limit string }{
		"threads": {"threading.stack_size(1 << 18); [" + sleeper + " for _ in range(300)]", "256 processes and threads"},
		"orphans": {"os.system('for i in $(seq 300); do sleep 60 & done')", "256 processes and threads"},
		"memory":  {"m = b'x' * (64 << 20); all(os.fork() for _ in range(40))", "2 GiB of memory in all"},
		"bytes":   {"[open(f'{i}', 'w').truncate(100 << 20) for i in range(3)]", "256 MiB of files"},
		"deleted": {"keep = [new(), new(), new()]; [f.truncate(100 << 20) for f in keep]", "256 MiB of files"},
		"files":   {"[open(f'{i}', 'w').close() for i in range(5000)]", "4096 files"},
		"deep":    {"[(os.mkdir('d' * 200), os.chdir('d' * 200)) for _ in range(30)]", "files, by making a folder"},
	}
	files := map[string]string{"class/honest/bot.py": playsOnePair("tempfile.TemporaryFile().write(b'notes'); " + sleeper)}
	for name, c := range cases {
		files["class/"+name+"/bot.py"] = playsOnePair(prelude + c.statement + "; time.sleep(60)")
	}
	dir := handIns(t, files)
	faults := parse(t, run(t, dir, 1, inClass(dir, "run", "alex", "--bots", "class/*", "--pairs", "1", "--games", "1",
		"--timeout", "30s", "--format", "json")...)).Tables[0].Faults
	checkTidy(t, dir)
	if len(faults) != len(cases) {
		t.Errorf("got %+v", faults)
	}
	for _, fault := range faults {
		if !strings.HasPrefix(fault.Error(), "crash: passed the limit of "+cases[fault.Strategy].limit) {
			t.Errorf("%s: got %v\n%s", fault.Strategy, fault.Error(), fault.Log)
		}
	}
}

func TestABuildPastALimitGetsTheFault(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "truncate")
	dir := handIns(t, map[string]string{
		"ada/bot.cpp": "",
		"bin/g++":     "#!/bin/sh\n[ \"$1\" = --version ] && exit\ncd; truncate -s 200M a b; sleep 60\n",
	})
	words := inClass(dir, "run", "alex", "--bots", "ada", "--games", "1")
	got := run(t, dir, 1, slices.Insert(words, 1, "PATH="+filepath.Join(dir, "bin")+":"+os.Getenv("PATH"))...)
	if !strings.Contains(got, "did not compile: the compiler passed the limit of 256 MiB of files") {
		t.Errorf("got %s", got)
	}
}

// onMount is the start of a command that alone sees a folder as a disk in memory, and has one output.
func onMount(t *testing.T, dir, folder, options string) []string {
	t.Helper()
	script := "mount -t tmpfs -o " + options + " none " + folder + ` && exec "$@" 2>&1`
	words := []string{"unshare", "-Urm", "sh", "-c", script, "sh"}
	probe := exec.CommandContext(t.Context(), "unshare", append(words[1:], "true")...)
	probe.Dir = dir
	if err := probe.Run(); err != nil {
		t.Skip("cannot mount a disk:", err)
	}
	return words
}

func TestANoexecMountIsTheMachinesError(t *testing.T) {
	t.Parallel()
	need(t, "g++")
	dir := handIns(t, map[string]string{"builds/bot.cpp": "int main() {}", "ready/bot": onePair})
	noexec := append(onMount(t, dir, "tmp", "noexec"), "sh", "-c", `cp -r ready tmp && exec "$@"`, "sh")
	for _, entry := range []string{"builds", "tmp/ready"} {
		got := run(t, dir, 2, slices.Concat(noexec, inClass(dir, "run", "alex", "--bots", entry, "--games", "1"))...)
		if !strings.Contains(got, "mounted noexec") || !strings.Contains(got, "TMPDIR") {
			t.Errorf("%s: got %s", entry, got)
		}
	}
}

func TestATimeoutGivesTheProcessorTimeButSavesNone(t *testing.T) {
	t.Parallel()
	dir := handIns(t, map[string]string{"ada/bot": "#!/bin/sh\necho ready\nexec sleep 60\n"})
	words := inClass(dir, "run", "alex", "--bots", "ada", "--games", "1", "--timeout", "0.2s", "--save", "s.json")
	got := run(t, dir, 1, append([]string{"sh", "-c", `exec "$@" 2>&1`, "sh"}, words...)...)
	if !strings.Contains(got, "s of processor time") || strings.Contains(read(t, dir, "s.json"), "processor") {
		t.Errorf("got %s", got)
	}
}

func TestAFullDiskIsTheMachinesError(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "python3", "g++")
	dir := handIns(t, map[string]string{
		"logs/bot.py":    playsOnePair("tempfile.TemporaryFile().write(bytes(1 << 20))"),
		"builds/bot.cpp": "int main() {}",
	})
	onSmallDisk := onMount(t, dir, "tmp", "size=8k")
	for _, entry := range []string{"logs", "builds"} {
		words := inClass(dir, "run", "alex", "--bots", entry, "--pairs", "1", "--games", "1", "--save", entry+".json")
		got := run(t, dir, 2, slices.Concat(onSmallDisk, words)...)
		saved, _ := os.ReadFile(filepath.Join(dir, entry+".json"))
		if !strings.Contains(got, "is too full") || strings.Contains(string(saved), `"kind"`) {
			t.Errorf("%s: got %s\nand saved %s", entry, got, saved)
		}
	}
}
