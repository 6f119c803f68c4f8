package arena_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

var untilCap = flag.Int("until-cap", 160, "the seeds of each simulated run of until")

func race(t *testing.T, goal arena.Until, seeds string, specs ...string) arena.Plan {
	plan := planOf(t, nil, 26, seeds, specs...)
	plan.Dealer, plan.Until = game.Uniform, goal
	return plan
}

func TestARaceFindsTheBestOnFewGames(t *testing.T) {
	games := 0
	runner := arena.Runner{OnGame: func(arena.Game) error { games++; return nil }}
	result := saved(t, run(t, runner, race(t, arena.UntilBest, "0..9999", "limited:slots=1..12")))
	table := result.Tables[0]
	if len(table.Rows) != 1 || table.Rows[0].Strategy != "limited:slots=12" || len(table.Dropped) != 11 || !*table.Decided || !result.Complete {
		t.Fatalf("got %s", encode(t, result))
	}
	listed := table.Games
	for _, drop := range table.Dropped {
		plain := run(t, arena.Runner{}, race(t, "", fmt.Sprint("0..", drop.Games-1), drop.Strategy))
		if listed += drop.Games; drop.Mean != plain.Tables[0].Rows[0].Mean {
			t.Errorf("%+v, but its mean on those games is %g", drop, plain.Tables[0].Rows[0].Mean)
		}
	}
	if t.Logf("%d games", games); int64(games) != listed || games > 12*10_000/10 {
		t.Errorf("it took %d games, and lists %d", games, listed)
	}
}

