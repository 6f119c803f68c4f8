//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestACppSourceMayUseTheNamesOfHeadersThatItLacks(t *testing.T) {
	t.Parallel()
	need(t, "g++")
	got := checkSources(t, map[string]string{
		"cases.txt": "1 42\n",
		"names.cpp": "int time, div, clock, remove, rand, EOF; struct FILE {}; typedef char size_t;\n" +
			"struct MemoryGame { int countSteps(int N, int) { return N + time + div; } };",
		"headers.cpp": "#include <cstdio>\n#include <cstdlib>\n#include <thread>\n" +
			`struct MemoryGame { int countSteps(int N, int) { std::thread(printf, "%d", N).join(); return N; } };`,
	}, 0, "cases.txt --source names.cpp --source headers.cpp")
	expectVerdict(t, got, `2 of 2 solutions passed`)
}

func TestAFailureShowsTheCompilersWarnings(t *testing.T) {
	t.Parallel()
	need(t, "g++")
	got := checkSources(t, map[string]string{
		"cases.txt":   "1 42\n",
		"forgets.cpp": "struct MemoryGame { int countSteps(int N, int seed) { int t = N; } };\nint main() {}",
		"main.cpp":    "struct MemoryGame { int countSteps(int, int) { return 0; } };\nint main() {}",
		"right.cpp":   "struct MemoryGame { int countSteps(int N, int) { if (N > 0) return N; } };",
	}, 1, "cases.txt --source forgets.cpp --source main.cpp --source right.cpp")
	expectVerdict(t, got, `warned about forgets.cpp:\n.*countSteps.*\n +forgets.cpp:1:\d+: warning: no return statement`)
	if strings.Count(got, "warned about") != 1 || strings.Count(got, "warning:") != 1 {
		t.Errorf("neither a right solution nor a main with no return should be warned of:\n%s", got)
	}
}

func TestAnEndlessRecursionShowsAFewWholeLines(t *testing.T) {
	t.Parallel()
	need(t, "python3", "javac")
	got := checkSources(t, map[string]string{
		"cases.txt": "1 42\n",
		"loop.py": "class MemoryGame:\n" +
			"    def countSteps(self, N, seed): return self.again(N)\n" +
			"    def again(self, N): return self.countSteps(N, 0)\n",
		"loop.java": "public class MemoryGame { public int countSteps(int N, int s) { return countSteps(N, s); } }",
	}, 1, "cases.txt --source loop.py --source loop.java")
	expectVerdict(t, got,
		`loop.py on 1 42:\n    Traceback .*\n(.*\n){1,16}    RecursionError`,
		`loop.java on 1 42:\n    java.lang.StackOverflowError\n(.*\n){10}$`)
}

func TestOnlyWholeLinesOfALongStderrAreShown(t *testing.T) {
	t.Parallel()
	for width, want := range map[string]string{"3": `(    0{3}\n){20}$`, "999": `    0{999}\n    0{999}\n$`} {
		got := checkSources(t, map[string]string{
			"cases.txt": "1 42\n",
			"noisy.sh":  "yes $(printf %0" + width + "d 0) | head -n 2000 >&2",
		}, 1, "cases.txt --solution 'sh noisy.sh'")
		expectVerdict(t, got, ` on 1 42:\n`+want)
	}
}
