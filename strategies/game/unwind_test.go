package game_test

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

func TestABoardThatIsKeptReachesNoOtherGame(t *testing.T) {
	uses := map[string]func(*game.Board){"Flip": func(b *game.Board) { b.Flip(0) }, "Done": func(b *game.Board) { b.Done() }}
	for name, use := range uses {
		first := small(t, 0)
		var kept *game.Board
		_, _ = first.Play(t.Context(), func(b *game.Board) error {
			kept = b
			return flipping(0, 2, 1, 3)(b)
		})
		for _, referee := range []*game.Referee{first, small(t, 0)} {
			_, err := referee.Play(t.Context(), func(*game.Board) error {
				use(kept)
				return nil
			})
			if !strings.HasPrefix(fmt.Sprint(err), "illegal-flip: used the board of another game") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

func TestAGoroutineLeftFlippingCostsTheNextPlayerNothing(t *testing.T) {
	referee, start, ended := small(t, 0), make(chan bool), make(chan bool)
	_, _ = referee.Play(t.Context(), func(b *game.Board) error {
		go func() {
			defer close(ended)
			<-start
			_ = dither(b)
		}()
		return nil
	})
	turns, err := referee.Play(t.Context(), func(b *game.Board) error {
		close(start)
		<-ended
		return flipping(0, 2, 1, 3)(b)
	})
	if turns != 2 || err != nil {
		t.Errorf("got %d, %v", turns, err)
	}
}

func TestAnIllegalFlipOnAnotherGoroutineIsNamed(t *testing.T) {
	_, err := small(t, 0).Play(t.Context(), func(b *game.Board) error {
		done := make(chan error)
		go func() { done <- flipping(9, 0)(b) }()
		return <-done
	})
	if want := "illegal-flip: turn 1 flipped location 9, but the locations are 0 to 3; under --budget that only costs the turn; and a board may be used only on the goroutine"; !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Errorf("got %v", err)
	}

	// A coroutine passes the unwinding on, so it is as good as the strategy's own goroutine.
	_, err = small(t, 0).Play(t.Context(), func(b *game.Board) error {
		next, stop := iter.Pull(func(func(int) bool) { _ = flipping(9, 9, 9, 9)(b) })
		defer stop()
		next()
		return nil
	})
	if want := "illegal-flip: turn 1 flipped location 9, but the locations are 0 to 3; under --budget that only costs the turn"; fmt.Sprint(err) != want {
		t.Errorf("in a coroutine: got %v", err)
	}
}

func flipOffTheBoard(b *game.Board) { b.Flip(-1) }

func indexOffTheEnd(b *game.Board) { _ = make([]int, b.Pairs())[b.Pairs()] }

func TestAFaultStartsWithTheStrategysOwnLine(t *testing.T) {
	for name, mistake := range map[string]func(*game.Board){"flipOffTheBoard": flipOffTheBoard, "indexOffTheEnd": indexOffTheEnd} {
		_, err := small(t, 0).Play(t.Context(), func(b *game.Board) error {
			mistake(b)
			return nil
		})
		fault, _ := errors.AsType[*game.Fault](err)
		lines := strings.Split(fault.Detail, "\n")
		if len(lines) != 2 || !strings.Contains(lines[0], "unwind_test.go:") || !strings.HasSuffix(lines[0], name) {
			t.Errorf("%s: the detail is\n%s", name, fault.Detail)
		}
	}
}
