package game_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

func newReferee(t testing.TB, rules game.Rules, seed int) *game.Referee {
	t.Helper()
	referee, err := game.NewReferee(rules)
	if err != nil {
		t.Fatal(err)
	}
	if err := referee.Deal(seed); err != nil {
		t.Fatal(err)
	}
	return referee
}

// small returns a referee whose deck is 0 1 0 1.
func small(t *testing.T, maxTurns int64) *game.Referee {
	t.Helper()
	referee := newReferee(t, game.Rules{Pairs: 2, MaxTurns: maxTurns}, 0)
	if err := referee.DealDeck(0, 1, 0, 1); err != nil {
		t.Fatal(err)
	}
	return referee
}

func flipping(locations ...int) func(*game.Board) error {
	return func(b *game.Board) error {
		for _, location := range locations {
			b.Flip(location)
		}
		return nil
	}
}

func dither(b *game.Board) error {
	for {
		b.Flip(0)
		b.Flip(1)
	}
}

func shielded(b *game.Board, location int) {
	defer func() { _ = recover() }()
	b.Flip(location)
}

func TestFaults(t *testing.T) {
	for name, c := range map[string]struct {
		play func(*game.Board) error
		want string
	}{
		"below the board": {flipping(-1), "illegal-flip: turn 1 flipped location -1, but the locations are 0 to 3"},
		"past the board":  {flipping(0, 4), "illegal-flip: turn 1 flipped location 4, but"},
		"one card twice":  {flipping(0, 1, 2, 2), "illegal-flip: turn 2 flipped location 2, which is already face up"},
		"a removed card":  {flipping(0, 2, 1, 0), "illegal-flip: turn 2 flipped location 0, whose card has left"},
		"after the end":   {flipping(0, 2, 1, 3, 1), "illegal-flip: turn 3 flipped location 1, after the last pair"},
		"endless":         {dither, "turn-limit: turn 10000, the last allowed, left 2 of 2 pairs on the board"},
		"early return":    {flipping(0, 2, 1), "gave-up: returned on turn 2 with 1 of 2 pairs on the board"},
		"error":           {func(*game.Board) error { return errors.New("no idea") }, "error: no idea"},
		"error at the end": {func(b *game.Board) error {
			return errors.Join(flipping(0, 2, 1, 3)(b), errors.New("late"))
		}, "error: late"},
		"a cancellation of its own": {func(*game.Board) error { return context.Canceled }, "error: context canceled"},
		"panic":                     {func(*game.Board) error { panic("boom") }, "panic: boom"},
		"a program's fault": {func(*game.Board) error {
			return &game.Fault{Kind: game.FaultTimeout, Message: "slow"}
		}, "timeout: slow"},
		"an invented kind": {func(*game.Board) error { return &game.Fault{Kind: "none", Message: "x"} }, "error: none: x"},
		"recovers and plays on": {func(b *game.Board) error {
			for _, location := range []int{9, 0, 2, 1, 3} {
				shielded(b, location)
			}
			return nil
		}, "illegal-flip: turn 1 flipped location 9"},
		"recovers for ever": {func(b *game.Board) error {
			for !b.Done() {
				shielded(b, 0)
			}
			return nil
		}, "illegal-flip: turn 1 flipped location 0, which is already face up"},
	} {
		for _, watch := range []func(game.Card){nil, func(game.Card) {}} {
			referee := small(t, 0)
			referee.OnFlip = watch
			_, err := referee.Play(t.Context(), c.play)
			fault, ok := errors.AsType[*game.Fault](err)
			if !ok || !strings.HasPrefix(err.Error(), c.want) {
				t.Fatalf("%s: got %v, want %s", name, err, c.want)
			}
			if strings.Contains(fault.Detail, "referee_test.go") != (fault.Kind == "panic" || fault.Kind == game.FaultIllegalFlip) {
				t.Errorf("%s: the detail is %q", name, fault.Detail)
			}
			if turns, err := referee.Play(t.Context(), flipping(0, 2, 1, 3)); turns != 2 || err != nil {
				t.Errorf("after %s, the next player got %d, %v", name, turns, err)
			}
		}
	}
}

