package game_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

// A plainReferee is the memory rule as the manual words it.
type plainReferee struct {
	deck   []int
	gone   map[int]bool
	labels map[int]int // by symbol
	up     []int
	memory int
}

func (p *plainReferee) hold(symbol int) int {
	if _, held := p.labels[symbol]; !held {
		label := 0
		for slices.Contains(slices.Collect(maps.Values(p.labels)), label) {
			label++
		}
		p.labels[symbol] = label
	}
	return p.labels[symbol]
}

func (p *plainReferee) forget(label int) {
	maps.DeleteFunc(p.labels, func(_, held int) bool { return held == label })
}

func (p *plainReferee) overMemory() bool { return len(p.up) == 0 && len(p.labels) > p.memory }

func (p *plainReferee) flip(location int) int {
	label := p.hold(p.deck[location])
	p.up = append(p.up, location)
	if len(p.up) == 2 {
		if p.deck[p.up[0]] == p.deck[location] {
			p.gone[p.up[0]], p.gone[location] = true, true
			p.forget(label)
		}
		p.up = nil
	}
	return label
}

func TestLabelsAgreeWithAPlainReferee(t *testing.T) {
	dice, endings := rand.New(rand.NewPCG(13, 13)), map[bool]int{}
	for seed := range 600 {
		pairs := 1 + dice.IntN(12)
		if seed%50 == 0 { // Round the most labels that fit in a word.
			pairs = 62 + dice.IntN(20)
		}
		rules := game.Rules{Pairs: pairs, Dealer: game.Uniform, Known: dice.IntN(pairs + 1), Memory: 1 + dice.IntN(pairs+1)}
		if pairs > 12 {
			rules.Memory, rules.Known = 60+dice.IntN(pairs-59), pairs-dice.IntN(4) // It starts with its labels in use.
		}
		referee := newReferee(t, rules, seed)
		if seed%7 == 0 { // A game that is watched takes the slow path.
			referee.OnFlip = func(game.Card) {}
		}
		plain := &plainReferee{deck: referee.Deck(), gone: map[int]bool{}, labels: map[int]int{}, memory: rules.Memory}
		careless := seed%3 == 0

		_, err := referee.Play(t.Context(), func(b *game.Board) error {
			for i, card := range b.Known() {
				if label := plain.hold(plain.deck[card.Location]); card.Symbol != label || label != i {
					return fmt.Errorf("known card %d has the label %d", i, card.Symbol)
				}
			}
			for !b.Done() {
				// Forgets come at any time, and name labels that are not held too.
				for dice.IntN(4) == 0 || plain.overMemory() && (!careless || dice.IntN(20) > 0) {
					label := dice.IntN(pairs+2) - 1
					b.Forget(label)
					plain.forget(label)
				}
				location := dice.IntN(2 * pairs)
				if plain.gone[location] || slices.Contains(plain.up, location) {
					continue
				}
				wasOver := plain.overMemory()
				if got, want := b.Flip(location), plain.flip(location); got != want || wasOver {
					return fmt.Errorf("location %d shows %d, want %d; over memory: %t", location, got, want, wasOver)
				}
			}
			return nil
		})
		over := strings.HasPrefix(fmt.Sprint(err), "over-memory")
		if over != plain.overMemory() || !over && (err != nil || len(plain.gone) != 2*pairs) {
			t.Fatalf("%+v, seed %d: %v", rules, seed, err)
		}
		endings[over]++
	}
	if endings[true] < 20 || endings[false] < 400 {
		t.Errorf("games by whether they went over memory: %v", endings)
	}
}

func TestTheFaceUpCardMayBeForgotten(t *testing.T) {
	referee := newReferee(t, game.Rules{Pairs: 3, Memory: 2}, 0)
	if err := referee.DealDeck(2, 1, 0, 0, 1, 2); err != nil {
		t.Fatal(err)
	}
	var shown []int
	_, err := referee.Play(t.Context(), func(b *game.Board) error {
		shown = append(shown, b.Flip(0), b.Flip(1), b.Flip(2))
		b.Forget(2)
		b.Forget(0)
		shown = append(shown, b.Flip(3), b.Flip(4), b.Flip(1), b.Flip(5), b.Flip(0))
		return nil
	})
	if got := fmt.Sprint(shown); got != "[0 1 2 0 1 1 0 0]" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestNeverForgettingIsAFault(t *testing.T) {
	for want, rules := range map[string]game.Rules{
		"over-memory: turn 3 began with 4 symbols held, and memory is 3": {Pairs: 7, Memory: 3},
		"over-memory: turn 1 began with 2 symbols held, and memory is 1": {Pairs: 7, Memory: 1, Known: 2},
		"gave-up": {Pairs: 7},
	} {
		if _, err := newReferee(t, rules, 123456).Play(t.Context(), flipping(0, 1, 2, 3, 4, 5)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%+v: got %v, want %s", rules, err, want)
		}
	}
}

// A cheat forgets as far as the referee can tell, and notes every label that it
// saw. Its notes are the same on every deck until it makes a match by luck.
func TestOldLabelsTellNothing(t *testing.T) {
	for seed := range 200 {
		referee := newReferee(t, game.Rules{Pairs: 9, Dealer: game.Uniform, Memory: 1}, seed)
		_, _ = referee.Play(t.Context(), func(b *game.Board) error {
			for location := 0; location < 18; location += 2 {
				one, other := b.Flip(location), b.Flip(location+1)
				if one != 0 || other != 1 && !b.Removed(location) {
					t.Errorf("seed %d: locations %d and %d show %d and %d", seed, location, location+1, one, other)
				}
				b.Forget(one)
				b.Forget(other)
			}
			return nil
		})
	}
}

func TestForgettingWithoutABoundDoesNothing(t *testing.T) {
	referee := small(t, 0)
	_, err := referee.Play(t.Context(), func(b *game.Board) error {
		first := b.Flip(1)
		b.Forget(first)
		if first != 1 || b.Flip(3) != 1 || b.Memory() != 0 {
			t.Error("the symbols have become labels")
		}
		return flipping(0, 2)(b)
	})
	if err != nil {
		t.Error(err)
	}
}
