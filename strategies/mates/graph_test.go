package mates_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/mates"
)

// A twin knows what a Graph should, from the deck itself and with no labels.
type twin struct {
	deck   []int
	differ map[[2]int]bool
	paired map[int]int
	held   []int
}

func (w *twin) mates(card int) (possible []int) {
	for other := range w.deck {
		_, cardPaired := w.paired[card]
		_, otherPaired := w.paired[other]
		if other != card && !cardPaired && !otherPaired && !w.differ[[2]int{card, other}] {
			possible = append(possible, other)
		}
	}
	return possible
}

func (w *twin) forget(card int) {
	w.held = slices.DeleteFunc(w.held, func(held int) bool { return held == card })
}

func (w *twin) see(card int, faceUp ...int) {
	for _, other := range slices.Concat(w.held, faceUp) {
		if w.deck[other] != w.deck[card] {
			w.differ[[2]int{card, other}], w.differ[[2]int{other, card}] = true, true
		} else if other != card {
			w.paired[card], w.paired[other] = other, card
		}
	}
	if !slices.Contains(w.held, card) {
		w.held = append(w.held, card)
	}
	for before := -1; before != len(w.paired); {
		before = len(w.paired)
		for lonely := range w.deck {
			if possible := w.mates(lonely); len(possible) == 1 {
				w.paired[lonely], w.paired[possible[0]] = possible[0], lonely
			}
		}
	}
	for paired := range w.paired {
		w.forget(paired)
	}
}

func (w *twin) check(g *mates.Graph, b *game.Board, symbolsHeld map[int]int) error {
	var held []int
	for _, card := range g.Held() {
		held = append(held, card.Location)
		if b.Memory() > 0 && symbolsHeld[card.Symbol] != w.deck[card.Location] {
			return fmt.Errorf("%+v is held, and the referee has %v", card, symbolsHeld)
		}
	}
	if !slices.Equal(held, w.held) {
		return fmt.Errorf("it holds %v, want %v", held, w.held)
	}
	for card := range w.deck {
		got, want := slices.Collect(g.Mates(card).All()), w.mates(card)
		mate, paired := w.paired[card]
		forced := slices.Contains(g.Forced(), [2]int{card, mate}) || slices.Contains(g.Forced(), [2]int{mate, card})
		if !slices.Equal(got, want) || g.Degree(card) != len(want) || g.Open().Has(card) == paired ||
			forced != (paired && !b.Removed(card)) {
			return fmt.Errorf("card %d has the mates %v, want %v; forced are %v", card, got, want, g.Forced())
		}
	}
	return nil
}

// wander flips any card, held and forced ones too, and forgets any at any time.
func wander(g *mates.Graph, referee *game.Referee, b *game.Board, flips int, symbolsHeld map[int]int) error {
	if err := g.Start(b); err != nil {
		return err
	}
	w := twin{deck: referee.Deck(), differ: map[[2]int]bool{}, paired: map[int]int{}}
	for _, card := range b.Known() {
		w.see(card.Location)
		symbolsHeld[card.Symbol] = w.deck[card.Location]
	}
	var faceUp []int
	for !b.Done() && flips > 0 {
		for b.Rand().IntN(3) == 0 || faceUp == nil && b.Memory() > 0 && len(w.held) > b.Memory() {
			card := b.Rand().IntN(len(w.deck))
			g.Forget(card)
			w.forget(card)
		}
		card := b.Rand().IntN(len(w.deck))
		if b.Removed(card) || slices.Contains(faceUp, card) {
			continue
		}
		flips--
		mate, known := g.Flip(card)
		w.see(card, faceUp...)
		if want, paired := w.paired[card]; known != paired || known && mate != want {
			return fmt.Errorf("card %d gave the mate %d, %v", card, mate, known)
		}
		if err := w.check(g, b, symbolsHeld); err != nil {
			return err
		}
		if faceUp = append(faceUp, card); len(faceUp) == 2 {
			faceUp = nil
		}
	}
	if !b.Done() {
		return errEnough
	}
	return nil
}

var errEnough = errors.New("enough flips")

// The referee checks the rest: a label that the graph failed to free would be one too many.
func TestTheGraphAgreesWithItsTwin(t *testing.T) {
	dice, g := rand.New(rand.NewPCG(1, 2)), new(mates.Graph)
	for seed := range 300 {
		rules, flips := game.Rules{Pairs: 1 + dice.IntN(6), Memory: dice.IntN(4), Dealer: game.Uniform}, 10_000
		if seed%100 == 0 { // A set then has two words, and the next game starts on a graph that was left midway.
			rules.Pairs, flips = 33, 101
		}
		rules.Known = dice.IntN(2) * dice.IntN(rules.Pairs+1)
		referee := deal(t, rules, seed)
		symbolsHeld := map[int]int{} // by label, as the referee has them
		referee.OnMove = func(move game.Move) {
			symbolsHeld[move.Label] = move.Symbol
			if move.Forget || move.Match {
				symbolsHeld[move.Label] = -1
			}
		}
		_, err := referee.Play(t.Context(), func(b *game.Board) error { return wander(g, referee, b, flips, symbolsHeld) })
		if err != nil && !strings.Contains(err.Error(), errEnough.Error()) {
			t.Fatalf("%+v, seed %d: %v", rules, seed, err)
		}
	}
}

func deal(t *testing.T, rules game.Rules, seed int) *game.Referee {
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

func TestAnIllegalFlipIsTheRefereesToName(t *testing.T) {
	_, err := deal(t, game.Rules{Pairs: 3}, 0).Play(t.Context(), func(b *game.Board) error {
		var g mates.Graph
		err := g.Start(b)
		g.Flip(600)
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "the locations are 0 to 5") {
		t.Errorf("got %v", err)
	}
}
