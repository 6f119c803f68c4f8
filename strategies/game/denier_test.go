package game_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A plainDenier keeps every pairing that fits its answers, as each card's mate.
type plainDenier struct {
	pairings [][]int
	cards    map[int]int // by label
	up       int
}

func allPairings(mates []int) (all [][]int) {
	first := slices.Index(mates, -1)
	if first < 0 {
		return [][]int{slices.Clone(mates)}
	}
	for second := first + 1; second < len(mates); second++ {
		if mates[second] < 0 {
			mates[first], mates[second] = second, first
			all = append(all, allPairings(mates)...)
			mates[first], mates[second] = -1, -1
		}
	}
	return all
}

func (p *plainDenier) same(a, b int) bool {
	paired := func(mates []int) bool { return mates[a] == b }
	if !slices.ContainsFunc(p.pairings, func(mates []int) bool { return !paired(mates) }) {
		return true
	}
	p.pairings = slices.DeleteFunc(p.pairings, paired)
	return false
}

func (p *plainDenier) flip(location int) (label int, match bool) {
	match = p.up >= 0 && p.same(location, p.up)
	labels := slices.Sorted(maps.Keys(p.cards))
	i := slices.IndexFunc(labels, func(label int) bool {
		return p.cards[label] == location || p.same(location, p.cards[label])
	})
	if i >= 0 {
		label = labels[i]
	} else {
		for slices.Contains(labels, label) {
			label++
		}
		p.cards[label] = location
	}
	if match {
		delete(p.cards, label)
	}
	if p.up < 0 {
		p.up = location
	} else {
		p.up = -1
	}
	return label, match
}

func TestTheDenierAgreesWithOneThatTriesEveryPairing(t *testing.T) {
	dice := rand.New(rand.NewPCG(24, 24))
	for seed := range 400 {
		rules := game.Rules{Pairs: 1 + seed%6, Memory: 1 + dice.IntN(4), Dealer: game.Denier}
		plain := &plainDenier{allPairings(slices.Repeat([]int{-1}, 2*rules.Pairs)), map[int]int{}, -1}
		referee := newReferee(t, rules, seed)
		turns, err := referee.Play(t.Context(), func(b *game.Board) error {
			for !b.Done() {
				for dice.IntN(4) == 0 || plain.up < 0 && len(plain.cards) > rules.Memory {
					label := dice.IntN(rules.Memory + 2)
					b.Forget(label)
					delete(plain.cards, label)
				}
				location := dice.IntN(2 * rules.Pairs)
				if b.Removed(location) || location == plain.up {
					continue
				}
				want, match := plain.flip(location)
				if got := b.Flip(location); got != want || b.Removed(location) != match {
					return fmt.Errorf("location %d shows %d, want %d; a match: %t", location, got, want, match)
				}
			}
			return nil
		})
		if err != nil || turns < rules.Facts().Floor || len(plain.pairings) != 1 {
			t.Fatalf("%+v, seed %d: %d turns, %d pairings, %v", rules, seed, turns, len(plain.pairings), err)
		}
		deck := referee.Deck()
		for card, mate := range plain.pairings[0] {
			if deck[card] != deck[mate] {
				t.Fatalf("%+v, seed %d: the deck is %v, but the mates are %v", rules, seed, deck, plain.pairings[0])
			}
		}
	}
}

func builtin(t testing.TB, family string, rules game.Rules) strategies.Strategy {
	t.Helper()
	entrant, err := strategies.Builtin().Fit(strategies.Entrant{Name: family, Family: family}, rules)
	if err != nil {
		t.Fatal(err)
	}
	strategy, err := strategies.Builtin().New(entrant)
	if err != nil {
		t.Fatal(err)
	}
	return strategy
}

func TestTheSettledDeckGivesTheSameFlips(t *testing.T) {
	for seed, family := range []string{"tracker", "limited", "blocks", "random"} {
		rules := game.Rules{Pairs: 20, Memory: 3, Dealer: game.Denier}
		flipsOf := func(referee *game.Referee) (flips []int) {
			referee.OnFlip = func(card game.Card) { flips = append(flips, card.Location) }
			if _, err := referee.Play(t.Context(), builtin(t, family, rules).Play); err != nil {
				t.Fatal(err)
			}
			return flips
		}
		denier := newReferee(t, rules, seed)
		want := flipsOf(denier)
		cards := strings.Fields(strings.Trim(fmt.Sprint(denier.Deck()), "[]"))
		decks, err := game.NewDecks(slices.Values([][]string{cards}))
		if err != nil {
			t.Fatal(err)
		}
		dealt := newReferee(t, game.Rules{Pairs: rules.Pairs, Memory: rules.Memory, Decks: decks}, seed)
		if !slices.Equal(flipsOf(dealt), want) || !slices.Equal(flipsOf(denier), want) {
			t.Errorf("%s flips otherwise on the deck, or in a second game", family)
		}
	}
}

func TestTheDenierIsRefusedWithTheCause(t *testing.T) {
	for want, rules := range map[string]game.Rules{
		"needs a bound on memory":         {Pairs: 4},
		"known must be 0 with the denier": {Pairs: 4, Memory: 2, Known: 1},
		"from 1 to 300 with the denier":   {Pairs: 301, Memory: 2},
	} {
		rules.Dealer = game.Denier
		if _, err := rules.Resolve(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkTrackerAgainstTheDenier(b *testing.B) {
	for _, pairs := range []int{26, 200} {
		for _, memory := range []int{1, 4, 16} {
			rules := game.Rules{Pairs: pairs, Memory: memory, Dealer: game.Denier}
			b.Run(fmt.Sprintf("pairs=%d/memory=%d", pairs, memory), func(b *testing.B) {
				referee, tracker := newReferee(b, rules, 0), builtin(b, "tracker", rules)
				for b.Loop() {
					if _, err := referee.Play(b.Context(), tracker.Play); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
