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

func mineAsBot() []arena.Bot { return []arena.Bot{{Name: "mine", Command: []string{"./mine"}}} }

func TestGamesAreReplayedOnlyWhereNoFingerprintCanVouch(t *testing.T) {
	before, after := playingAs(t, "scan:order=reverse"), playingAs(t, "scan:order=evens")
	for _, c := range []struct {
		name              string
		bots              []arena.Bot
		older, trust, ask bool
	}{
		{name: "a bot", bots: mineAsBot(), ask: true},
		{name: "an older checkpoint", older: true, ask: true},
		{name: "a bot, on the user's word", bots: mineAsBot(), trust: true},
		{name: "an entry", bots: []arena.Bot{{Name: "mine", Entry: true}}},
		{name: "a Go family"},
	} {
		plan := planOf(t, before, 26, "0..499", "mine", "alex")
		plan.Bots = c.bots
		first := saved(t, run(t, arena.Runner{Catalog: before}, plan))
		if c.older {
			first.Plan.Fingerprints = nil
		}
		result, err := arena.Runner{Catalog: after, Resume: first, NoRecheck: c.trust}.Run(t.Context(), plan)
		refused := result == nil && strings.HasPrefix(fmt.Sprint(err), `"mine" has changed, or does not repeat its games: seed `)
		if refused != c.ask || !refused && err != nil {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestTwoProgramsAreNeverOneRow(t *testing.T) {
	own := with(strategies.Builtin(), "alex", failingOn(t))
	play := func(catalog strategies.Catalog, seeds string) *arena.Result {
		return saved(t, run(t, arena.Runner{Catalog: catalog}, planOf(t, catalog, 4, seeds, "alex")))
	}
	rebuilt := play(own, "0..9")
	rebuilt.Plan.Fingerprints["alex"]["the Go program"] = "another"
	for want, first := range map[string]*arena.Result{
		`"alex" has changed: it is built in on one side`: play(strategies.Builtin(), "0..9"),
		`"alex" has changed: the Go program differs`:     rebuilt,
	} {
		_, merging := arena.Merge(first, play(own, "10..19"))
		_, resuming := arena.Runner{Catalog: own, Resume: first}.Run(t.Context(), planOf(t, own, 4, "0..9", "alex"))
		if !strings.HasPrefix(fmt.Sprint(merging), want) || !strings.HasPrefix(fmt.Sprint(resuming), want) {
			t.Errorf("got %v and %v, want %s", merging, resuming, want)
		}
		run(t, arena.Runner{Catalog: own, Resume: first, NoRecheck: true}, planOf(t, own, 4, "0..19", "alex"))
	}

	// A part that knows no fingerprints does not hide the difference between two that do.
	older := play(own, "20..29")
	older.Plan.Fingerprints = nil
	if _, err := arena.Merge(older, rebuilt, play(own, "10..19")); !strings.Contains(fmt.Sprint(err), "has changed") {
		t.Errorf("after an older part: got %v", err)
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
		plan.Known, plan.Bots = 2, mineAsBot()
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

func TestAnyGameThatDiffersRefusesTheResume(t *testing.T) {
	var games atomic.Int64
	drifting := with(nil, "mine", func(b *game.Board) error {
		wasting(b, int(games.Add(1)))
		return nil
	})
	for want, catalogs := range map[string][2]strategies.Catalog{
		"or does not repeat its games":               {drifting, drifting},
		"seed 3 at 4 pairs had a fault, and now has": {with(nil, "mine", failingOn(t, 3)), with(nil, "mine", failingOn(t))},
	} {
		plan := planOf(t, drifting, 4, "0..9", "mine")
		plan.Known, plan.Bots = 2, mineAsBot()
		first := run(t, arena.Runner{Catalog: catalogs[0]}, plan)
		_, err := arena.Runner{Catalog: catalogs[1], Resume: first}.Run(t.Context(), plan)
		if !strings.Contains(fmt.Sprint(err), want) || !strings.Contains(err.Error(), "--recheck=false") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
