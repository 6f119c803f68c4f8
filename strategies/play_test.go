package strategies_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/strategytest"
)

func setUp(t *testing.T, spec string, rules game.Rules, seed int) (strategies.Strategy, *game.Referee) {
	t.Helper()
	roster, err := strategies.Builtin().Expand(spec)
	if err != nil {
		t.Fatal(err)
	}
	strategy, err := strategies.Builtin().New(roster[0])
	if err != nil {
		t.Fatal(err)
	}
	referee, err := game.NewReferee(rules)
	if err != nil {
		t.Fatal(err)
	}
	if err := referee.Deal(seed); err != nil {
		t.Fatal(err)
	}
	return strategy, referee
}

func flipsOf(t *testing.T, spec string, rules game.Rules, seed int) (flips []game.Card) {
	t.Helper()
	strategy, referee := setUp(t, spec, rules, seed)
	referee.OnFlip = func(card game.Card) { flips = append(flips, card) }
	if turns, err := referee.Play(t.Context(), strategy.Play); err != nil || turns != int64(len(flips)/2) {
		t.Fatalf("%s, %+v, seed %d: %d flips in %d turns, %v", spec, rules, seed, len(flips), turns, err)
	}
	return flips
}

// A family is checked by being in the catalog; only its odd corners are listed here.
func TestEveryBuiltinConforms(t *testing.T) {
	corners := map[string][]string{
		"scan": {"scan:order=evens,random"}, "limited": {"limited:slots=0,1,2"}, "forgetful": {"forgetful:recall=0,0.5,1"},
		"blocks": {"blocks:slots=1,2,3"}, "ranges": {"ranges:slots=1,2,3"},
	}
	for _, family := range strategies.Builtin() {
		if err := strategytest.Check(t.Context(), family, append(corners[family.Name], family.Name)...); err != nil {
			t.Error(err)
		}
	}
}

// The turns were worked out by hand from each rule, on the deck 6 1 3 5 4 3 0 5 2 6 4 1 0 2.
func TestTurnsOnOneDeck(t *testing.T) {
	for _, c := range []struct {
		spec  string
		known int // 4 shows the locations 12, 11, 13 and 2
		want  string
	}{
		{"alex", 0, "0,1 2,3 4,5 2,5 6,7 3,7 8,9 0,9 10,4 11,1 12,6 13,8"},
		{"alex", 4, "0,1 1,11 3,4 5,2 6,12 7,3 8,13 9,0 10,4"},
		{"scan", 0, "13,12 11,10 9,8 8,13 7,6 6,12 5,4 4,10 3,7 2,5 1,11 0,9"},
		{"scan:order=evens", 0, "0,2 4,6 8,10 4,10 12,6 1,3 5,2 7,3 9,0 11,1 13,8"},
		{"cautious", 0, "0,1 2,1 3,2 4,3 5,2 6,4 7,3 8,6 9,0 10,4 11,1 12,6 13,8"},
		{"survey", 0, "0,1 2,3 4,5 6,7 8,9 10,11 12,13 6,12 1,11 8,13 2,5 4,10 3,7 0,9"},
		{"blocks:slots=3", 0, "0,1 2,3 4,5 2,5 6,7 8,9 0,9 10,11 1,11 3,4 6,7 3,7 8,10 4,10 12,6 8,13"},
		{"ranges:slots=4", 0, "0,1 2,3 4,5 2,5 6,7 8,9 10,11 1,11 12,6 13,8 0,3 4,7 3,7 9,0 10,4"},
	} {
		var turns []string
		for turn := range slices.Chunk(flipsOf(t, c.spec, game.Rules{Pairs: 7, Known: c.known}, 123456), 2) {
			turns = append(turns, fmt.Sprint(turn[0].Location, ",", turn[1].Location))
		}
		if got := strings.Join(turns, " "); got != c.want {
			t.Errorf("%s with %d known:\n got %s\nwant %s", c.spec, c.known, got, c.want)
		}
	}
}

func TestPropertiesOfRandomGames(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 3))
	for range 300 {
		pairs, seed := 1+dice.IntN(1<<dice.IntN(9)), []int{0, shuffle.MaxSeed, int(dice.Int32()), int(dice.Int32())}[dice.IntN(4)]
		rules := game.Rules{Pairs: pairs}
		alex := flipsOf(t, "alex", rules, seed)
		if counted, err := strategies.CountSteps(pairs, seed); counted != len(alex)/2 || err != nil {
			t.Fatalf("CountSteps(%d, %d) = %d, %v, but Alex takes %d", pairs, seed, counted, err, len(alex)/2)
		}
		for _, family := range []string{"blocks", "ranges"} {
			if !slices.Equal(flipsOf(t, fmt.Sprint(family, ":slots=", pairs), rules, seed), alex) {
				t.Fatalf("%s with a slot for every pair is not Alex on %d pairs, seed %d", family, pairs, seed)
			}
		}
		if got := len(flipsOf(t, "alex", game.Rules{Pairs: pairs, Dealer: game.Adversary}, seed)) / 2; got != 2*pairs-1 {
			t.Fatalf("Alex takes %d turns on %d pairs against the adversary", got, pairs)
		}
	}
}

func TestCountStepsRefusesWhatHasNoAnswer(t *testing.T) {
	for _, c := range [][2]int{{0, 0}, {-1, 0}, {1_000_001, 0}, {1, -1}} {
		if turns, err := strategies.CountSteps(c[0], c[1]); err == nil {
			t.Errorf("CountSteps(%d, %d) = %d", c[0], c[1], turns)
		}
	}
}

func TestAGameAllocatesNothing(t *testing.T) {
	for _, family := range strategies.Builtin() {
		for _, rules := range []game.Rules{
			{Pairs: 26}, {Pairs: 26, Dealer: game.Uniform, Known: 5, Salt: "pepper"}, {Pairs: 8, Dealer: game.Exhaustive}, {Pairs: 26, Dealer: game.Adversary},
		} {
			strategy, referee := setUp(t, family.Name, rules, 0)
			play, seed := strategy.Play, 0
			if allocations := testing.AllocsPerRun(100, func() {
				seed++
				if err := referee.Deal(seed); err != nil {
					t.Fatal(err)
				}
				if _, err := referee.Play(t.Context(), play); err != nil {
					t.Fatal(err)
				}
			}); allocations > 0 {
				t.Errorf("%s on %s: %g allocations a game", family.Name, rules.Dealer, allocations)
			}
		}
	}
}