func TestTheTurnLimitIsExact(t *testing.T) {
	for _, turns := range []int64{2, 3, 127, 128, 129, 256, 257} {
		var locations []int
		for range turns - 2 {
			locations = append(locations, 0, 1)
		}
		play := flipping(append(locations, 0, 2, 1, 3)...)
		if got, err := small(t, turns).Play(t.Context(), play); got != turns || err != nil {
			t.Errorf("%d turns, at the limit: got %d, %v", turns, got, err)
		}
		if got, err := small(t, turns-1).Play(t.Context(), play); got != turns-1 || !strings.HasPrefix(fmt.Sprint(err), "turn-limit") {
			t.Errorf("%d turns, past the limit: got %d, %v", turns, got, err)
		}
	}
}

func TestACopyOfTheBoardIsTheSameGame(t *testing.T) {
	referee := small(t, 0)
	turns, err := referee.Play(t.Context(), func(b *game.Board) error {
		before, peek := *b, *b
		peek.Flip(0)
		peek.Flip(1)
		*b = before
		defer func() { *b = game.Board{} }()
		return flipping(0, 2, 1, 3)(b)
	})
	if turns != 3 || err != nil {
		t.Errorf("got %d, %v, want the peek counted", turns, err)
	}
	if _, err := referee.Play(t.Context(), flipping(0, 2, 1, 3)); err != nil {
		t.Errorf("the next player got %v", err)
	}
}

func TestPrintingTheBoardShowsNoDeck(t *testing.T) {
	printed := ""
	_, _ = small(t, 0).Play(t.Context(), func(b *game.Board) error {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%d", "%q"} {
			printed += fmt.Sprintf(verb+verb+verb, b, *b, struct{ b game.Board }{*b})
		}
		return nil
	})
	if printed == "" || strings.Contains(printed, "[") {
		t.Errorf("printed %s", printed)
	}
}

func TestCancellationIsNoFault(t *testing.T) {
	for _, then := range []func(*game.Board) error{dither, func(b *game.Board) error { return b.Context().Err() }} {
		ctx, cancel := context.WithCancel(t.Context())
		turns, err := small(t, 0).Play(ctx, func(b *game.Board) error {
			cancel()
			return then(b)
		})
		if _, isFault := errors.AsType[*game.Fault](err); isFault || !errors.Is(err, context.Canceled) || turns > 128 {
			t.Errorf("got %v after %d turns", err, turns)
		}
	}
}

func TestBadRulesAndDeals(t *testing.T) {
	for want, rules := range map[string]game.Rules{
		"pairs must be from 1 to 1000000, not 0": {},
		"not 1000001":                            {Pairs: 1_000_001},
		`not "fair"`:                             {Pairs: 1, Dealer: "fair"},
		"from 1 to 9 with the exhaustive":        {Pairs: 10, Dealer: game.Exhaustive},
		"known must be from 0":                   {Pairs: 2, Known: 3},
		"known must be 0 with the adversary":     {Pairs: 2, Known: 1, Dealer: game.Adversary},
		"salt cannot change the lcg":             {Pairs: 2, Salt: "x"},
		"memory must be from 1":                  {Pairs: 2, Memory: -1},
		"the custom dealer needs decks":          {Pairs: 2, Dealer: game.Custom},
		"max-turns":                              {Pairs: 2, MaxTurns: -1},
	} {
		if _, err := game.NewReferee(rules); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: got %v, want %s", rules, err, want)
		}
	}
	undealt, _ := game.NewReferee(game.Rules{Pairs: 2, Dealer: game.Exhaustive})
	_, err := undealt.Play(t.Context(), dither)
	for want, err := range map[string]error{
		"nothing has been dealt":    err,
		"from 0 to 2, not 3":        undealt.Deal(3),
		"make one with NewReferee":  new(game.Referee).Deal(0),
		"this referee has no rules": new(game.Referee).DealDeck(),
		"not -1":                    undealt.Deal(-1),
		"needs 4 cards, not 2":      undealt.DealDeck(0, 0),
		"see symbol 0":              undealt.DealDeck(0, 0, 0, 1),
		"see symbol 1":              undealt.DealDeck(0, 0, 2, 2),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
