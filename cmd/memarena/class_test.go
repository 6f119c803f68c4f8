//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/child/sandbox"
)

func starter(t testing.TB, file string) string {
	t.Helper()
	return read(t, repository(t), "docs/examples", file)
}

// handIns returns a folder, with a space in its name, that holds some files and a folder tmp.
func handIns(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "teacher's desk")
	err := os.MkdirAll(filepath.Join(dir, "tmp"), 0o777)
	for name, text := range files {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o777))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// inClass is a memarena command that keeps its temporary files in the folder of
// handIns, and confines entries wherever that can be done.
func inClass(dir string, words ...string) []string {
	words = append([]string{"env", "TMPDIR=" + filepath.Join(dir, "tmp"), "memarena"}, words...)
	if sandbox.Check() != nil {
		words = append(words, "--sandbox=false")
	}
	return words
}

func needSandbox(t testing.TB) {
	t.Helper()
	err := sandbox.Check()
	if err != nil {
		t.Skip("there is no sandbox:", err)
	}
}

func checkTidy(t *testing.T, dir string) {
	t.Helper()
	left, err := os.ReadDir(filepath.Join(dir, "tmp"))
	if err != nil || len(left) > 0 {
		t.Errorf("the temporary folder holds %v, %v", left, err)
	}
}

// onePair is a whole bot for boards of one pair.
const onePair = "#!/bin/sh\nwhile read game; do echo ready; echo 0; read a; echo 1; read b; done\n"

func TestAClassIsRankedAndEachFailureExplained(t *testing.T) {
	t.Parallel()
	need(t, "python3", "node", "g++", "javac")
	python := starter(t, "bot.py")
	inPlay := func(statement string) string {
		return strings.Replace(python, "    left = list(", "    "+statement+"\n    left = list(", 1)
	}
	dir := handIns(t, map[string]string{
		"class/Alex/bot.py":                     python,
		"class/Zoë Ünal/hw 1/src/BOT.PY":        "import helper\n" + python,
		"class/Zoë Ünal/hw 1/src/helper.py":     "",
		"class/Zoë Ünal/__MACOSX/hw 1/bot.py":   "",
		"class/node [js]/bot.js":                starter(t, "bot.js"),
		"class/node [js]/node_modules/a/bot.js": "",
		"class/cpp/bot.cpp":                     starter(t, "bot.cpp"),
		"class/java/src/hw/Bot.java":            "\ufeffpackage hw;\r\n" + starter(t, "Bot.java"),
		"class/script/bot":                      "#!/usr/bin/env python3\n" + python,
		"class/empty/.DS_Store":                 "",
		"class/twice/bot.py":                    python,
		"class/twice/old/bot.py":                python,
		"class/typo/bot.cpp":                    "int main() { retrun 0; }",
		"class/crash/bot.py":                    inPlay(`print("game", _random, file=sys.stderr); import json; json.loads("<b>")`),
		"class/loop/bot.py":                     inPlay(`while True: __import__("time").sleep(1)`),
		"class/windows/bot":                     "#!/usr/bin/env python3\r\n" + python,
	})
	before := run(t, dir, 0, "find", "class")
	document := run(t, dir, 1, inClass(dir, "run", "random", "--bots", "class/*", "--memory", "1", "--known", "2", "--dealer", "uniform",
		"--pairs", "5", "--games", "15", "--workers", "1", "--timeout", "3s", "--format", "json")...)
	checkTidy(t, dir)
	if run(t, dir, 0, "find", "class") != before {
		t.Error("the class's folders have changed")
	}

	result := parse(t, document)
	table := result.Tables[0]
	for _, name := range []string{"Alex (2)", "Zoë Ünal", "node [js]", "cpp", "java", "script"} {
		row, ranked := table.Row(name)
		if !ranked || row.Rank != 1 || row.TotalTurns != table.Rows[0].TotalTurns {
			t.Errorf("%s: got %+v among %+v", name, row, table.Faults)
		}
	}
	want := []struct{ name, fault, log string }{
		{"crash", "crash: ended (exit status 1)", `bot.py", line`},
		{"empty", "build: it is empty", ""},
		{"loop", "timeout: used up its 3s", ""},
		{"twice", "build: it has bot.py and old/bot.py; hand in only one", ""},
		{"typo", "build: bot.cpp did not compile", "bot.cpp:1:14: error"},
		{"windows", "crash: could not start: the script has Windows (CRLF) line ends", ""},
	}
	if len(table.Faults) != len(want) {
		t.Fatalf("got %+v", table.Faults)
	}
	for i, fault := range table.Faults {
		if fault.Strategy != want[i].name || !strings.HasPrefix(fault.Error(), want[i].fault) || !strings.Contains(fault.Log, want[i].log) {
			t.Errorf("got %+v, want %+v", fault, want[i])
		}
	}
	java := result.Plan.Bots[slices.IndexFunc(result.Plan.Bots, func(bot arena.Bot) bool { return bot.Name == "java" })]
	if !java.Entry || java.Dir != "class/java" || java.Source != "src/hw/Bot.java" {
		t.Errorf("the result records %+v", java)
	}
}

