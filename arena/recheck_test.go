package arena_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// playingAs returns the built-in catalog with a family mine, which plays as a spec does.
func playingAs(t testing.TB, spec string) strategies.Catalog {
	t.Helper()
	entrant := planOf(t, nil, 1, "0", spec).Tables[0].Roster[0]
	return append(strategies.Builtin(), strategies.Family{Name: "mine", New: func(strategies.Params) (strategies.Strategy, error) {
		return strategies.Builtin().New(entrant)
	}})
}

func TestResumingRefusesAnEntrantThatHasChanged(t *testing.T) {
	before, after := playingAs(t, "scan:order=reverse"), playingAs(t, "scan:order=evens")
	for _, keep := range []bool{false, true} {
		first := saved(t, run(t, arena.Runner{Catalog: before, KeepScores: keep}, planOf(t, before, 26, "0..499", "mine", "alex")))
		for _, seeds := range []string{"0..499", "0..999"} {
			result, err := arena.Runner{Catalog: after, Resume: first}.Run(t.Context(), planOf(t, after, 26, seeds, "mine", "alex"))
			if result != nil || !strings.HasPrefix(fmt.Sprint(err), `"mine" has changed: seed `) || !strings.Contains(err.Error(), "--against") {
				t.Errorf("%s: got %v", seeds, err)
			}
		}
	}
}

// wasting flips two known cards, which never match.
func wasting(b *game.Board, turns int) {
	known := b.Known()
	for range turns {
		b.Flip(known[0].Location)
		b.Flip(known[1].Location)
	}
}

func TestKeptScoresShowAChangeThatSparesTheExtremes(t *testing.T) {
	plan := func(catalog strategies.Catalog) arena.Plan {
		plan := planOf(t, catalog, 26, "0..999", "mine")
		plan.Known = 2
		return plan
	}
	before := with(nil, "mine", failingOn(t))
	first := run(t, arena.Runner{Catalog: before, KeepScores: true}, plan(before))
	row := first.Tables[0].Rows[0]
	extreme := onSeeds(t, row.MinSeed, row.MaxSeed)
	after := with(nil, "mine", func(b *game.Board) error {
		if !extreme(b) {
			wasting(b, 1)
		}
		return nil
	})
	if _, err := (arena.Runner{Catalog: after, Resume: first, KeepScores: true}).Run(t.Context(), plan(after)); !strings.Contains(fmt.Sprint(err), "has changed") {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotBeCheckedResumesWithAWarning(t *testing.T) {
	var games atomic.Int64
	drifting := with(nil, "mine", func(b *game.Board) error {
		wasting(b, int(games.Add(1)))
		return nil
	})
	for want, catalogs := range map[string][2]strategies.Catalog{
		"mine does not repeat its own games": {drifting, drifting},
		"mine no longer fails on seed 3":     {with(nil, "mine", failingOn(t, 3)), with(nil, "mine", failingOn(t))},
	} {
		plan := planOf(t, drifting, 4, "0..9", "mine")
		plan.Known = 2
		first, notes := run(t, arena.Runner{Catalog: catalogs[0]}, plan), ""
		plan.Tables[0].Seeds = seedsOf(t, "0..19")
		result := run(t, arena.Runner{Catalog: catalogs[1], Resume: first, OnNote: func(note string) { notes += note }}, plan)
		if !result.Complete || !strings.HasPrefix(notes, want) {
			t.Errorf("got %q, want %s", notes, want)
		}
	}
}

func TestAFamilyMayGainAParameter(t *testing.T) {
	old := playingAs(t, "alex")
	first := saved(t, run(t, arena.Runner{Catalog: old}, planOf(t, old, 8, "0..49", "mine")))
	grown := playingAs(t, "alex")
	grown[len(grown)-1].Params = []strategies.Param{{Name: "depth", Default: "1"}}
	plan := planOf(t, grown, 8, "0..99", "mine")
	if encode(t, run(t, arena.Runner{Catalog: grown, Resume: first}, plan)) != encode(t, run(t, arena.Runner{Catalog: grown}, plan)) {
		t.Error("resumed, it differs from a fresh run")
	}
	plan.Tables[0].Roster[0].Params["depth"] = "2"
	if _, err := (arena.Runner{Catalog: grown, Resume: first}).Run(t.Context(), plan); !strings.Contains(fmt.Sprint(err), "with the parameters") {
		t.Errorf("another value than the default: got %v", err)
	}

	// So may a built-in one, for Merge, which has no other catalog.
	early, late := run(t, arena.Runner{}, planOf(t, nil, 8, "0..49", "limited")), run(t, arena.Runner{}, planOf(t, nil, 8, "50..99", "limited"))
	clear(early.Plan.Tables[0].Roster[0].Params)
	merged, err := arena.Merge(early, late)
	if err != nil || encode(t, merged) != encode(t, run(t, arena.Runner{}, planOf(t, nil, 8, "0..99", "limited"))) {
		t.Errorf("merging: got %v", err)
	}
}
