//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/memarena/cmd/internal/child/sandbox"
)

func expectVerdict(t *testing.T, got string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(got) {
			t.Errorf("got\n%s\nwant %s", got, pattern)
		}
	}
}

func TestPlantedBugsAreCaught(t *testing.T) {
	t.Parallel()
	program := compile(t, "testdata/solution.cpp", "-O1")
	for bug, want := range map[string]string{
		"none":       `^All 92 cases right.\nSlowest case: \d+ \d+ in [\d.]+m?s`,
		"overflow":   `^Case \d of 92 failed: crash\n  input:    2 `,
		"early_step": `^Case \d+ of 92 failed: wrong answer\n  input:    [23] `,
		"uncounted": `^Case \d+ of 92 failed: wrong answer\n  input:    3 .*\n  expected: 5\n  got:      4\n` +
			`  deck:     [012 ]{11}\n  replay:   memarena replay alex --pairs 3 --seed`,
		"short_symbols": `failed: wrong answer\n  input:    787654 4643643\n  expected: 1267177\n` +
			`  got:      \d+\nThe smallest board .*\n.*\n.*\n  got: .*\n$`,
		"zero_state": `^Case \d+ of 92 failed: wrong answer\n  input:    \d+ 2088216195\n`,
		"quadratic":  `failed: time-out\n  input:    787654 4643643\n.*\n  got:      no exit within 2s\. It had .*\n$`,
	} {
		t.Run(bug, func(t *testing.T) {
			t.Parallel()
			status, limit := 1, "1m"
			switch bug {
			case "none":
				status = 0
			case "quadratic":
				limit = "2s"
			}
			command := "'" + program + "' " + bug
			got := run(t, ".", status, "memarena", "check", "--solution", command, "--cases", "10", "--timeout", limit)
			expectVerdict(t, got, want)
		})
	}
}

// submitted returns a class of testdata, with each old text replaced by its new one.
func submitted(t *testing.T, file string, oldNew ...string) string {
	t.Helper()
	text := read(t, "testdata/classes", file)
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			t.Fatalf("%s has no %q", file, oldNew[i])
		}
		text = strings.ReplaceAll(text, oldNew[i], oldNew[i+1])
	}
	return text
}

// checkSources runs check in a folder of files, and holds that it leaves nothing there or among the temporary files.
func checkSources(t *testing.T, files map[string]string, status int, arguments string) string {
	t.Helper()
	dir, temporary := t.TempDir(), t.TempDir()
	for name, text := range files {
		err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
		if err != nil {
			t.Fatal(err)
		}
	}
	if sandbox.Check() != nil {
		arguments += " --sandbox=false"
	}
	got := run(t, dir, status, "sh", "-c", `TMPDIR="$0" memarena check --timeout 1m `+arguments+" 2>&1", temporary)
	for folder, want := range map[string]int{dir: len(files), temporary: 0} {
		entries, err := os.ReadDir(folder)
		if err != nil || len(entries) != want {
			t.Errorf("a folder holds %v, %v", entries, err)
		}
	}
	return got
}

func TestCppSourcesAreTakenAsSubmitted(t *testing.T) {
	t.Parallel()
	need(t, "g++")
	const class = "MemoryGame.cpp"
	got := checkSources(t, map[string]string{
		"it's right.cpp": "\ufeff" + submitted(t, class, "\n", "\r\n"),
		"nine.cc":        submitted(t, class, "\nmain() {", "\nvoid test() {", "return turns;", "return N < 9 ? turns : N;"),
		"typo.cpp":       "struct MemoryGame {\n  int countSteps(int N, int) { return n; }\n};\nint main() {}",
	}, 1, `--source typo.cpp --source nine.cc --source "it's right.cpp" --cases 0 --max-pairs 800000`)
	expectVerdict(t, got,
		`^SOLUTION .*\ntypo.cpp +not built\nnine.cc +wrong answer +100 100 +9 100\nit's right.cpp +right +\d+ \d+ in .*\n\n`+
			`1 of 3 solutions passed 75 cases; --max-pairs left out 7 `,
		`\ntypo.cpp did not compile.\ntypo.cpp: .*\ntypo.cpp:2:39: error: .*\n.*\{ return n; \}`,
		`\nnine.cc\nCase \d+ of 75 failed: wrong answer\n  input:    100 100\n  expected: 166\n  got:      100\n`+
			`The smallest board found to fail has 9 pairs: wrong answer\n  input:    9 100\n.*\n  got:      9\n`+
			`  deck: .*\n  replay:   memarena replay alex --pairs 9 --seed 100 `)
}

