//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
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
		"none":          `^All 86 cases right.\nSlowest case: \d+ \d+ in [\d.]+m?s`,
		"overflow":      `^Case \d of 86 failed: crash\n  input:    2 `,
		"early_step":    `^Case \d+ of 86 failed: wrong answer\n  input:    [23] `,
		"uncounted":     `^Case \d+ of 86 failed: wrong answer\n  input:    3 .*\n  expected: 5\n  got:      4\n  deck:     [012 ]{11}\n  replay:   memarena replay alex --pairs 3 --seed`,
		"short_symbols": `failed: wrong answer\n  input:    787654 4643643\n  expected: 1267177\n  got:      \d+\nThe smallest board .*\n.*\n.*\n  got: .*\n$`,
		"quadratic":     `failed: time-out\n  input:    787654 4643643\n.*\n  got:      no exit within 2s\n$`,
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
			expectVerdict(t, run(t, ".", status, "memarena", "check", "--solution", "'"+program+"' "+bug, "--cases", "10", "--timeout", limit), want)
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
		`^SOLUTION .*\ntypo.cpp +not built\nnine.cc +wrong answer +100 100 +9 100\nit's right.cpp +right +\d+ \d+ in .*\n\n1 of 3 solutions passed 69 cases; --max-pairs left out 7 `,
		`\ntypo.cpp did not compile.\ntypo.cpp: .*\ntypo.cpp:2:39: error: .*\n.*\{ return n; \}`,
		`\nnine.cc\nCase \d+ of 69 failed: wrong answer\n  input:    100 100\n  expected: 166\n  got:      100\n`+
			`The smallest board found to fail has 9 pairs: wrong answer\n  input:    9 100\n.*\n  got:      9\n  deck: .*\n  replay:   memarena replay alex --pairs 9 --seed 100 `)
}

func TestJavaSourcesAreTakenAsSubmitted(t *testing.T) {
	t.Parallel()
	need(t, "javac")
	const class = "MemoryGame.java"
	got := checkSources(t, map[string]string{
		"cases.txt":      "1 42\n1000000 987654321\n",
		"Attempt 2.java": "\ufeffpackage contest;\n" + submitted(t, class, "public static void main", "static void test"),
		"crashes.java":   submitted(t, class, "new boolean[N]", "new boolean[0]", "public class MemoryGame", "public class Main {} class MemoryGame"),
		"Typo.java":      submitted(t, class, "return turns;", "return turns"),
	}, 1, `cases.txt --source "Attempt 2.java" --source crashes.java --source Typo.java`)
	expectVerdict(t, got, `\nAttempt 2.java +right `, `\ncrashes.java +crash +1 42\n`, `ArrayIndexOutOfBounds.*\n.*countSteps\(Main.java:\d+\)`,
		`\nTypo.java did not compile.\nMemoryGame.java:25: error: ';' expected`)
}

// unguardedTests follow a class at the top level. Only the assignments are part of the solution.
const unguardedTests = `pairs = int(sys.argv[1])
BITS = 31
MemoryGame.M = 2**BITS
while MemoryGame():
    pass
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
		"tested.py": "import sys\nsys.stdin.read()\n" + submitted(t, class, "2**31", "self.M", `if __name__ == "__main__":`, unguardedTests),
		"wrong.py":  submitted(t, class, "return turns", "return turns - 1"),
		"text.py":   submitted(t, class, "return turns", "return str(turns)"),
		"exits.py":  submitted(t, class, "return turns", "print(turns); exit()"),
		"typo.py":   submitted(t, class, "for first in cards:", "for first in cards"),
		"whole.py":  "print(1)",
	}, 1, "cases.txt --source=random.py --source=wide.py --source=tested.py --source=wrong.py --source=text.py --source=exits.py --source=typo.py --source=whole.py")
	expectVerdict(t, got, `\nrandom.py +right `, `\nwide.py +right `, `\ntested.py +right `, `\nwrong.py +wrong answer +2 42 +1 42\n`, `"'1'", which is not one integer`,
		`an exit before countSteps returned\n  printed:  1\n`, `typo.py", line 9\n(?s:.*)SyntaxError`, `\nwhole.py has no class MemoryGame`)
}

func TestJavaSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	need(t, "java")
	expectVerdict(t, run(t, t.TempDir(), 1, "memarena", "check", "--solution", "java -Xmx1k Main"), `failed: crash\n(?s:.*)  printed:  (?s:.*)heap`)
}
