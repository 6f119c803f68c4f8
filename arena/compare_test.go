package arena_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func against(t *testing.T, plan arena.Plan, earlier *arena.Result) arena.Plan {
	t.Helper()
	plan, err := plan.Against(earlier)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func gamesOf(t *testing.T, runner arena.Runner, plan arena.Plan) string {
	t.Helper()
	var games strings.Builder
	runner.KeepScores = true
	runner.OnGame = func(g arena.Game) error {
		_, err := fmt.Fprintln(&games, g)
		return err
	}
	return figures(t, run(t, runner, plan)) + games.String()
}

func TestASavedRunJoinsAsIfEveryoneHadPlayed(t *testing.T) {
	const seeds = "0..299,5000..5099"
	catalog := with(strategies.Builtin(), "flaky", failingOn(t, 5010))
	twoSizes := func(specs ...string) arena.Plan {
		plan := planOf(t, catalog, 40, seeds, specs...)
		plan.Tables = append(plan.Tables, planOf(t, catalog, 3, "7..99", specs...).Tables[0])
		plan.Dealer, plan.Salt = game.Uniform, "pepper"
		return plan
	}
	earlier := saved(t, run(t, arena.Runner{Catalog: catalog, KeepScores: true}, twoSizes("flaky", "random", "alex")))
	want := gamesOf(t, arena.Runner{Catalog: catalog}, twoSizes("flaky", "random", "alex", "survey"))
	// The catalog has no flaky now, and alex plays again with no game changed.
	for _, specs := range [][]string{{"survey"}, {"survey", "alex"}} {
		if got := gamesOf(t, arena.Runner{Workers: 3}, against(t, twoSizes(specs...), earlier)); got != want {
			t.Errorf("%v: got\n%.3000s\nwant\n%.3000s", specs, got, want)
		}
	}
}

func TestAChangedEntrantMeetsItsSavedSelf(t *testing.T) {
	before, after := playingAs(t, "alex"), playingAs(t, "cautious")
	earlier := run(t, arena.Runner{Catalog: before, KeepScores: true}, planOf(t, before, 26, "0..199", "mine"))
	table := run(t, arena.Runner{Catalog: after}, against(t, earlier.Plan, earlier)).Tables[0]
	got, _ := table.Compare("mine", "mine@saved")
	want, _ := run(t, arena.Runner{}, planOf(t, nil, 26, "0..199", "alex", "cautious")).Tables[0].Compare("cautious", "alex")
	want.A, want.B = got.A, got.B
	if encode(t, got) != encode(t, want) || got.Verdict != arena.Worse || got.AWorst == nil || got.BWorst != nil {
		t.Errorf("got %s, want %s", encode(t, got), encode(t, want))
	}
}

// The change shows only on seed 150, so a checkpoint from before has one row.
func TestARunAgainstASavedOneResumes(t *testing.T) {
	late := onSeeds(t, 150)
	before := with(strategies.Builtin(), "mine", failingOn(t))
	after := with(strategies.Builtin(), "mine", func(b *game.Board) error {
		if late(b) {
			wasting(b, 1)
		}
		return nil
	})
	plan := planOf(t, before, 8, "0..199", "mine", "survey")
	plan.Known, plan.Bots = 2, []arena.Bot{{Name: "mine", Command: []string{"a"}}}
	earlier := run(t, arena.Runner{Catalog: before, KeepScores: true}, plan)
	plan.Tables[0].Roster = plan.Tables[0].Roster[:1]
	runner := arena.Runner{Catalog: after, KeepScores: true}
	want := run(t, runner, against(t, plan, earlier))

	for stopAt, rows := range map[int]int{100: 2, 180: 3} {
		enough, stopping := errors.New("enough"), runner
		stopping.OnGame = func(g arena.Game) error { return map[bool]error{true: enough}[g.Seed == stopAt] }
		part, err := stopping.Run(context.Background(), against(t, plan, earlier))
		if !errors.Is(err, enough) || len(part.Tables[0].Rows) != rows {
			t.Fatalf("stopped at %d: got %v and %s", stopAt, err, encode(t, part))
		}
		resuming := runner
		resuming.Resume = saved(t, part)
		if got := run(t, resuming, against(t, plan, earlier)); encode(t, got) != encode(t, want) {
			t.Errorf("resumed from %d: got\n%s, want\n%s", stopAt, encode(t, got), encode(t, want))
		}
	}
}

func TestAUsersOwnNameMayEndLikeASavedSelfs(t *testing.T) {
	catalog := with(with(strategies.Builtin(), "alex@saved", failingOn(t)), "y@saved", failingOn(t))
	earlier := run(t, arena.Runner{Catalog: catalog, KeepScores: true}, planOf(t, catalog, 4, "0..49", "alex", "alex@saved"))
	got := gamesOf(t, arena.Runner{Catalog: catalog}, against(t, planOf(t, catalog, 4, "0..49", "y@saved"), earlier))
	if got != gamesOf(t, arena.Runner{Catalog: catalog}, planOf(t, catalog, 4, "0..49", "alex", "alex@saved", "y@saved")) {
		t.Errorf("got %.2000s", got)
	}
}

func TestWhatContradictsTheSavedRunIsRefused(t *testing.T) {
	base := func() arena.Plan {
		plan := planOf(t, nil, 4, "0..49", "limited")
		plan.Dealer, plan.Salt = game.Uniform, "pepper"
		return plan
	}
	earlier := run(t, arena.Runner{KeepScores: true}, base())
	for want, change := range map[string]func(*arena.Plan){
		"its pairs is [4], not [5]":         func(p *arena.Plan) { p.Tables[0].Pairs = 5 },
		"its memory is unbounded, not [2]":  func(p *arena.Plan) { p.Tables[0].Memory = 2 },
		"its known is 0, not 1":             func(p *arena.Plan) { p.Known = 1 },
		"give the salt":                     func(p *arena.Plan) { p.Salt = "" },
		"its list of seeds is 0..49, not 7": func(p *arena.Plan) { p.Tables[0].Seeds = seedsOf(t, "7") },
	} {
		plan := base()
		change(&plan)
		_, early := plan.Against(earlier)
		plan = against(t, base(), earlier)
		change(&plan)
		_, late := arena.Runner{}.Run(t.Context(), plan)
		if !strings.Contains(fmt.Sprint(early), want) || !strings.Contains(fmt.Sprint(late), want) {
			t.Errorf("got %v and %v, want %s", early, late, want)
		}
	}
	if _, err := base().Against(run(t, arena.Runner{}, base())); !strings.Contains(fmt.Sprint(err), "holds no scores") {
		t.Errorf("without scores: got %v", err)
	}
	if _, err := (arena.Runner{Shard: arena.Shard{Number: 1, Of: 2}}).Run(t.Context(), against(t, base(), earlier)); !strings.Contains(fmt.Sprint(err), "cannot go with shard") {
		t.Errorf("in shards: got %v", err)
	}
}

func TestScoresAreKeptUpToTheLimit(t *testing.T) {
	for seeds, kept := range map[int]bool{10_000_000: true, 10_000_001: false} {
		enough, notes := errors.New("enough"), ""
		runner := arena.Runner{KeepScores: true, OnProgress: func(arena.Progress) error { return enough }, OnNote: func(note string) { notes += note }}
		result, _ := runner.Run(t.Context(), planOf(t, nil, 1, fmt.Sprint("1..", seeds), "alex", "survey"))
		if (result.Scores != nil) != kept || strings.Contains(notes, "over 20 million scores") == kept {
			t.Errorf("%d seeds: the notes are %q", seeds, notes)
		}
	}
}

func TestScoresMustAddUpToTheRows(t *testing.T) {
	play := func(seeds string) *arena.Result {
		return run(t, arena.Runner{KeepScores: true}, planOf(t, nil, 26, seeds, "random"))
	}
	result := play("0..99")
	for _, other := range []string{"0..98", "1..100"} {
		result.Scores = play(other).Scores
		text, _ := json.Marshal(result)
		if _, err := arena.ParseResult(text); !strings.Contains(fmt.Sprint(err), "do not add up to its row") {
			t.Errorf("with the scores of %s: got %v", other, err)
		}
	}
}

// One game in 33 gets worse, which is just clear if that pair has the whole risk to itself.
func TestTheGateIsAsSharpInACrowd(t *testing.T) {
	worse := onSeeds(t, 3, 43, 83, 123, 163, 164)
	before := with(strategies.Builtin(), "mine", failingOn(t))
	after := with(strategies.Builtin(), "mine", func(b *game.Board) error {
		if worse(b) {
			wasting(b, 1)
		}
		return nil
	})
	verdict := func(playing []string, others ...string) arena.Versus {
		plan := planOf(t, before, 8, "0..199", append(others, "mine")...)
		plan.Known = 2
		earlier := run(t, arena.Runner{Catalog: before, KeepScores: true}, plan)
		plan.Tables = planOf(t, after, 8, "0..199", playing...).Tables
		table := saved(t, run(t, arena.Runner{Catalog: after}, against(t, plan, earlier))).Tables[0]
		v, _ := table.Compare("mine", "mine@saved")
		return v
	}
	alone := verdict([]string{"mine"})
	// Six differences of 1 in 200 games: the deviation is 0.17102, and t is 1.97196.
	if alone.Verdict != arena.Worse || math.Abs(*alone.CIHigh-0.03-1.97196*0.17102/math.Sqrt(200)) > 1e-5 {
		t.Fatalf("alone: got %s", encode(t, alone))
	}
	crowd := verdict([]string{"mine", "alex", "survey"}, "alex", "survey", "random", "limited:slots=1..4")
	if encode(t, crowd) != encode(t, alone) {
		t.Errorf("got %s, want %s", encode(t, crowd), encode(t, alone))
	}
}

func TestEntrantsThatChangedShareTheRisk(t *testing.T) {
	both := func(spec string) strategies.Catalog {
		catalog := playingAs(t, spec)
		return append(catalog, strategies.Family{Name: "yours", New: catalog[len(catalog)-1].New})
	}
	before, after := both("alex"), both("scan")
	earlier := run(t, arena.Runner{Catalog: before, KeepScores: true}, planOf(t, before, 8, "0..99", "mine", "yours"))
	got, _ := run(t, arena.Runner{Catalog: after}, against(t, earlier.Plan, earlier)).Tables[0].Compare("mine", "mine@saved")
	pair := planOf(t, nil, 8, "0..99", "alex", "scan")
	pair.Confidence = 0.975
	want, _ := run(t, arena.Runner{}, pair).Tables[0].Compare("scan", "alex")
	if math.Abs(*got.CIHigh-*want.CIHigh) > 1e-7 {
		t.Errorf("got %s, want %s", encode(t, got), encode(t, want))
	}
}

func TestAFaultIsWorseThanTheSavedSelf(t *testing.T) {
	failing := func(seeds ...int) strategies.Catalog { return with(nil, "mine", failingOn(t, seeds...)) }
	for _, before := range []strategies.Catalog{failing(), failing(9)} {
		earlier := run(t, arena.Runner{Catalog: before, KeepScores: true}, planOf(t, before, 4, "0..49", "mine"))
		result := run(t, arena.Runner{Catalog: failing(7)}, against(t, earlier.Plan, earlier))
		v, _ := result.Tables[0].Compare("mine", "mine@saved")
		if v.Verdict != arena.Worse || v.AWorst.Seed != 7 {
			t.Errorf("got %s", encode(t, v))
		}
		if !result.Plan.Carries("mine@saved") { // A fault on another seed is a change.
			t.Errorf("the saved self is gone: %s", encode(t, result))
		}
	}
}

func TestAResultRecordsWhoseGamesWereCarried(t *testing.T) {
	before, after := playingAs(t, "alex"), playingAs(t, "survey")
	earlier := run(t, arena.Runner{Catalog: before, KeepScores: true}, planOf(t, before, 4, "0..49", "mine", "alex", "random"))
	plan := saved(t, run(t, arena.Runner{Catalog: after}, against(t, planOf(t, after, 4, "0..49", "mine", "alex"), earlier))).Plan
	got := fmt.Sprint(plan.Carried, plan.SavedSelves, slices.Sorted(maps.Keys(plan.Fingerprints)))
	if want := "[mine@saved random] map[alex:alex@saved mine:mine@saved] [mine mine@saved]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, err := (arena.Runner{Catalog: after}).Run(t.Context(), plan); !strings.Contains(fmt.Sprint(err), "from a saved run") {
		t.Errorf("played again without the saved run: got %v", err)
	}
}