func TestJavaSourcesAreTakenAsSubmitted(t *testing.T) {
	t.Parallel()
	need(t, "javac")
	const class = "MemoryGame.java"
	got := checkSources(t, map[string]string{
		"cases.txt":      "1 42\n1000000 987654321\n",
		"Attempt 2.java": "\ufeffpackage contest;\n" + submitted(t, class, "public static void main", "static void test"),
		"crashes.java": submitted(t, class, "new boolean[N]", "new boolean[0]",
			"public class MemoryGame", "public class Main {} class MemoryGame"),
		"hidden.java": submitted(t, class, "public int countSteps", "int countSteps"),
		"Typo.java":   submitted(t, class, "return turns;", "return turns"),
	}, 1, `cases.txt --source "Attempt 2.java" --source crashes.java --source Typo.java --source hidden.java`)
	expectVerdict(t, got, `\nAttempt 2.java +right `, `\ncrashes.java +crash +1 42\n`,
		`ArrayIndexOutOfBounds.*\n.*countSteps\(Main.java:\d+\)`,
		`\nTypo.java did not compile.\nMemoryGame.java:25: error: ';' expected`,
		`\nhidden.java +crash +1 42\n`, `countSteps must be public`)
}

// unguardedTests follow a class at the top level. Only the assignments are part of the solution.
const unguardedTests = `pairs = int(sys.argv[1])
BITS = 31
MemoryGame.M = 2**BITS
while MemoryGame():
    pass
game = MemoryGame()
while game.countSteps(1, 1):
    pass
assert not setattr(MemoryGame, "M", 1)
if True:`

func TestPythonSourcesAreTakenAsSubmitted(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	const class = "memory_game.py"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# é\r\n" + submitted(t, class))
	if err != nil {
		t.Fatal(err)
	}
	got := checkSources(t, map[string]string{
		"cases.txt": "2 42 3\n3 2 5\n7 123456 12\n",
		"random.py": "import random\nrandom.seed(1)\n" + submitted(t, class, `if __name__ == "__main__":`, "if input():"),
		"wide.py":   wide,
		"tested.py": "import sys\nsys.stdin.read()\n" +
			submitted(t, class, "2**31", "self.M", `if __name__ == "__main__":`, unguardedTests),
		"wrong.py": submitted(t, class, "return turns", "return turns - 1"),
		"text.py":  submitted(t, class, "return turns", "return str(turns)"),
		"exits.py": submitted(t, class, "return turns", "print(turns); exit()"),
		"typo.py":  submitted(t, class, "for first in cards:", "for first in cards"),
		"whole.py": "print(1)",
		"unset.py": submitted(t, class) + "MemoryGame.K = missing\n",
	}, 1, "cases.txt --source=random.py --source=wide.py --source=tested.py --source=wrong.py "+
		"--source=text.py --source=exits.py --source=typo.py --source=whole.py --source=unset.py")
	expectVerdict(t, got, `\nrandom.py +right `, `\nwide.py +right `, `\ntested.py +right `,
		`\nwrong.py +wrong answer +2 42 +1 42\n`, `"'1'", which is not one integer`,
		`an exit before countSteps returned\n  printed:  1\n`,
		`typo.py", line 9\n.*for first in cards\n(?s:.*)SyntaxError`, `\nwhole.py has no class MemoryGame`,
		`\nunset.py +crash `)
}

func TestWhatChangesAPythonClassRuns(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	class := submitted(t, "memory_game.py", "return turns", "return turns + self.K + sum(self.L)")
	files, arguments := map[string]string{"cases.txt": "1 42\n"}, "cases.txt"
	changes := []string{
		"MemoryGame.K += 1",
		"setattr(MemoryGame, 'K', 1)",
		"MemoryGame.L[0] = 1",
		"MemoryGame().L.append(1)",
		"def prepare():\n    MemoryGame.K = 1\nprepare()",
		"def prepare():\n    MemoryGame.K = MemoryGame().countSteps(1, 1)\ndef setup():\n    prepare()\nsetup()",
		"while not sum(MemoryGame.L):\n    MemoryGame.L.append(1)",
		"if MemoryGame().countSteps(1, 1):\n    MemoryGame.K = 1",
		"class MemoryGame(MemoryGame):\n    K = 1",
	}
	for i, change := range changes {
		name := fmt.Sprint(i, ".py")
		files[name] = class + "MemoryGame.K = 0\nMemoryGame.L = [0]\ninput()\n" + change + "\n"
		arguments += " --source " + name
	}
	got := checkSources(t, files, 1, arguments)
	if strings.Count(got, "  expected: 1\n  got:      2\n") != len(changes) {
		t.Errorf("each change should add 1 to the answer:\n%s", got)
	}
}

func TestAFractionIsNotCutDownToTheAnswer(t *testing.T) {
	t.Parallel()
	need(t, "g++")
	got := checkSources(t, map[string]string{
		"cases.txt":  "7 123456 12\n",
		"double.cpp": "struct MemoryGame { double countSteps(int, int) { return 12.9; } };",
	}, 1, "cases.txt --source double.cpp")
	expectVerdict(t, got, `wrong answer\n.*\n  expected: 12\n  got:      "12.90*", which is not one integer`)
}

