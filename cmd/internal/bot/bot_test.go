//go:build unix

package bot

import (
	"errors"
	"fmt"
	"regexp"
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
			strategy, err := Family(spec, Command(spec), Host{Note: func(string) {}}).New(nil)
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

// playScript plays a shell script on the deck 0 1 2 0 1 2, and returns each game's error and then Close's.
func playScript(t *testing.T, script string, memory, games int) []error {
	t.Helper()
	return playScriptUnder(t, script, game.Rules{Pairs: 3, Memory: memory}, 0, games)
}

func playScriptUnder(t *testing.T, script string, rules game.Rules, timeout time.Duration, games int) (errs []error) {
	t.Helper()
	spec := arena.Bot{Command: []string{"sh", "-c", script}, Entry: true, Timeout: timeout}
	strategy, err := Family(spec, Command(spec), Host{Note: func(string) {}}).New(nil)
	if err != nil {
		t.Fatal(err)
	}
	referee, err := game.NewReferee(rules)
	if err == nil {
		err = referee.DealDeck(0, 1, 2, 0, 1, 2)
	}
	if err != nil {
		t.Fatal(err)
	}
	for range games {
		_, err := referee.Play(t.Context(), strategy.Play)
		errs = append(errs, err)
	}
	return append(errs, strategy.(*bot).Close())
}

// expecting defines "flip LOCATION REPLY", which ends the bot if the reply is another.
const expecting = `flip() { echo "$1"; read reply; [ "$reply" = "$2" ] || exit 7; }; `

func TestTheProtocolUnderTheMemoryRule(t *testing.T) {
	t.Parallel()
	const begin = `read game pairs known random memory; [ "$memory" = "$1" ] || exit 8; `
	const begun = `; it last sent "ready", with 3 pairs left; `
	const miss = `flip 0 "0 open"; flip 1 "1 miss"; `
	for _, c := range []struct {
		memory       int
		script, want string
	}{
		// A freed label comes back for the next symbol, and the face-up card's mate still matches.
		{1, `echo ready; ` + miss + `echo " FORGET  0 "; echo forget 9; flip 2 "0 open"; echo forget 0; flip 5 "0 match"
			flip 4 "1 open"; flip 1 "1 match"; flip 0 "0 open"; flip 3 "0 done"`, "<nil>"},
		{1, `echo ready; ` + miss + `flip 2`, "over-memory: turn 2 began with 2 symbols held, and memory is 1; forget some first"},
		{1, `echo forget 1; echo ready; ` + miss + `flip 2`,
			`over-memory: turn 2 began with 2 symbols held, and memory is 1; forget some first; a "forget" that came before "ready" was ignored`},
		{1, `echo forget 1; echo ready; flip 6`, "illegal-flip: turn 1 flipped location 6, but the locations are 0 to 5; under --budget that only costs the turn"},
		{1, `echo ready; echo forget`, `protocol: expected a location on turn 1, got "forget"` + begun + `write "forget" and one label, on a line for each`},
		{1, `echo ready; ` + miss + `echo forget 4 5`, `protocol: expected a location on turn 2, got "forget 4 5"; ` +
			`it last sent "1", with 3 pairs left, after 1 turn without a match; write "forget" and one label, on a line for each`},
		{0, `echo ready; echo 0 3`, `protocol: expected a location on turn 1, got "0 3"` + begun + `send one whole number on each line`},
		{0, `echo 0`, `protocol: expected "ready", got "0"; say "ready" before the first flip of each game`},
		{0, `echo ready; ` + miss + `flip 0 "0 open"; flip 3 "0 match"; echo ready`, `protocol: expected a location on turn 3, got "ready"; ` +
			`it last sent "3", with 2 pairs left; say "ready" once in a game, which goes on until "done"`},
		{0, `echo ready; echo forget 0`, `protocol: expected a location on turn 1, got "forget 0"` + begun + `a bot may forget only under --memory`},
		{0, `echo forget 0`, `protocol: expected "ready", got "forget 0"; a bot may forget only under --memory`},
	} {
		memory := []string{"", "1"}[c.memory]
		got := playScript(t, "set -- "+memory+"; "+expecting+begin+c.script, c.memory, 1)[0]
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v, want %s", c.script, got, c.want)
		}
	}
}

func TestAFaultHasOnlyAHintThatFits(t *testing.T) {
	t.Parallel()
	const (
		begin  = expecting + `read game; echo ready; `
		misses = `flip 0 "0 open"; flip 1 "1 miss"; flip 0 "0 open"; flip 1 "1 miss"; `
		late   = `timeout: used up its 1s before sending a location on turn `
	)
	for name, c := range map[string]struct {
		script   string
		maxTurns int64
		want     string // a regular expression
	}{
		"waits after forget": {script: begin + `echo forget 0; read reply`, want: late +
			`1; it last sent "forget 0", with 3 pairs left; if it is not just slow, it may be waiting for a reply, and "forget" gets none`},
		"stops early": {script: begin + misses + `read game`, want: late +
			`3; it last sent "1", with 3 pairs left, after 2 turns without a match; if it is not just slow, it may have stopped before "done"`},
		"goes round": {script: begin + `while :; do ` + misses + `done`, maxTurns: 1e9, want: late +
			`\d+; it last sent "[01]", with 3 pairs left, after [\d,]+ turns without a match`},
		"passes max-turns": {script: begin + misses + misses, maxTurns: 3,
			want: `turn-limit: .*; it last sent "1", with 3 pairs left, after 2 turns without a match`},
		"has no memory": {script: `echo ValueError: too many values to unpack >&2; exit 1`,
			want: `crash: ended \(exit status 1\) before sending "ready"; under --memory the "game" line has a fourth number`},
		"is not confined": {script: `echo Permission denied >&2; exit 1`, want: `crash: ended \(exit status 1\) before sending "ready"`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := playScriptUnder(t, c.script, game.Rules{Pairs: 3, Memory: 2, MaxTurns: c.maxTurns}, time.Second, 1)[0]
			if !regexp.MustCompile("^" + c.want + "$").MatchString(fmt.Sprint(got)) {
				t.Errorf("got %v, want %s", got, c.want)
			}
		})
	}
}

func TestAnEntrysLastStderrIsSaved(t *testing.T) {
	t.Parallel()
	const script = expecting + `read game; echo first game >&2
		echo ready; flip 0 "0 open"; flip 3 "0 match"; flip 1 "1 open"; flip 4 "1 match"; flip 2 "2 open"; flip 5 "2 done"
		read game; echo ready; echo second game >&2`
	errs := playScript(t, script, 0, 2)
	fault, ok := errors.AsType[*game.Fault](errs[2])
	if errs[0] != nil || !ok || fault.Log != "first game\nsecond game" {
		t.Errorf("got %v, with the log %+v", errs, fault)
	}
}