func TestAClassRunShardsMergesAndResumesWhereverItsFolderIs(t *testing.T) {
	t.Parallel()
	files := map[string]string{"class/ada/bot": onePair, "class/caf\xe9/bot": onePair, "class/none/notes.txt": ""}
	if os.Mkdir(filepath.Join(t.TempDir(), "\xe9"), 0o777) != nil { // Some file systems take only UTF-8.
		delete(files, "class/caf\xe9/bot")
	}
	here, there := handIns(t, files), handIns(t, files)
	play := func(dir string, more ...string) string {
		words := []string{"run", "alex", "--bots", "class/*", "--pairs", "1", "--games", "4", "--salt", "pepper", "--format", "json"}
		return run(t, dir, 1, inClass(dir, append(words, more...)...)...)
	}
	whole := play(here)
	play(here, "--shard", "1/2", "--save", "one.json")
	play(there, "--shard", "2/2", "--save", filepath.Join(here, "two.json"))
	merged := run(t, here, 1, "memarena", "report", "one.json", "two.json", "--format", "json")
	resumed := play(there, "--save", filepath.Join(here, "one.json"))
	if merged != whole || resumed != whole {
		t.Errorf("the whole run is\n%s\nmerged,\n%s\nand resumed,\n%s", whole, merged, resumed)
	}
}

func TestAnInterruptEndsABuildAndRemovesItsFolder(t *testing.T) {
	t.Parallel()
	dir := handIns(t, map[string]string{
		"ada/bot.cpp": "",
		"ada/pids":    "",
		"bin/g++":     "#!/bin/sh\n[ \"$1\" = --version ] && exit\necho $$ >> pids\nexec sleep 60\n",
	})
	words := inClass(dir, "run", "alex", "--bots", "ada", "--sandbox=false")
	words = slices.Insert(words, 1, "PATH="+filepath.Join(dir, "bin")+":"+os.Getenv("PATH"))
	interrupt(t, dir, syscall.SIGINT, func(*bufio.Reader) {
		eventually(t, "the compiler had started", func() bool { return read(t, dir, "ada/pids") != "" })
	}, words...)
	checkAllGone(t, filepath.Join(dir, "ada"), 1)
	checkTidy(t, dir)
}

func TestEntriesGetAFixedHashSeed(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	const script = "#!/usr/bin/env python3\nraise SystemExit(''.join(set('abcdefghijklmnopqrstuvwxyz')))"
	dir := handIns(t, map[string]string{"class/source/bot.py": script, "class/script/bot": script})
	want := run(t, dir, 1, "sh", "-c", "PYTHONHASHSEED=0 python3 class/source/bot.py 2>&1")
	words := inClass(dir, "run", "alex", "--bots", "class/*", "--games", "1", "--format", "json")
	words = slices.Insert(words, 1, "PYTHONHASHSEED=random")
	for _, words := range [][]string{words, append(words, "--sandbox=false")} {
		faults := parse(t, run(t, dir, 1, words...)).Tables[0].Faults
		if len(faults) != 2 || faults[0].Log+"\n" != want || faults[1].Log+"\n" != want {
			t.Errorf("%q: got %+v, want the order %s", words, faults, want)
		}
	}
}

func TestAHandInCannotSteerTheSearchForItsTools(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	python := strings.TrimSpace(run(t, ".", 0, "python3", "-c", "import sys; print(sys.executable)"))
	dir := handIns(t, map[string]string{
		// Like a version manager, this obeys a file of the current folder.
		"bin/python3":         "#!/bin/sh\n[ -e .python-version ] && exit 9\nexec '" + python + "' \"$@\"\n",
		"ada/.python-version": "",
		"ada/bot.py":          starter(t, "bot.py"),
	})
	words := inClass(dir, "run", "alex", "--bots", ".", "--games", "1")
	words = slices.Insert(words, 1, "PATH="+filepath.Join(dir, "bin"))
	words[slices.Index(words, "memarena")] = strings.TrimSpace(run(t, ".", 0, "sh", "-c", "command -v memarena"))
	run(t, filepath.Join(dir, "ada"), 0, words...)
}

// BenchmarkClass reports the time to build and start 30 entries together, over
// the time to do so in 30 runs of one.
func BenchmarkClass(b *testing.B) {
	need(b, "python3", "node", "g++", "javac")
	files := map[string]string{}
	for i := range 30 {
		file := []string{"bot.py", "bot.js", "bot.cpp", "Bot.java"}[i%4]
		files[fmt.Sprintf("class/%d/%s", i, file)] = starter(b, file)
	}
	dir := handIns(b, files)
	enter := func(pattern string) time.Duration {
		began := time.Now()
		run(b, dir, 0, inClass(dir, "run", "alex", "--bots", pattern, "--pairs", "1", "--games", "1")...)
		return time.Since(began)
	}
	var together, oneByOne time.Duration
	for b.Loop() {
		together += enter("class/*")
		for i := range 30 {
			oneByOne += enter(fmt.Sprint("class/", i))
		}
	}
	b.ReportMetric(together.Seconds()/float64(b.N), "s/class")
	b.ReportMetric(together.Seconds()/oneByOne.Seconds(), "of-one-by-one")
}
