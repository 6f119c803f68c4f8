package strategytest_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/strategytest"
)

type playFunc func(*game.Board) error

func (f playFunc) Play(b *game.Board) error { return f(b) }

// family makes each instance by calling build.
func family(build func() playFunc) strategies.Family {
	return strategies.Family{Name: "mine", New: func(strategies.Params) (strategies.Strategy, error) { return build(), nil }}
}

// tryAll flips the lowest card against each of the others, keeping its place in first.
func tryAll(b *game.Board, first *int, swap bool) error {
	for *first = 0; !b.Done(); *first++ {
		for second := *first + 1; !b.Removed(*first); second++ {
			switch {
			case b.Removed(second):
			case swap:
				b.Flip(second)
				b.Flip(*first)
			default:
				b.Flip(*first)
				b.Flip(second)
			}
		}
	}
	return nil
}

func ExampleCheck() {
	neighbours := playFunc(func(b *game.Board) error {
		for location := range 2 * b.Pairs() {
			b.Flip(location)
		}
		return nil
	})
	fmt.Println(strategytest.Check(context.Background(), strategies.Family{
		Name: "neighbours",
		New:  func(strategies.Params) (strategies.Strategy, error) { return neighbours, nil },
	}))
	// Output: strategy "neighbours" broke a rule: it must finish every game with legal flips: in the game --pairs 2 --seed 2 --dealer lcg --known 0, a new instance had a fault, gave-up: returned on turn 3 with 2 of 2 pairs on the board
}

func TestEachRuleIsToldApart(t *testing.T) {
	var shared, calls int
	for _, c := range []struct {
		rule, what string
		build      func() playFunc
	}{
		{"", "", func() playFunc { return func(b *game.Board) error { return tryAll(b, new(int), false) } }},
		{"finish", "panic: known", func() playFunc {
			return func(b *game.Board) error {
				if len(b.Known()) > 1 {
					panic("known")
				}
				return tryAll(b, new(int), false)
			}
		}},
		{"keep nothing from one to", "had just played --pairs 1 --seed 1 --dealer lcg", func() playFunc {
			games := 0
			return func(b *game.Board) error { games++; return tryAll(b, new(int), games > 1) }
		}},
		{"keep nothing from one to", "had just played --pairs 13", func() playFunc { // only when the board shrinks
			biggest := 0
			return func(b *game.Board) error {
				biggest = max(biggest, b.Pairs())
				return tryAll(b, new(int), biggest > b.Pairs())
			}
		}},
		{"same cards on the same seed", "another new instance flipped location 1 on turn 1", func() playFunc {
			return func(b *game.Board) error { calls++; return tryAll(b, new(int), calls > 1) }
		}},
		{"share nothing", "by turns with another", func() playFunc { return func(b *game.Board) error { return tryAll(b, &shared, false) } }},
	} {
		err := strategytest.Check(t.Context(), family(c.build))
		failure, failed := errors.AsType[*strategytest.Failure](err)
		if c.rule == "" && err != nil || c.rule != "" && (!failed || !strings.Contains(failure.Requirement, c.rule) || !strings.Contains(failure.What, c.what)) {
			t.Errorf("got %v, want %q and %q", err, c.rule, c.what)
		}
	}
}

func TestCheckAlwaysReturns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stuck := func(*game.Board) error { cancel(); <-t.Context().Done(); return t.Context().Err() }
	if err := strategytest.Check(ctx, family(func() playFunc { return stuck })); !errors.Is(err, context.Canceled) {
		t.Errorf("a stuck strategy: got %v", err)
	}
	exits := func(*game.Board) error { runtime.Goexit(); return nil }
	if err := strategytest.Check(t.Context(), family(func() playFunc { return exits })); !strings.Contains(fmt.Sprint(err), "Goexit") {
		t.Errorf("Goexit: got %v", err)
	}
}
