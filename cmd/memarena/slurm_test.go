//go:build linux

package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// MaxArraySize is so small that five shards need two arrays.
const slurmConf = `ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={port0}
SlurmUser={user}
SlurmdUser={user}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={dir}/munge.socket,cred_expire=5
StateSaveLocation={dir}
SlurmctldPidFile={dir}/slurmctld.pid
SlurmdSpoolDir={dir}/%n
SlurmdPidFile={dir}/%n.pid
SlurmdLogFile={dir}/%n.log
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize=4
NodeName=n1 NodeHostname={host} NodeAddr=127.0.0.1 Port={port1} CPUs=1
NodeName=n2 NodeHostname={host} NodeAddr=127.0.0.1 Port={port2} CPUs=1
PartitionName=all Nodes=n1,n2 Default=YES State=UP MaxTime=60
`

// freePorts stays below the ports that the kernel hands out, since any
// connection could take one of those before a daemon has bound it.
func freePorts(count int) (ports []int) {
	for port := 20_000 + os.Getpid()%10_000; len(ports) < count; port++ {
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			listener.Close()
			ports = append(ports, port)
		}
	}
	return ports
}

// startSlurm starts a private cluster of two nodes on loopback, and returns the
// words that make a command use it.
func startSlurm(t *testing.T) (on []string) {
	need(t, "munged", "slurmctld", "slurmd", "sbatch", "squeue", "scontrol", "scancel", "sinfo")
	dir := t.TempDir()
	host, hostErr := os.Hostname()
	me, userErr := user.Current()
	if hostErr != nil || userErr != nil {
		t.Fatal(hostErr, userErr)
	}
	host, _, _ = strings.Cut(host, ".")
	blanks := []string{"{dir}", dir, "{host}", host, "{user}", me.Username}
	for i, port := range freePorts(3) {
		blanks = append(blanks, fmt.Sprintf("{port%d}", i), fmt.Sprint(port))
	}
	for name, text := range map[string]string{
		"slurm.conf":  strings.NewReplacer(blanks...).Replace(slurmConf),
		"cgroup.conf": "CgroupPlugin=cgroup/v1\nCgroupAutomount=no\n",
		"munge.key":   rand.Text() + rand.Text(),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	on = []string{"env", "SLURM_CONF=" + filepath.Join(dir, "slurm.conf")}
	daemon := func(words ...string) {
		cmd := exec.Command(on[0], append(on[1:], words...)...)
		log, err := os.CreateTemp(dir, "log")
		if err != nil {
			t.Fatal(err)
		}
		cmd.Stderr = log
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			_, _ = cmd.Process.Signal(syscall.SIGTERM), cmd.Wait()
			log.Close()
			if text := read(t, log.Name()); t.Failed() {
				t.Logf("%s ended with:\n%s", words, text[max(0, len(text)-1000):])
			}
		})
	}
	daemon("munged", "-F", "-f", "--socket="+dir+"/munge.socket", "--key-file="+dir+"/munge.key", "--pid-file="+dir+"/munge.pid", "--seed-file="+dir+"/munge.seed")
	eventually(t, "munged was up", func() bool { _, err := os.Stat(dir + "/munge.socket"); return err == nil })
	daemon("slurmctld", "-D")
	daemon("slurmd", "-D", "-N", "n1")
	daemon("slurmd", "-D", "-N", "n2")
	eventually(t, "both nodes were idle", func() bool {
		states, _ := exec.Command(on[0], on[1], "sinfo", "--noheader", "--format=%D %t").Output()
		return string(states) == "2 idle\n"
	})
	t.Cleanup(func() { _ = exec.Command(on[0], on[1], "scancel", "--signal=KILL", "--full", "--me").Run() })
	return on
}

// The gate lets a bot's games through, except that while the file "closed"
// exists it stops shard 2 in its tenth game, and says so.
const gate = `games=0
while read -r line; do
  case $line in game*) games=$((games + 1)) ;; esac
  while [ "$SLURM_JOB_NAME:$SLURM_ARRAY_TASK_ID:$games" = "${SLURM_JOB_NAME%+*}+0:2:10" ] && [ -e closed ]; do
    touch waiting
    sleep 0.1
  done
  echo "$line"
done | fakebot good
`

func TestOnSlurm(t *testing.T) {
	t.Parallel()
	on := startSlurm(t)
	t.Run("requeued", func(t *testing.T) {
		t.Parallel()
		testARequeuedShard(t, on)
	})
	t.Run("contest", func(t *testing.T) {
		t.Parallel()
		testAContestOnSlurm(t, on)
	})
	t.Run("over the time limit", func(t *testing.T) { // Not in parallel: the others wait for an empty queue.
		testJobsThatCannotStart(t, on)
	})
}

