package game_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

// plainBudget is the rule of the budget, written for reading. It returns what each flip shows, and the score.
func plainBudget(deck, flips []int, budget int64) (shown []int, score int64) {
	gone, up, left, turns := map[int]bool{}, -1, int64(len(deck)/2), int64(0)
	for _, location := range flips {
		if left == 0 || turns == budget {
			break
		}
		switch {
		case location < 0 || location >= len(deck) || gone[location] || location == up:
			shown, up, turns = append(shown, -1), -1, turns+1
		case up < 0:
			shown, up = append(shown, deck[location]), location
		default:
			if deck[up] == deck[location] {
				gone[up], gone[location], left = true, true, left-1
			}
			shown, up, turns = append(shown, deck[location]), -1, turns+1
		}
	}
	if left > 0 {
		return shown, budget + left
	}
	return shown, turns
}

func TestTheBudgetAgainstAPlainTwin(t *testing.T) {
	random, finished := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range 3000 {
		pairs, budget := 1+random.IntN(4), 1+random.Int64N([]int64{12, 300}[seed%2])
		referee := newReferee(t, game.Rules{Pairs: pairs, Dealer: game.Uniform, Budget: budget}, seed)
		flips := make([]int, random.IntN(3*int(budget)))
		for i := range flips {
			flips[i] = random.IntN(2*pairs+2) - 1
		}
		var returned, watched []int
		if seed%3 == 0 {
			referee.OnMove = func(move game.Move) { watched = append(watched, move.Symbol) }
		}
		score, err := referee.Play(t.Context(), func(b *game.Board) error {
			for _, location := range flips {
				returned = append(returned, b.Flip(location))
			}
			return nil
		})
		shown, want := plainBudget(referee.Deck(), flips, budget)
		// The flip that uses the budget up does not return.
		sameCards := len(shown)-len(returned) <= 1 && slices.Equal(returned, shown[:len(returned)])
		if err != nil || score != want || !sameCards || seed%3 == 0 && !slices.Equal(watched, shown) {
			t.Fatalf("%v on %v, budget %d: got %d, %v and %v; want %d and %v",
				flips, referee.Deck(), budget, score, err, returned, want, shown)
		}
		if score <= budget {
			finished++
		}
	}
	if finished < 300 || finished > 2700 {
		t.Errorf("%d of the games were finished", finished)
	}
}

func TestWhatABudgetDoesNotForgive(t *testing.T) {
	for want, play := range map[string]func(*game.Board) error{
		// The card that was face up stays held, though the turn has ended.
		"over-memory: turn 3 began with 2": flipping(0, 9, 1, 9, 2),
		"error: no idea":                   func(*game.Board) error { return fmt.Errorf("no idea") },
		"panic: boom":                      func(*game.Board) error { panic("boom") },
	} {
		referee := newReferee(t, game.Rules{Pairs: 2, Memory: 1, Budget: 9}, 0)
		if err := referee.DealDeck(0, 1, 0, 1); err != nil {
			t.Fatal(err)
		}
		if _, err := referee.Play(t.Context(), play); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// A dealer that answers flips must end on a deck that gives the same answers.
func TestIllegalFlipsAgainstAdaptiveDealers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for seed := range 400 {
		dealer := []game.Dealer{game.Adversary, game.Denier}[seed%2]
		rules := game.Rules{Pairs: 2 + seed%4, Memory: 9, Dealer: dealer, Budget: 5000}
		referee := newReferee(t, rules, seed)
		var flips, labels, again []int
		score, err := referee.Play(t.Context(), func(b *game.Board) error {
			for !b.Done() {
				flips = append(flips, random.IntN(2*rules.Pairs+1))
				labels = append(labels, b.Flip(flips[len(flips)-1]))
			}
			return nil
		})
		rules.Dealer = game.LCG
		fixed := newReferee(t, rules, 0)
		if err := fixed.DealDeck(referee.Deck()...); err != nil {
			t.Fatal(err)
		}
		want, _ := fixed.Play(t.Context(), func(b *game.Board) error {
			for _, location := range flips {
				again = append(again, b.Flip(location))
			}
			return nil
		})
		if err != nil || score != want || !slices.Equal(labels, again) {
			t.Fatalf("%s, seed %d: got %d, %v and %v; want %d and %v", dealer, seed, score, err, labels, want, again)
		}
	}
}
