package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

// framesOf returns the first entrant's frames, as the page's script gets them.
func framesOf(t *testing.T, g Game) []frame {
	t.Helper()
	_, data, _ := strings.Cut(written(t, "html", g), "sides = ")
	var sides []side
	if err := json.NewDecoder(strings.NewReader(data)).Decode(&sides); err != nil {
		t.Fatal(err)
	}
	return sides[0].Frames
}

func boardAfter(frames []frame) string {
	looks := map[int]look{}
	for _, f := range frames {
		maps.Copy(looks, f.Changes)
	}
	var board []string
	for location := range len(looks) {
		board = append(board, string(looks[location]))
	}
	return strings.Join(board, " ")
}

func TestThePageSaysWhatForgettingCost(t *testing.T) {
	frames := framesOf(t, onDeck(t, 1, careless()))
	expectText(t, boardAfter(frames[:3]), "forgotten held up up unseen unseen")
	expectText(t, frames[2].Why, "The other 0, at 0, was forgotten on turn 1.")
	expectText(t, fmt.Sprint(frames[2].Mates), "[0]")
	expectText(t, frames[2].Holding, "holds 1=1, forgot 0=0 2=2")

	// Holding a symbol again does not bring back a card that was forgotten.
	frames = framesOf(t, onDeck(t, 2, scripted("again", 0, 1, 1, 2, forget(0), forget(1), 3, 1, forget(1), 2, 5)))
	expectText(t, frames[3].Why, "The other 0, at 0, was forgotten on turn 2. This 1 was forgotten on turn 2.")
	expectText(t, boardAfter(frames), "forgotten forgotten gone held unseen gone")

	// Here the 0 is forgotten between two flips, and the second shows the other 0.
	frames = framesOf(t, onDeck(t, 2, scripted("between", 0, 1, 2, forget(0), 3)))
	expectText(t, boardAfter(frames), "forgotten held held held unseen unseen")
}

func TestThePageSaysWhatThePlayerKnew(t *testing.T) {
	frames := framesOf(t, onDeck(t, 0, scripted("slow", 0, 1, 1, 0, 3, 2, 1, 3)))
	said := mapped(frames[2:5], func(f frame) string { return fmt.Sprintf("%s %v %s", f.Kind, f.Knew, f.Why) })
	expectText(t, strings.Join(said, "\n"),
		`wasted [0] It already knew that locations 1 and 0 differ, and it compared them with nothing new.
pass [0] It had been shown that the mate of location 3 is at 0.
wasted [3 0] It had been shown that the mate of location 3 is at 0.`)
}

type crashed struct{ playFunc }

func (crashed) Close() error {
	return errors.New("File \"/home/a b/bot.py\", line 3\n  x = a // b / c\nKeyError: \x1b")
}

func TestThePageOfACrashHasItsTracebackButNoFolder(t *testing.T) {
	bot := crashed{func(*game.Board) error { return &game.Fault{Kind: game.FaultCrash, Message: "ended"} }}
	frames := framesOf(t, onDeck(t, 0, Entrant{Strategy: bot}))
	expectText(t, frames[1].Log, "File \".../bot.py\", line 3\n  x = a // b / c\nKeyError: \\x1b")
}

func TestThePageMarksEachKindOfIllegalFlip(t *testing.T) {
	for _, moves := range [][]int{{0, 3, 1, 3}, {0, 3, 3}, {2, 2}, {0, 99}} {
		frames := framesOf(t, onDeck(t, 0, scripted("bad", moves...)))
		if got := frames[len(frames)-1].Bad; !slices.Equal(got, moves[len(moves)-1:]) {
			t.Errorf("%v: marked %v", moves, got)
		}
	}
}

func TestALongGamesPageHasItsStartAndItsEnd(t *testing.T) {
	g := onDeck(t, 0, scripted("slow", append(slices.Repeat([]int{0, 1}, maxPageTurns+5), 0, 3, 2, 4, 0)...))
	g.Rules.MaxTurns = 2 * maxPageTurns
	frames := framesOf(t, g)
	expectText(t, fmt.Sprint(len(frames)), fmt.Sprint(maxPageTurns+2))
	expectText(t, frames[maxPageTurns].Status,
		"Turn 20,000 of 20,007: locations 0 and 1 show 0 and 1, a miss. Pairs left: 3.")
	expectText(t, frames[maxPageTurns+1].Status,
		"Fault: illegal-flip: turn 20008 flipped location 0, whose card has left the board; under --budget that only costs the turn")
	expectText(t, boardAfter(frames), "gone seen seen gone seen unseen")
}
