package game_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/memarena/strategies/game"
)

// Saved results depend on these streams. The values come from a separate
// implementation of SHA-256 keying and PCG-DXSM.
func TestRandomStreamsArePinned(t *testing.T) {
	for _, c := range []struct {
		seed       int
		salt, want string
	}{
		{0, "", "7424441201808579075 16749794706328114400 219"},
		{7, "pepper", "9885967120264246185 17636600165775397104 862"},
	} {
		referee := newReferee(t, game.Rules{Pairs: 3, Dealer: game.Uniform, Salt: c.salt}, c.seed)
		for range 2 { // Each entrant gets them from the start, whatever the last one did.
			got := ""
			_, _ = referee.Play(t.Context(), func(b *game.Board) error {
				got = fmt.Sprint(b.Rand().Uint64(), b.Rand().Uint64(), b.Rand().IntN(1000))
				*b.Rand() = *rand.New(rand.NewPCG(1, 2))
				return nil
			})
			if got != c.want {
				t.Errorf("seed %d: got %s, want %s", c.seed, got, c.want)
			}
		}
	}

	referee := newReferee(t, game.Rules{Pairs: 7, Known: 4}, 123456)
	for range 2 {
		var got []game.Card
		_, _ = referee.Play(t.Context(), func(b *game.Board) error {
			got = slices.Clone(b.Known())
			clear(b.Known())
			return nil
		})
		if want := []game.Card{{Location: 12}, {Location: 11, Symbol: 1}, {Location: 13, Symbol: 2}, {Location: 2, Symbol: 3}}; !slices.Equal(got, want) {
			t.Errorf("the known cards are %v, want %v", got, want)
		}
	}

	var inOrder []int
	for _, symbol := range newReferee(t, game.Rules{Pairs: 4, Dealer: game.Exhaustive}, 5).Deck() {
		if !slices.Contains(inOrder, symbol) {
			inOrder = append(inOrder, symbol)
		}
	}
	if want := []int{2, 3, 0, 1}; !slices.Equal(inOrder, want) {
		t.Errorf("the symbols appear as %v, want %v", inOrder, want)
	}
}

func TestTheAdversaryFollowsItsRule(t *testing.T) {
	// On this seed new symbols come as 2, 3, 0, 1.
	referee := newReferee(t, game.Rules{Pairs: 4, Dealer: game.Adversary}, 5)
	_, _ = referee.Play(t.Context(), flipping(
		0, 1, // two new symbols
		2, 3, // a new one, then the oldest single's mate
		1, 4, // after an old card, a new symbol
		1, 5, // none is left, and the oldest single is face up: the next one's mate
	))
	if got, want := referee.Deck(), []int{2, 3, 0, 2, 1, 0, -1, -1}; !slices.Equal(got, want) {
		t.Errorf("dealt %v, want %v", got, want)
	}
}

// This searches every way to play, breadth first, so it holds for any strategy.
func TestNothingBeatsTheAdversary(t *testing.T) {
	for pairs := 1; pairs <= 5; pairs++ {
		referee := newReferee(t, game.Rules{Pairs: pairs, Dealer: game.Adversary}, pairs)
		type position struct{ flips, deck, left []int }
		play := func(flips []int) (p position) {
			_, _ = referee.Play(t.Context(), func(b *game.Board) error {
				err := flipping(flips...)(b)
				for location := range 2 * pairs {
					if !b.Removed(location) {
						p.left = append(p.left, location)
					}
				}
				return err
			})
			p.flips, p.deck = flips, referee.Deck()
			return p
		}

		fewest, seen := 0, map[string]bool{}
		for level, turn := []position{play(nil)}, 1; len(level) > 0; turn++ {
			var next []position
			for _, from := range level {
				for _, a := range from.left {
					for _, b := range from.left {
						// Cards not yet dealt are all alike, so only the lowest need be tried.
						lowest := slices.Index(from.deck, -1)
						if a == b || lowest >= 0 && (a > lowest || b > max(lowest, a+1)) {
							continue
						}
						p := play(append(slices.Clone(from.flips), a, b))
						if key := fmt.Sprint(p.deck, p.left); !seen[key] {
							seen[key], next = true, append(next, p)
						}
						if len(p.left) > 0 {
							continue
						}
						if fewest == 0 {
							fewest = turn
						}
						if err := newReferee(t, game.Rules{Pairs: pairs}, 0).DealDeck(p.deck...); err != nil {
							t.Fatalf("the adversary dealt %v: %v", p.deck, err)
						}
					}
				}
			}
			level = next
		}
		if fewest != 2*pairs-1 {
			t.Errorf("%d pairs can be cleared in %d turns, want %d", pairs, fewest, 2*pairs-1)
		}
	}
}