// In the second case the two saved runs have the same total, on other seeds.
func TestACheckpointKeepsToItsOwnSavedRun(t *testing.T) {
	wastingOn := func(seeds ...int) strategies.Catalog {
		chosen := onSeeds(t, seeds...)
		return with(strategies.Builtin(), "mine", func(b *game.Board) error {
			if chosen(b) {
				wasting(b, 1)
			}
			return nil
		})
	}
	save := func(catalog strategies.Catalog) *arena.Result {
		plan := planOf(t, catalog, 4, "0..49", "mine")
		plan.Known = 2
		return run(t, arena.Runner{Catalog: catalog, KeepScores: true}, plan)
	}
	first := save(wastingOn(1))
	for keep, other := range map[bool]*arena.Result{false: save(wastingOn()), true: save(wastingOn(2))} {
		runner := arena.Runner{Catalog: wastingOn(3), KeepScores: keep}
		runner.Resume = run(t, runner, against(t, first.Plan, first))
		_, err := runner.Run(t.Context(), against(t, first.Plan, other))
		if !strings.Contains(fmt.Sprint(err), "it was played against another saved run") {
			t.Errorf("with scores %v: got %v", keep, err)
		}
	}
}

func TestTwoSavedRunsCompareAsIfTheNewOneWerePlayed(t *testing.T) {
	planIn := func(catalog strategies.Catalog, specs ...string) arena.Plan {
		plan := planOf(t, catalog, 9, "0..149,700..749", specs...)
		plan.Tables = append(plan.Tables, planOf(t, catalog, 3, "7..99", specs...).Tables[0])
		plan.Dealer, plan.Salt = game.Uniform, "pepper"
		return plan
	}
	keep := func(catalog strategies.Catalog, plan arena.Plan) *arena.Result {
		return saved(t, run(t, arena.Runner{Catalog: catalog, KeepScores: true}, plan))
	}
	before := playingAs(t, "survey")
	old := keep(before, planIn(before, "mine", "random", "alex"))
	other := keep(before, planIn(before, "mine", "blocks"))
	for name, now := range map[string]strategies.Catalog{
		"better": playingAs(t, "alex"), "worse": playingAs(t, "random"), "unchanged": before,
		"failing": with(strategies.Builtin(), "mine", func(*game.Board) error { return errors.New("no") }),
	} {
		plan := planIn(now, "mine", "alex", "cautious")
		want := encode(t, run(t, arena.Runner{Catalog: now}, against(t, plan, old)))
		// The second file has a saved self and a carried row of its own.
		for _, file := range []*arena.Result{keep(now, plan), keep(now, against(t, plan, other))} {
			got, err := file.Against(t.Context(), old)
			if err != nil || encode(t, got) != want {
				t.Fatalf("%s: got %v,\n%s\nwant\n%s", name, err, encode(t, got), want)
			}
		}
	}

	for want, change := range map[string]func(*arena.Plan){
		"its salt differs":  func(p *arena.Plan) { p.Salt = "sugar" },
		"its list of seeds": func(p *arena.Plan) { p.Tables[0].Seeds = seedsOf(t, "0..149") },
		"its pairs":         func(p *arena.Plan) { p.Tables = p.Tables[:1] },
		"its known is 0":    func(p *arena.Plan) { p.Known = 1 },
		"played with until": func(p *arena.Plan) { p.Until = arena.UntilDecided },
	} {
		plan := planIn(before, "mine", "alex")
		change(&plan)
		if _, err := keep(before, plan).Against(t.Context(), old); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
