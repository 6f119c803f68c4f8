//go:build unix

package main

import (
	"regexp"
	"testing"
)

func TestPlantedBugsAreCaught(t *testing.T) {
	t.Parallel()
	for bug, want := range map[string]string{
		"none":          `^All 87 cases right`,
		"overflow":      `^Case \d of 87 failed: crash\n  input:    2 `,
		"early_step":    `^Case \d+ of 87 failed: wrong answer\n  input:    [23] `,
		"uncounted":     `^Case \d+ of 87 failed: wrong answer\n  input:    3 .*\n  expected: 5\n  got:      4\n  deck:     [012 ]{11}\n  replay:   memarena replay alex --pairs 3 --seed`,
		"short_symbols": `failed: wrong answer\n  input:    787654 4643643\n  expected: 1267177\n  got:      \d+\n  replay: `,
		"quadratic":     `failed: time-out\n  input:    787654 4643643\n.*\n  got:      no exit within 3s`,
	} {
		t.Run(bug, func(t *testing.T) {
			t.Parallel()
			status, limit := map[bool]int{true: 0, false: 1}[bug == "none"], map[bool]string{true: "3s", false: "1m"}[bug == "quadratic"]
			program := compile(t, "testdata/solution.cpp", "-fwrapv", "-DBUG="+bug)
			if got := run(t, ".", status, "memarena", "check", "--solution", "'"+program+"'", "--cases", "10", "--timeout", limit); !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("got\n%s, want %s", got, want)
			}
		})
	}
}
