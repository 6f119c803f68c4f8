package arena_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"golang.org/x/sys/cpu"

	"example.com/memarena/arena"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// refereedCatalog has the built-in strategies as a user's own, which are never counted.
func refereedCatalog() strategies.Catalog {
	catalog := strategies.Builtin()
	for i, family := range catalog {
		catalog[i].New = func(p strategies.Params) (strategies.Strategy, error) { return family.New(p) }
	}
	return catalog
}

// withAndWithoutVectors runs a test on both sets of the kernel's paths.
func withAndWithoutVectors(t *testing.T, test func(*testing.T)) {
	t.Run("as found", test)
	if cpu.X86.HasAVX2 {
		cpu.X86.HasAVX2 = false
		defer func() { cpu.X86.HasAVX2 = true }()
		t.Run("no vectors", test)
	}
}

func randomDecks(t *testing.T, random *rand.Rand, pairs int) *game.Decks {
	t.Helper()
	all := make([][]string, 1+random.IntN(20))
	for i := range all {
		prefix := []string{"", "card"}[random.IntN(2)]
		for _, card := range random.Perm(2 * pairs) {
			all[i] = append(all[i], prefix+strconv.Itoa(card/2))
		}
	}
	decks, err := game.NewDecks(slices.Values(all))
	if err != nil {
		t.Fatal(err)
	}
	return decks
}

// randomPlan has a roster of which some or all can be counted, if its rules allow.
func randomPlan(t *testing.T, random *rand.Rand) arena.Plan {
	t.Helper()
	specs := []string{"alex", "scan", "scan:order=reverse", "scan:order=evens", "cautious", "survey"}
	random.Shuffle(len(specs), func(i, j int) { specs[i], specs[j] = specs[j], specs[i] })
	specs = specs[:1+random.IntN(len(specs))]
	if random.IntN(4) == 0 {
		specs = append(specs, "scan:order=random")
	}

	pairs := 1 + random.IntN([]int{8, 40, 300}[random.IntN(3)])
	games := 1 + random.IntN(20_000/(pairs+3))
	first := []int{0, random.IntN(1 << 30), shuffle.MaxSeed - games + 1}[random.IntN(3)]
	plan := planOf(t, nil, pairs, fmt.Sprintf("%d..%d", first, first+(games-1)), specs...)
	table := &plan.Tables[0]
	switch random.IntN(12) {
	case 0:
		plan.Dealer, plan.Salt = game.Uniform, "pepper"
	case 1:
		plan.Dealer, table.Pairs, table.Seeds = game.Exhaustive, 5, seedsOf(t, "0..944")
	case 2:
		plan.Decks = randomDecks(t, random, pairs)
	case 3:
		plan.Dealer = game.Adversary
	case 4:
		plan.Known = 1 + random.IntN(pairs)
	case 5:
		table.MaxTurns = int64(2*pairs - random.IntN(2))
	case 6:
		if len(specs) > 1 {
			plan.Until = []arena.Until{arena.UntilBest, arena.UntilDecided}[random.IntN(2)]
		}
	}
	return plan
}

func TestCountedResultsAreTheReferees(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 1))
	var plans []arena.Plan
	var runners []arena.Runner
	var wants []string
	for range 150 {
		plan := randomPlan(t, random)
		runner := arena.Runner{Workers: 1 + random.IntN(3), KeepScores: random.IntN(4) == 0}
		plans, runners = append(plans, plan), append(runners, runner)
		runner.Catalog = refereedCatalog()
		wants = append(wants, figures(t, run(t, runner, plan)))
	}
	withAndWithoutVectors(t, func(t *testing.T) {
		for i, plan := range plans {
			if got := figures(t, run(t, runners[i], plan)); got != wants[i] {
				t.Fatalf("plan %d is counted as\n%s\nand refereed as\n%s", i, got, wants[i])
			}
		}
	})
}

func TestOnGameHearsOfCountedGames(t *testing.T) {
	plan := planOf(t, nil, 26, "5..300,1000..1100", "alex", "scan:order=evens", "survey")
	gamesOf := func(catalog strategies.Catalog) (games []arena.Game) {
		run(t, arena.Runner{Catalog: catalog, OnGame: func(g arena.Game) error {
			games = append(games, g)
			return nil
		}}, plan)
		return games
	}
	if got := gamesOf(nil); len(got) != 3*397 || !slices.Equal(got, gamesOf(refereedCatalog())) {
		t.Errorf("the %d counted games are not the referee's", len(got))
	}
}

// Only in a run too long to referee does a chunk outgrow what the kernel bins
// at once. A hook has the same games tallied one by one, as the referee's are.
func TestLongRunsAreSummedAsTheyAreTallied(t *testing.T) {
	plan := planOf(t, nil, 16, "7..1500000", "alex", "scan:order=evens")
	hooked := arena.Runner{Workers: 1, OnGame: func(arena.Game) error { return nil }}
	if got, want := encode(t, run(t, arena.Runner{Workers: 1}, plan)), encode(t, run(t, hooked, plan)); got != want {
		t.Errorf("summed as\n%s\nand tallied as\n%s", got, want)
	}
}

// Chunks that are summed have no turns from which to tally them again.
func TestAnInterruptKeepsSummedChunks(t *testing.T) {
	specs := []string{"alex", "scan:order=evens"}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runner := arena.Runner{Workers: 2, OnProgress: func(p arena.Progress) error {
		if p.Done > 0 {
			cancel()
		}
		return nil
	}}
	partial, err := runner.Run(ctx, planOf(t, nil, 26, "0..2147483647", specs...))
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	got := partial.Tables[0]
	want := run(t, arena.Runner{}, planOf(t, nil, 26, fmt.Sprint("0..", got.Games-1), specs...)).Tables[0]
	for i, row := range want.Rows {
		if encode(t, got.Rows[i]) != encode(t, row) {
			t.Errorf("after %d games the row is %+v, want %+v", got.Games, got.Rows[i], row)
		}
	}
}
