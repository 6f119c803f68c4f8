package arena_test

import (
	"encoding/json"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// planOf returns a plan of one table. A nil catalog is the built-in one.
func planOf(t testing.TB, catalog strategies.Catalog, pairs int, seeds string, specs ...string) arena.Plan {
	t.Helper()
	if catalog == nil {
		catalog = strategies.Builtin()
	}
	roster, err := catalog.Expand(specs...)
	if err != nil {
		t.Fatal(err)
	}
	return arena.Plan{Tables: []arena.TablePlan{{Pairs: pairs, Seeds: seedsOf(t, seeds), Roster: roster}}}
}

func seedsOf(t testing.TB, text string) arena.Seeds {
	t.Helper()
	seeds, err := arena.ParseSeeds(text)
	if err != nil {
		t.Fatal(err)
	}
	return seeds
}

func run(t testing.TB, runner arena.Runner, plan arena.Plan) *arena.Result {
	t.Helper()
	result, err := runner.Run(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func encode[T *arena.Result | arena.Row | arena.Versus](t testing.TB, value T) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// figures is a result without its record of whose code played, and whose games were carried.
func figures(t testing.TB, result *arena.Result) string {
	t.Helper()
	bare := *result
	bare.Plan.Fingerprints, bare.Plan.Carried, bare.Plan.SavedSelves = nil, nil, nil
	return encode(t, &bare)
}

func rowOf(t testing.TB, table arena.Table, name string) arena.Row {
	t.Helper()
	row, found := table.Row(name)
	if !found {
		t.Fatalf("%s has no row; the faults are %v", name, table.Faults)
	}
	return row
}

type playFunc func(*game.Board) error

func (f playFunc) Play(b *game.Board) error { return f(b) }

// with adds a family that runs before, and then plays as Alex if that returns nil.
func with(catalog strategies.Catalog, name string, before playFunc) strategies.Catalog {
	return append(catalog, strategies.Family{Name: name, New: func(strategies.Params) (strategies.Strategy, error) {
		alex, err := strategies.Builtin().New(strategies.Entrant{Family: "alex"})
		return playFunc(func(b *game.Board) error {
			if err := before(b); err != nil {
				return err
			}
			return alex.Play(b)
		}), err
	}})
}

// onSeeds returns a test for whether a board is that of one of some unsalted
// seeds. A strategy cannot see the seed, but its random numbers follow from it.
func onSeeds(t testing.TB, seeds ...int) func(*game.Board) bool {
	t.Helper()
	referee, err := game.NewReferee(game.Rules{Pairs: 1})
	if err != nil {
		t.Fatal(err)
	}
	marks := map[uint64]bool{}
	for _, seed := range seeds {
		if err := referee.Deal(seed); err != nil {
			t.Fatal(err)
		}
		_, _ = referee.Play(t.Context(), func(b *game.Board) error {
			marks[b.Rand().Uint64()] = true
			return nil
		})
	}
	return func(b *game.Board) bool { return marks[b.Rand().Uint64()] }
}