// Each recurses through far more than the system's usual stack of 8 MiB.
func TestSourcesHaveADeepStackAtAMillionPairs(t *testing.T) {
	t.Parallel()
	need(t, "g++", "javac", "python3")
	got := checkSources(t, map[string]string{
		"cases.txt": "1000000 987654321\n",
		"deep.cpp": submitted(t, "MemoryGame.cpp", "int deck[2000000];", "int room[30000000], *deck = room;"+
			"for (int i = 0; i < 30000000; i += 512) ((volatile int *)room)[i] = 0;"),
		"deep.java": submitted(t, "MemoryGame.java", "return turns;",
			"return down(turns); } int down(int n) { return n == 0 ? 0 : 1 + down(n - 1);"),
		"deep.py": submitted(t, "memory_game.py", "return turns", "return turns + down(100_000)") +
			"import functools, sys\nsys.setrecursionlimit(10**6)\n" +
			"down = functools.lru_cache(None)(lambda n: n and down(n - 1))\n" +
			"if sys.version_info[:2] in [(3, 12), (3, 13)]:  # These have a fixed limit on such calls.\n" +
			"    down = lambda n: 0\n",
	}, 0, "cases.txt --source deep.cpp --source deep.java --source deep.py")
	expectVerdict(t, got, `3 of 3 solutions passed`)
}

// reaching is a class that prints which of the test's own things it can reach, and gives no answer.
const reaching = `import os
for name, reach in dict(
    answers=lambda: open(DESK + "/cases.txt"),
    beside=lambda: os.listdir(DESK),
    write=lambda: open(DESK + "/written", "w"),
    variable=lambda: os.environ["PRIVATE"],
).items():
    try:
        reach()
        print(name, "reached")
    except (PermissionError, KeyError):
        print(name, "refused")
class MemoryGame:
    def countSteps(self, N, seed):
        exit()
if __name__ == "__main__":
    exit(1)
`

func TestSourcesAreConfinedAndCommandsOnRequest(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "python3", "g++")
	dir := handIns(t, map[string]string{"cases.txt": "1 42 1 # the_answers\n"})
	for name, text := range map[string]string{
		"reach.py":    fmt.Sprintf("DESK = %q\n", dir) + reaching,
		"include.cpp": fmt.Sprintf("// MemoryGame countSteps\n#include %q\n", filepath.Join(dir, "cases.txt")),
	} {
		err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
		if err != nil {
			t.Fatal(err)
		}
	}
	check := func(arguments string) string {
		return run(t, dir, 1, "sh", "-c", "PRIVATE=1 memarena check cases.txt --timeout 1m "+arguments)
	}
	for arguments, want := range map[string]string{
		"--source reach.py":                       "refused",
		"--source reach.py --sandbox=false":       "reached",
		"--solution 'python3 reach.py'":           "reached",
		"--solution 'python3 reach.py' --sandbox": "refused",
	} {
		expectVerdict(t, check(arguments), "answers "+want, "beside "+want, "write "+want, "variable "+want)
	}
	expectVerdict(t, check("--source include.cpp"), `did not compile.\n.*cases.txt: Permission denied`)
	expectVerdict(t, check("--source include.cpp --sandbox=false"), `the_answers`)
}

func TestASourceIsRefusedWhereThereIsNoSandbox(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	if sandbox.Check() == nil {
		t.Skip("there is a sandbox")
	}
	got := run(t, ".", 2, "sh", "-c", "memarena check --source testdata/classes/memory_game.py 2>&1")
	expectVerdict(t, got, `cannot be confined here: .*--sandbox=false`)
}

func TestCheckSaysThatItWaitsForCases(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "memarena", "check")
	stdin, inErr := cmd.StdinPipe()
	stderr, errErr := cmd.StderrPipe()
	var stdout strings.Builder
	cmd.Stdout = &stdout
	err := errors.Join(inErr, errErr, cmd.Start())
	if err != nil {
		t.Fatal(err)
	}
	note, noteErr := bufio.NewReader(stderr).ReadString('\n')
	err = errors.Join(noteErr, stdin.Close(), cmd.Wait())
	if err != nil {
		t.Fatal(err)
	}
	expectVerdict(t, note+stdout.String(), `^memarena: reading cases from stdin`, `18 of 18 cases right`)
}

func TestABotsNotesAreFoundOnTheUsersOwnTables(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	dir := handIns(t, map[string]string{"notes/bot.py": read(t, "testdata/notes.py")})
	got := run(t, dir, 1, inClass(dir, "check", "--bots", "notes", "--memory", "2,4", "--pairs", "21")...)
	expectVerdict(t, got, `^notes failed: it must play game after game, and keep nothing`, `replay .*--pairs 21 `)
}

func TestJavaSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	need(t, "java")
	got := run(t, t.TempDir(), 1, "memarena", "check", "--solution", "java -Xmx1k Main")
	expectVerdict(t, got, `failed: crash\n(?s:.*)  printed:  (?s:.*)heap`)
}
