package command

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"example.com/memarena/arena"
)

// The commands themselves are tested as a user meets them, in cmd/memarena.

func TestProgress(t *testing.T) {
	shown := func(terminal bool, columns int) string {
		var stderr strings.Builder
		p := (&app{Streams: Streams{Err: &stderr}}).newProgress("save.json", "game")
		clock := time.Unix(0, 0)
		p.terminal, p.now = terminal, func() time.Time { return clock }
		p.columns = func() int { return columns }
		for done := int64(1000); done <= 1150; done++ { // one game a second
			p.update(arena.Progress{Done: done, Total: 2000, Fraction: float64(done) / 2000})
			clock = clock.Add(time.Second)
		}
		p.clear()
		return stderr.String()
	}
	want := "memarena: reusing 1,000 of 2,000 games from save.json\n" +
		"memarena: 1,060 of 2,000 games, 15m40s left\nmemarena: 1,120 of 2,000 games, 14m40s left\n"
	if got := shown(false, 80); got != want {
		t.Errorf("a log gets\n%s, want\n%s", got, want)
	}
	if got := shown(true, 80); !strings.Contains(got, "\r1,150 of 2,000 games, 14m10s left  57% |█") || !strings.HasSuffix(got, " \r") {
		t.Errorf("a terminal gets %q", got[max(0, len(got)-300):])
	}
	for _, columns := range []int{20, 30, 45} {
		for line := range strings.SplitSeq(strings.SplitN(shown(true, columns), "\n", 2)[1], "\r") {
			if utf8.RuneCountInString(line) >= columns {
				t.Fatalf("%q would wrap at %d columns", line, columns)
			}
		}
	}
}
