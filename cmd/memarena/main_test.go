//go:build unix

// These tests use the tool as people do: as a process, from a shell. The test
// binary stands in for memarena, for a user's own build of it, and for bots.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "MEMARENA_") && strings.HasSuffix(os.Args[0], ".test") {
			_ = os.Unsetenv(name)
		}
	}
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // Under the race detector, each process would take a second more.
	testscript.Main(m, map[string]func(){"memarena": main, "myarena": myArena, "fakebot": fakeBot, "agent": agent})
}

func TestScripts(t *testing.T) {
	root := repository(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", root)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N COMMAND... wants an exact exit status. With 2, it also wants
			// nothing but one line, on stderr.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := fmt.Sprint(statusOf(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("the exit status is %s", got)
				}
				if args[0] == "2" && (ts.ReadFile("stdout") != "" || strings.Count(ts.ReadFile("stderr"), "\n") != 1) {
					ts.Fatalf("want one line, on stderr")
				}
			},
			// paste [VARIABLE=VALUE...] runs, in a shell, the first replay command of the last stdout.
			"paste": func(ts *testscript.TestScript, _ bool, variables []string) {
				command := slices.Concat(variables, []string{"sh", "-c", replayLines(ts.ReadFile("stdout"))[0]})
				if got := statusOf(ts.Exec("env", command...)); got != 1 {
					ts.Fatalf("the exit status is %d", got)
				}
			},
		},
	})
}

func replayLines(output string) (commands []string) {
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "    ") && strings.Contains(line, "arena replay ") {
			commands = append(commands, line)
		}
	}
	return commands
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func repository(t testing.TB) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// need skips a test that lacks a program, except under CI, which installs them all.
func need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatalf("CI must install %s: %v", program, err)
		} else if err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
}

// run runs a command in a folder, and returns its stdout if it exits with the status.
func run(t testing.TB, dir string, status int, words ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	if statusOf(err) != status {
		t.Fatalf("%q: got %v, want status %d\n%.3000s\n%.3000s", words, err, status, stdout, stderr.String())
	}
	return string(stdout)
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