func testARequeuedShard(t *testing.T, on []string) {
	dir := filepath.Join(t.TempDir(), "Ada's 100% runs")
	if err := os.MkdirAll(filepath.Join(dir, "my bots"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"gate.sh": gate, "closed": ""} {
		if err := os.WriteFile(filepath.Join(dir, "my bots", name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	slurm := func(words ...string) string { t.Helper(); return run(t, dir, 0, slices.Concat(on, words)...) }
	exists := func(path ...string) bool {
		_, err := os.Stat(filepath.Join(dir, filepath.Join(path...)))
		return err == nil
	}
	settings := []string{
		"random", "mine", "mine:does=panic", "--bot", "gated=sh gate.sh", "--bot-dir", "my bots", "--timeout", "10m",
		"--pairs", "4", "--games", "150", "--dealer", "uniform", "--salt", "pepper",
	}
	want := run(t, dir, 1, slices.Concat([]string{"myarena", "run", "--format", "json"}, settings)...)
	submit := slices.Concat([]string{"myarena", "submit", "big run", "--shards", "5"}, settings, []string{"--", "--time=5"})

	first := slurm(submit...)
	ids := regexp.MustCompile(`job (\d+)`).FindAllStringSubmatch(first, -1)
	if len(ids) != 3 {
		t.Fatalf("want two arrays and a merge, got\n%s", first)
	}
	eventually(t, "shard 2 was midway", func() bool { return exists("my bots", "waiting") })
	if again := slurm(submit...); !strings.Contains(again, " 0 to submit") || strings.Contains(again, "Submitted") {
		t.Errorf("while it is queued, got\n%s", again)
	}

	slurm("scontrol", "requeue", ids[0][1]+"_2")
	eventually(t, "shard 2 had saved", func() bool { // Its checkpoint is there from the start, so that shows nothing.
		return strings.Contains(read(t, dir, "big run", "logs", "shard-2.log"), "memarena: interrupted")
	})
	if err := os.Remove(filepath.Join(dir, "my bots", "closed")); err != nil {
		t.Fatal(err)
	}
	drained := func() bool { return slurm("squeue", "--noheader") == "" }
	eventually(t, "the queue was empty", drained)
	if log := read(t, dir, "big run", "logs", "shard-2.log"); !strings.Contains(log, "reusing 9 of 30 games") {
		t.Errorf("the requeued shard said\n%s", log)
	}
	if got := read(t, dir, "big run", "result.json"); got != want || !exists("big run", "report.html") {
		t.Errorf("got\n%s, want\n%s", got, want)
	}
	if again := slurm(submit...); !strings.Contains(again, "The run is complete") {
		t.Errorf("when it is done, got\n%s", again)
	}

	for _, lost := range []string{"shards/5.json", "result.json"} {
		if err := os.Remove(filepath.Join(dir, "big run", lost)); err != nil {
			t.Fatal(err)
		}
	}
	if again := slurm("myarena", "submit", "big run"); !strings.Contains(again, "4 finished, 0 in the queue, 1 to submit") {
		t.Errorf("with one shard lost, got\n%s", again)
	}
	eventually(t, "the queue was empty again", drained)
	if got := read(t, dir, "big run", "result.json"); got != want {
		t.Errorf("got\n%s, want\n%s", got, want)
	}
	if refusal := slurm("sh", "-c", "myarena submit 'big run' --shards 5 alex 2>&1; echo $?"); !strings.Contains(refusal, "holds other settings") || !strings.HasSuffix(refusal, "2\n") {
		t.Errorf("with other settings, got\n%s", refusal)
	}
}

func testJobsThatCannotStart(t *testing.T, on []string) {
	dir := t.TempDir()
	shell := func(status int, script string) string {
		t.Helper()
		return run(t, dir, status, slices.Concat(on, []string{"sh", "-c", script + " 2>&1"})...)
	}
	refusal := regexp.MustCompile(`cannot start, and squeue's reason is Partition\w+; run "(scancel \d+ \d+)"`)
	expectVerdict(t, shell(2, "memarena submit long --shards 2 alex --games 4 -- --time=61"), refusal.String())
	again := shell(2, "memarena submit long -- --time=5")
	remedy := refusal.FindStringSubmatch(again)
	if remedy == nil || strings.Contains(again, "will write") {
		t.Fatalf("with a lower time, got\n%s", again)
	}
	shell(0, remedy[1]+" && memarena submit long -- --time=5")
	eventually(t, "the queue was empty", func() bool { return shell(0, "squeue --noheader") == "" })
	expectVerdict(t, read(t, dir, "long", "result.json"), `"complete": true`)
}

// A contest has the memory rule, a salt, and entries that each job builds and confines.
func testAContestOnSlurm(t *testing.T, on []string) {
	need(t, "python3")
	needSandbox(t)
	dir := t.TempDir()
	starter := read(t, repository(t), "docs", "examples", "bot.py")
	for name, source := range map[string]string{"ann [1]": starter, "bob": "raise SystemExit(3)\n"} {
		folder := filepath.Join(dir, "class", name)
		if err := errors.Join(os.MkdirAll(folder, 0o777), os.WriteFile(filepath.Join(folder, "bot.py"), []byte(source), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	settings := []string{"--bots", "class/*", "--memory", "1,4", "--pairs", "4", "--games", "40", "--dealer", "uniform", "--salt", "pepper", "--timeout", "10m"}
	want := run(t, dir, 1, slices.Concat([]string{"memarena", "run", "--format", "json"}, settings)...)
	run(t, dir, 0, slices.Concat(on, []string{"SBATCH_WAIT=1", "SBATCH_ARRAY_INX=1-2", "memarena", "submit", "contest", "--shards", "2"}, settings)...)
	eventually(t, "the report was written", func() bool {
		_, err := os.Stat(filepath.Join(dir, "contest", "report.html"))
		return err == nil
	})
	if got := read(t, dir, "contest", "result.json"); got != want {
		t.Errorf("got\n%s, want\n%s", got, want)
	}
}

func TestSubmitSaysIfABotCouldReadTheSalt(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	const submit = `program=$(command -v memarena); PATH= "$program" submit "$1" --shards 2 --dry-run ` +
		`b --bot 'b=/bin/sh -c :' --sandbox --dealer uniform --salt pepper --recheck=false 2>&1`
	for folder, want := range map[string]bool{"inside": true, "../outside": false} {
		if got := run(t, t.TempDir(), 0, "sh", "-c", submit, "sh", folder); strings.Contains(got, "the sandbox lets b read") != want {
			t.Errorf("%s: got\n%s", folder, got)
		}
	}
}
