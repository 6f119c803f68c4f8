//go:build unix

package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
)

// The other faults are tested through the command line. These need a start-up
// limit shorter than users can set.
func TestDeadlinesCoverTheStartAndWrites(t *testing.T) {
	for _, c := range []struct {
		script string
		rules  game.Rules
		want   string
	}{
		{"exec sleep 60", game.Rules{Pairs: 1}, `timeout: used up its 1s before sending "ready"; if it is not just slow, end each line and flush stdout`},
		{"printf ready; exec sleep 60", game.Rules{Pairs: 1}, `only the unfinished line "ready"`},
		// The known cards overflow the pipe of a bot that never reads.
		{"exec sleep 60", game.Rules{Pairs: 100_000, Known: 100_000}, `timeout: used up its 1s`},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			spec := arena.Bot{Command: []string{"sh", "-c", c.script}}
			strategy, err := Family(spec, Command(spec), Host{}).New(nil)
			if err != nil {
				t.Fatal(err)
			}
			b := strategy.(*bot)
			b.startLimit = time.Second
			referee, err := game.NewReferee(c.rules)
			if err == nil {
				err = referee.Deal(0)
			}
			if err == nil {
				_, err = referee.Play(t.Context(), b.Play)
			}
			if closeErr := b.Close(); !strings.Contains(fmt.Sprint(err), c.want) || closeErr != nil {
				t.Errorf("%s: got %v and %v, want %s", c.script, err, closeErr, c.want)
			}
		})
	}
}
