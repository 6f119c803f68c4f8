package command

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A talker plays a board of two pairs, and prints before each turn.
type talker struct{ screen *strings.Builder }

func (s talker) Play(b *game.Board) error {
	for location := range 2 {
		fmt.Fprintln(s.screen, "next is", location)
		b.Flip(location)
		b.Flip(location + 2)
	}
	return nil
}

func TestAReplayKeepsInStepWithWhatAStrategyPrints(t *testing.T) {
	var screen strings.Builder
	newTalker := func(strategies.Params) (strategies.Strategy, error) { return talker{&screen}, nil }
	family := strategies.Family{Name: "Talker", New: newTalker}
	args := strings.Fields("memarena replay talker --pairs 2 --seed 42 --isolated")
	status := Execute(t.Context(), args, Streams{Out: &screen, Err: &screen}, []strategies.Family{family})
	want := regexp.MustCompile(
		`next is 0\n   1  \(0,2\).*\nnext is 1\n   2  \(1,3\).*\n\nmatch .*\n\nDone in 2 turns.\n$`)
	if status != 0 || !want.MatchString(screen.String()) {
		t.Errorf("status %d, and\n%s", status, &screen)
	}
}
