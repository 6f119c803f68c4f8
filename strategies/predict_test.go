package strategies

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
)

func refereeFor(tb testing.TB, rules game.Rules) *game.Referee {
	tb.Helper()
	referee, err := game.NewReferee(rules)
	if err != nil {
		tb.Fatal(err)
	}
	return referee
}

func turnsOn(tb testing.TB, referee *game.Referee, seed int, play func(*game.Board) error) int64 {
	if err := referee.Deal(seed); err != nil {
		tb.Fatal(err)
	}
	turns, err := referee.Play(tb.Context(), play)
	if err != nil {
		tb.Fatalf("seed %d: %v", seed, err)
	}
	return turns
}

// meanTurns plays the same seeds on every call, from all over the dealer's range.
func meanTurns(t *testing.T, rules game.Rules, games int, strategy Strategy) float64 {
	t.Helper()
	referee := refereeFor(t, rules)
	dice := rand.New(rand.NewPCG(7, 8))
	var total int64
	for range games {
		seed := int(dice.Int64N(int64(rules.LastSeed()) + 1))
		total += turnsOn(t, referee, seed, strategy.Play)
	}
	return float64(total) / float64(games)
}

func TestPredictNeedsFewMoreTurnsThanPairs(t *testing.T) {
	for _, c := range []struct {
		pairs, games int
		misses       float64
	}{
		{26, 500, 3.3}, {100, 200, 2.5}, {3000, 20, 2}, {shuffle.MaxPairs, 1, 2},
		// One of the shuffle's first three moduli is a power of two.
		{32, 50, 3.3}, {33, 50, 3.3}, {128, 50, 2.5}, {129, 50, 2.5}, {4096, 20, 2}, {4097, 20, 2}, {65536, 2, 2}, {65537, 2, 2},
	} {
		mean := meanTurns(t, game.Rules{Pairs: c.pairs}, c.games, new(predict))
		if mean > float64(c.pairs)+c.misses {
			t.Errorf("%d pairs take %.2f turns, which is over %g more", c.pairs, mean, c.misses)
		}
	}
}

func TestPredictIsNoWorseThanAlexOnSmallBoards(t *testing.T) {
	for pairs := 1; pairs <= 13; pairs++ {
		for _, known := range []int{0, pairs / 2} {
			rules, games := game.Rules{Pairs: pairs, Known: known}, 10
			if pairs == fewestToPredict { // Its lead is least here.
				games = 60
			}
			got, alexes := meanTurns(t, rules, games, new(predict)), meanTurns(t, rules, games, new(alex))
			if got > alexes || pairs >= fewestToPredict && got == alexes {
				t.Errorf("%d pairs, %d known: %.2f turns, and Alex takes %.2f", pairs, known, got, alexes)
			}
		}
	}
}

// The means are exact ones for best play. A game's deviation is about 1.1 turns
// at 26 pairs and 2 at 100, so each margin is over four standard errors.
func TestPredictLosesNothingOnFairDecks(t *testing.T) {
	for _, c := range []struct {
		rules        game.Rules
		games        int
		best, margin float64
	}{
		{game.Rules{Pairs: 26, Dealer: game.Uniform}, 300, 41.444, 0.3},
		{game.Rules{Pairs: 26, Dealer: game.Uniform, Known: 10}, 300, 36.376, 0.3},
		{game.Rules{Pairs: 100, Dealer: game.Uniform}, 1000, 160.859, 0.3},
		{game.Rules{Pairs: 9, Dealer: game.Adversary}, 10, 17, 0},
		{game.Rules{Pairs: 64, Dealer: game.Adversary}, 10, 127, 0},
	} {
		mean := meanTurns(t, c.rules, c.games, new(predict))
		if mean < c.best-c.margin || mean > c.best+c.margin {
			t.Errorf("%+v: %.3f turns, not %g", c.rules, mean, c.best)
		}
	}
}

// These decks win the jury's trust with an LCG's top cards, or are as regular as can be.
func TestPredictFinishesOnMisleadingDecks(t *testing.T) {
	dice := rand.New(rand.NewPCG(9, 10))
	player := new(predict)
	for _, pairs := range []int{8, 16, 26, 128, 5000} {
		deck := make([]int32, 2*pairs)
		var decks [][]string
		add := func() {
			var cards []string
			for _, symbol := range deck {
				cards = append(cards, strconv.Itoa(int(symbol)))
			}
			decks = append(decks, cards)
		}
		for range 5 {
			shuffle.LCG(deck, int(dice.Int32()))
			dice.Shuffle(len(deck)-dice.IntN(12), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
			add()
		}
		slices.Sort(deck)
		add()
		slices.Reverse(deck)
		add()

		custom, err := game.NewDecks(slices.Values(decks))
		if err != nil {
			t.Fatal(err)
		}
		referee := refereeFor(t, game.Rules{Pairs: pairs, Decks: custom, MaxTurns: int64(2*pairs - 1)})
		for seed := range decks {
			turnsOn(t, referee, seed, player.Play)
		}
	}
}

// Saved results depend on these flips. The sum is the same on amd64, 386 and arm64.
func TestPredictFlipsTheSameOnEveryPlatform(t *testing.T) {
	sum := crc32.NewIEEE()
	player := new(predict)
	for _, rules := range []game.Rules{
		{Pairs: 7}, {Pairs: 8}, {Pairs: 13, Known: 4}, {Pairs: 26}, {Pairs: 26, Dealer: game.Uniform}, {Pairs: 64}, {Pairs: 1000},
	} {
		referee := refereeFor(t, rules)
		referee.OnFlip = func(card game.Card) { fmt.Fprintln(sum, card.Location) }
		for seed := range 20 {
			turnsOn(t, referee, shuffle.MaxSeed/19*seed, player.Play)
		}
	}
	if got, want := sum.Sum32(), uint32(0xc637063e); got != want {
		t.Errorf("the flips sum to %#x, not %#x", got, want)
	}
}

func TestPredictAllocatesNothing(t *testing.T) {
	for _, rules := range []game.Rules{{Pairs: 5}, {Pairs: 26}, {Pairs: 26, Dealer: game.Adversary}, {Pairs: 1000, Known: 5}} {
		referee, play, seed := refereeFor(t, rules), new(predict).Play, 0
		// The mean is rounded down, which forgives an allocation of the runtime's own.
		allocations := testing.AllocsPerRun(3, func() {
			for range 10 {
				seed++
				turnsOn(t, referee, seed, play)
			}
		})
		if allocations > 0 {
			t.Errorf("%+v: %g allocations in 10 games", rules, allocations)
		}
	}
}

func TestPredictIsRefusedUnderMemory(t *testing.T) {
	catalog := Catalog{predictFamily()}
	roster, err := catalog.Expand("predict")
	if err != nil {
		t.Fatal(err)
	}
	_, err = catalog.Fit(roster[0], game.Rules{Pairs: 26, Memory: 26})
	if err == nil || !strings.Contains(err.Error(), `"predict" cannot play under memory = 26: it remembers every card`) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPredict(b *testing.B) {
	for _, pairs := range []int{8, 10, 26, 100, 3000, shuffle.MaxPairs} {
		b.Run(fmt.Sprint("pairs=", pairs), func(b *testing.B) {
			referee, play := refereeFor(b, game.Rules{Pairs: pairs}), new(predict).Play
			dice := rand.New(rand.NewPCG(1, 2))
			var turns int64
			for b.Loop() {
				turns += turnsOn(b, referee, int(dice.Int32()), play)
			}
			b.ReportMetric(float64(turns)/float64(b.N)-float64(pairs), "misses/op")
		})
	}
}