func TestWhereARunStops(t *testing.T) {
	for _, c := range []struct {
		goal               arena.Until
		seeds, specs, want string
	}{
		{arena.UntilDecided, "all", "alex survey", "100 true Decided after 100 of 2,147,483,648 games."},
		{arena.UntilDecided, "all", "alex blocks:slots=26 survey", "1184 true Decided after 1,184 of"},
		{arena.UntilBest, "all", "alex blocks:slots=26 survey", "1184 true Decided"},
		{arena.UntilDecided, "0..998", "alex blocks:slots=26", "999 false The seeds ran out before alex and blocks:slots=26 were told apart. More games"},
		{arena.UntilBest, "0..499", "alex scan survey", "500 false The seeds ran out before scan and alex were"},
	} {
		result := run(t, arena.Runner{}, race(t, c.goal, c.seeds, strings.Fields(c.specs)...))
		table := result.Tables[0]
		if got := fmt.Sprintln(table.Games, *table.Decided, table.Notes[0]); !strings.HasPrefix(got, c.want) || !result.Complete {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestNoMoreGamesAreAdvisedAfterEveryPairing(t *testing.T) {
	plan := planOf(t, nil, 4, "0..104", "alex", "scan", "scan:order=evens")
	plan.Dealer, plan.Until = game.Exhaustive, arena.UntilDecided
	notes := run(t, arena.Runner{}, plan).Tables[0].Notes
	if got, want := notes[len(notes)-1], "The seeds ran out before alex, scan and scan:order=evens were all told apart."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// On fair shuffles no number of games tells alex from scan, or from mine when that plays as either.
func TestWithSavedSelvesOnlyTheyNeedBeToldApart(t *testing.T) {
	crashing := with(strategies.Builtin(), "mine", failingOn(t, 3))
	for _, c := range []struct {
		now         strategies.Catalog
		seeds, want string
	}{
		{playingAs(t, "survey"), "0..1999", "100 true mine@saved Decided after 100 of 2,000 games."},
		{playingAs(t, "alex"), "0..1999", "1184 true mine Decided after 1,184 of 2,000 games."},
		{playingAs(t, "alex"), "0..299", "300 true mine Decided after 300 of 300 games."},
		{crashing, "0..299", "100 false mine@saved Stopped after 100 of 300 games: nothing could be compared."},
		{playingAs(t, "scan:order=evens"), "0..299", "300 false mine@saved The seeds ran out before mine"},
	} {
		before := playingAs(t, "alex")
		plan := planOf(t, before, 26, c.seeds, "alex", "mine", "scan")
		plan.Dealer = game.Uniform
		earlier := run(t, arena.Runner{Catalog: before, KeepScores: true}, plan)
		plan.Until, plan.Tables[0].Roster = arena.UntilDecided, plan.Tables[0].Roster[1:2]
		table := saved(t, run(t, arena.Runner{Catalog: c.now}, against(t, plan, earlier))).Tables[0]
		got := fmt.Sprintln(table.Games, *table.Decided, *table.Baseline, table.Notes[0])
		if !strings.HasPrefix(got, c.want) || strings.Contains(got, "More games") {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestARaceHasTheSameBytesHoweverItIsPlayed(t *testing.T) {
	// One fault comes while its entrant is in the race, and one only after it has been dropped.
	catalog := with(strategies.Builtin(), "flaky", failingOn(t, 110))
	slow := failingOn(t, 101)
	catalog = append(catalog, strategies.Family{Name: "slow", New: func(p strategies.Params) (strategies.Strategy, error) {
		survey, err := strategies.Builtin().New(strategies.Entrant{Family: "survey", Params: p})
		return playFunc(func(b *game.Board) error {
			if err := slow(b); err != nil {
				return err
			}
			return survey.Play(b)
		}), err
	}})
	plan := func(seeds string) arena.Plan {
		plan := planOf(t, catalog, 26, seeds, "flaky", "slow", "limited:slots=13,14,15,16")
		plan.Dealer, plan.Until = game.Uniform, arena.UntilBest
		return plan
	}
	whole := run(t, arena.Runner{Catalog: catalog, Workers: 1, KeepScores: true}, plan("0..99999"))
	if table := whole.Tables[0]; len(table.Faults) != 1 || len(table.Dropped) != 4 || table.Games < 300 {
		t.Fatalf("got %s", encode(t, whole))
	}
	for _, games := range []int64{1, 99, 100, 101, 125, 299, whole.Tables[0].Games, 99999} {
		runner := arena.Runner{Catalog: catalog, Workers: 7, KeepScores: true}
		runner.Resume = saved(t, run(t, runner, plan(fmt.Sprint("0..", games-1))))
		if got := run(t, runner, plan("0..99999")); encode(t, got) != encode(t, whole) {
			t.Errorf("resumed from %d games: got\n%s, want\n%s", games, encode(t, got), encode(t, whole))
		}
	}
}

func TestALeaderThatFailsLeavesTheRaceUndecided(t *testing.T) {
	catalog := with(strategies.Builtin(), "flaky", failingOn(t, 110))
	plan := planOf(t, catalog, 26, "0..9999", "flaky", "survey", "limited:slots=15")
	plan.Dealer, plan.Until = game.Uniform, arena.UntilBest
	table := saved(t, run(t, arena.Runner{Catalog: catalog}, plan)).Tables[0]
	if *table.Decided || len(table.Dropped) != 1 || !strings.Contains(table.Notes[0], "flaky had others dropped, and then failed") {
		t.Errorf("got %+v and %q", table.Dropped, table.Notes)
	}
}

func TestADroppedEntrantIsCheckedLikeAnyOther(t *testing.T) {
	weak, strong := playingAs(t, "survey"), playingAs(t, "alex")
	plan := planOf(t, weak, 26, "0..999", "mine", "limited:slots=12")
	plan.Until, plan.Bots = arena.UntilBest, mineAsBot()
	first := saved(t, run(t, arena.Runner{Catalog: weak, KeepScores: true}, plan))
	if _, err := (arena.Runner{Catalog: strong, Resume: first, KeepScores: true}).Run(t.Context(), plan); !strings.Contains(fmt.Sprint(err), `"mine" has changed`) {
		t.Errorf("with scores: got %v", err)
	}

	// Dropped together with its saved self, it is listed once.
	plan.Until = ""
	whole := run(t, arena.Runner{Catalog: weak, KeepScores: true}, plan)
	plan.Until, plan.Tables[0].Roster = arena.UntilBest, plan.Tables[0].Roster[:1]
	runner := arena.Runner{Catalog: weak, KeepScores: true}
	for range 2 {
		runner.Resume = run(t, runner, against(t, plan, whole))
		if figures(t, runner.Resume) != figures(t, first) {
			t.Errorf("got\n%s, want\n%s", encode(t, runner.Resume), encode(t, first))
		}
	}
}

func TestWhatUntilRefuses(t *testing.T) {
	plan := race(t, arena.UntilDecided, "0..99", "alex", "scan")
	first := run(t, arena.Runner{}, plan)
	_, merging := arena.Merge(first, run(t, arena.Runner{}, race(t, arena.UntilDecided, "100..199", "alex", "scan")))
	_, reranking := first.Rerank("", 0.9)
	_, sharding := arena.Runner{Shard: arena.Shard{Number: 1, Of: 2}}.Run(t.Context(), plan)
	_, alone := arena.Runner{}.Run(t.Context(), race(t, arena.UntilBest, "0..99", "alex"))
	_, plain := arena.Runner{Resume: first}.Run(t.Context(), race(t, "", "0..99", "alex", "scan"))
	plan.Confidence = 0.9
	_, resuming := arena.Runner{Resume: first}.Run(t.Context(), plan)
	for want, err := range map[string]error{
		"does not merge": merging, "confidence must stay 0.95": reranking, "cannot go with shard": sharding,
		"needs two entrants": alone, "its until is decided": plain, "its confidence is 0.95": resuming,
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// gambling adds an entrant that wastes so many turns in one game of so many, by its own draw.
func gambling(catalog strategies.Catalog, name string, draw, turns, oneIn int) strategies.Catalog {
	return with(catalog, name, func(b *game.Board) error {
		for range draw {
			b.Rand().Uint64()
		}
		if b.Rand().IntN(oneIn) == 0 {
			wasting(b, turns)
		}
		return nil
	})
}

// Each roster's first entrant is as good as any other. Given -until-cap 10000
// and -v, this prints the figures of docs/statistics.md.
func TestFalseVerdictsAreRareOverAllLooks(t *testing.T) {
	catalog := gambling(strategies.Builtin(), "often", 0, 1, 5)
	catalog = gambling(catalog, "seldom", 1, 20, 100)
	for _, c := range []struct {
		goal         arena.Until
		pairs, known int
		specs        string
	}{
		{arena.UntilDecided, 12, 0, "alex scan:order=evens"},
		{arena.UntilBest, 12, 0, "alex scan:order=reverse,evens,random"},
		{arena.UntilDecided, 2, 2, "often seldom"},
	} {
		t.Run(c.specs, func(t *testing.T) {
			t.Parallel()
			plan, wrong := planOf(t, catalog, c.pairs, "0", strings.Fields(c.specs)...), 0
			plan.Dealer, plan.Known, plan.Until = game.Uniform, c.known, c.goal
			first := strings.Fields(c.specs)[0]
			for i := range 1000 {
				plan.Tables[0].Seeds = seedsOf(t, fmt.Sprint(i**untilCap, "..", (i+1)**untilCap-1))
				table := run(t, arena.Runner{Catalog: catalog, Workers: 1}, plan).Tables[0]
				if _, kept := table.Row(first); !kept || c.goal == arena.UntilDecided && table.Versus[0].Verdict == arena.Better {
					wrong++
				}
			}
			if t.Logf("%d of 1,000 runs go wrong", wrong); wrong > 50 {
				t.Fail()
			}
		})
	}
}

// Given -until-cap 10000 and -v, this prints the figure of docs/statistics.md.
func TestFalseVerdictsOnAnEquallyGoodChangeAreRareOverAllLooks(t *testing.T) {
	t.Parallel()
	before, after := playingAs(t, "alex"), playingAs(t, "scan:order=evens")
	plan, wrong := planOf(t, before, 12, "0", "mine"), 0
	plan.Dealer = game.Uniform
	for i := range 1000 {
		plan.Until, plan.Tables[0].Seeds = "", seedsOf(t, fmt.Sprint(i**untilCap, "..", (i+1)**untilCap-1))
		earlier := run(t, arena.Runner{Catalog: before, Workers: 1, KeepScores: true}, plan)
		plan.Until = arena.UntilDecided
		if *run(t, arena.Runner{Catalog: after, Workers: 1}, against(t, plan, earlier)).Tables[0].Decided {
			wrong++
		}
	}
	if t.Logf("%d of 1,000 runs give a verdict", wrong); wrong > 50 {
		t.Fail()
	}
}

// These are the limits that docs/statistics.md gives. They take a minute, so they wait for -until-cap 10000.
func TestARareLargeLossMisleadsUntilOverAllLooks(t *testing.T) {
	if *untilCap < 10_000 {
		t.Skip("give -until-cap 10000")
	}
	for rarity, want := range map[int]int{30: 60, 50: 150, 100: 390} {
		catalog := gambling(gambling(strategies.Builtin(), "always", 0, 1, 1), "seldom", 0, rarity, rarity)
		plan, wrong := planOf(t, catalog, 2, "0", "always", "seldom"), 0
		plan.Dealer, plan.Known, plan.Until = game.Uniform, 2, arena.UntilDecided
		for i := range 1000 {
			plan.Tables[0].Seeds = seedsOf(t, fmt.Sprint(i**untilCap, "..", (i+1)**untilCap-1))
			if *run(t, arena.Runner{Catalog: catalog}, plan).Tables[0].Decided {
				wrong++
			}
		}
		if t.Logf("one game in %d: %d of 1,000 runs give a verdict", rarity, wrong); wrong < want-45 || wrong > want+45 {
			t.Errorf("want about %d", want)
		}
	}
}
