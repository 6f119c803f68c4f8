package arena_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// saved returns a result as it comes back from its file.
func saved(t *testing.T, result *arena.Result) *arena.Result {
	t.Helper()
	back, err := arena.ParseResult([]byte(encode(t, result)))
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func TestPartsAddUpToTheWhole(t *testing.T) {
	catalog := with(strategies.Builtin(), "flaky", failingOn(t, 33, 207))
	for _, specs := range []string{"alex random limited forgetful flaky", "flaky"} {
		plan := planOf(t, catalog, 5, "0..39,200..209", strings.Fields(specs)...)
		plan.Tables = append(plan.Tables, planOf(t, catalog, 3, "0..20", "alex", "flaky").Tables[0])
		want := encode(t, run(t, arena.Runner{Catalog: catalog}, plan))

		for _, shards := range []int{1, 3, 64} {
			var parts []*arena.Result
			for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(shards) {
				parts = append(parts, saved(t, run(t, arena.Runner{Catalog: catalog, Shard: arena.Shard{Number: i + 1, Of: shards}}, plan)))
			}
			if merged, err := arena.Merge(parts...); err != nil || encode(t, merged) != want {
				t.Errorf("%s in %d shards: got %v and\n%s, want\n%s", specs, shards, err, encode(t, merged), want)
			}
			start := saved(t, run(t, arena.Runner{Catalog: catalog, Shard: arena.Shard{Number: 1, Of: shards}}, plan))
			if got := encode(t, run(t, arena.Runner{Catalog: catalog, Resume: start}, plan)); got != want {
				t.Errorf("%s resumed from 1/%d: got\n%s, want\n%s", specs, shards, got, want)
			}
		}
	}
}

func TestMergedPlansAndMissingSeeds(t *testing.T) {
	part := func(seeds string, shard arena.Shard) *arena.Result {
		return run(t, arena.Runner{Shard: shard}, planOf(t, nil, 4, seeds, "alex"))
	}
	merged, err := arena.Merge(part("50..99", arena.Shard{}), part("0..49", arena.Shard{}))
	if err != nil || encode(t, merged) != encode(t, part("0..99", arena.Shard{})) {
		t.Errorf("two runs: got %v, %s", err, encode(t, merged))
	}
	merged, err = arena.Merge(part("0..99", arena.Shard{Number: 3, Of: 4}), part("0..99", arena.Shard{Number: 1, Of: 4}))
	if err != nil || merged.Complete || merged.Tables[0].Missing.String() != "25..49,75..99" {
		t.Errorf("two of four shards: got %v, %s", err, encode(t, merged))
	}
}

func TestOtherSettingsAreRefusedByName(t *testing.T) {
	base := func(seeds string) arena.Plan {
		plan := planOf(t, nil, 4, seeds, "alex", "limited")
		plan.Dealer, plan.Bots = game.Uniform, []arena.Bot{{Name: "alex", Command: []string{"a"}, Dir: "v1"}}
		return plan
	}
	first := run(t, arena.Runner{}, base("0..9"))
	for want, change := range map[string]func(*arena.Plan){
		"its pairs is":        func(p *arena.Plan) { p.Tables[0].Pairs = 5 },
		"its memory is":       func(p *arena.Plan) { p.Tables[0].Memory, p.Tables[0].Roster = 8, p.Tables[0].Roster[1:] },
		"its source for alex": func(p *arena.Plan) { p.Bots[0].Source = "bot.py" },
		"its dealer is":       func(p *arena.Plan) { p.Dealer = game.LCG },
		"its known is":        func(p *arena.Plan) { p.Known = 1 },
		"its salt differs":    func(p *arena.Plan) { p.Salt = "pepper" },
		"its max-turns is":    func(p *arena.Plan) { p.Tables[0].MaxTurns = 99 },
		"its confidence is":   func(p *arena.Plan) { p.Confidence = 0.9 },
		"its baseline is":     func(p *arena.Plan) { p.Baseline = "limited" },
		`"limited"`:           func(p *arena.Plan) { p.Tables[0].Roster = p.Tables[0].Roster[:1] },
		"with the parameters": func(p *arena.Plan) { p.Tables[0].Roster[1].Params["slots"] = "1" },
		"its folder for alex": func(p *arena.Plan) { p.Bots[0].Dir = "v2" },
		"its bot command is":  func(p *arena.Plan) { p.Bots[0].Command = []string{"b"} },
	} {
		later, longer := base("10..19"), base("0..19")
		change(&later)
		change(&longer)
		_, mergeErr := arena.Merge(first, run(t, arena.Runner{}, later))
		_, resumeErr := arena.Runner{Resume: first}.Run(t.Context(), longer)
		resumed := strings.Contains(fmt.Sprint(resumeErr), want)
		if want == "its confidence is" || want == "its baseline is" { // They decide no game.
			resumed = resumeErr == nil
		}
		if !strings.Contains(fmt.Sprint(mergeErr), want) || !resumed {
			t.Errorf("got %v and %v, want %s", mergeErr, resumeErr, want)
		}
	}
	if _, err := arena.Merge(first, run(t, arena.Runner{}, base("8..20"))); !strings.Contains(fmt.Sprint(err), "overlap: 8..9") {
		t.Errorf("an overlap: got %v", err)
	}
	for _, seeds := range []string{"0..8", "1..99"} {
		if _, err := (arena.Runner{Resume: first}).Run(t.Context(), base(seeds)); !strings.Contains(fmt.Sprint(err), "not the first of those to be played") {
			t.Errorf("resuming 0..9 for %s: got %v", seeds, err)
		}
	}
}

func TestTimeoutsMergeInAnyOrder(t *testing.T) {
	const second = time.Second
	type part struct {
		timeout  time.Duration
		timedOut bool
	}
	for _, c := range []struct {
		parts [3]part
		want  string
	}{
		{[3]part{{second / 2, false}, {second, false}, {second, true}}, "1s"},
		{[3]part{{second / 2, false}, {0, false}, {second, false}}, "0s"},
		{[3]part{{10 * second, false}, {0, true}, {second, false}}, "10s"},
		{[3]part{{60 * second, false}, {0, false}, {second, false}}, "1m0s"},
		{[3]part{{second / 2, false}, {2 * second, false}, {second, true}}, `its timeout differs, and "bot" has timed out`},
		{[3]part{{second / 2, true}, {0, false}, {second / 2, true}}, "has timed out"},
	} {
		var results [3]*arena.Result
		for i, p := range c.parts {
			catalog := with(nil, "bot", func(*game.Board) error {
				return map[bool]error{true: &game.Fault{Kind: game.FaultTimeout, Message: "slow"}}[p.timedOut]
			})
			plan := planOf(t, catalog, 4, fmt.Sprint(i), "bot")
			plan.Bots = []arena.Bot{{Name: "bot", Timeout: p.timeout, Dir: fmt.Sprint(i, "/build")}}
			results[i] = run(t, arena.Runner{Catalog: catalog}, plan)
		}
		for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			merged, err := arena.Merge(results[order[0]], results[order[1]], results[order[2]])
			if err == nil && (merged.Plan.Bots[0].Timeout.String() != c.want || merged.Plan.Bots[0].Dir != "2/build") || err != nil && !strings.HasSuffix(err.Error(), c.want) {
				t.Errorf("%v in the order %v: got %v, %+v", c.parts, order, err, merged)
			}
		}
	}
}

func TestOnlyTheSameDecksMerge(t *testing.T) {
	part := func(file, deck, seed string) *arena.Result {
		plan := planOf(t, nil, 2, seed, "alex")
		plan.Decks, _ = game.NewDecks(slices.Values([][]string{strings.Fields(deck)}))
		plan.Decks.File = file
		return run(t, arena.Runner{}, plan)
	}
	a, b := part("a.txt", "x y x y", "0"), part("b.txt", "p q p q", "1")
	for _, parts := range [][]*arena.Result{{a, b}, {b, a}} {
		if merged, err := arena.Merge(parts...); err != nil || merged.Plan.Decks.File != "b.txt" {
			t.Errorf("got %v, %+v", err, merged)
		}
	}
	if _, err := arena.Merge(a, part("a.txt", "x x y y", "1")); !strings.Contains(fmt.Sprint(err), "its decks is 1 with the hash") {
		t.Errorf("other decks: got %v", err)
	}
}

func formatOne(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// This file must open in every release, and is never to be written again. Its
// games must also stay as they are, or its run could not be extended.
func TestFormatOneOpens(t *testing.T) {
	result, err := arena.ParseResult([]byte(formatOne(t)))
	if err != nil {
		t.Fatal(err)
	}
	fault, bot := result.Tables[1].Faults[0], result.Plan.Bots[0]
	if got := fmt.Sprint(result.Complete, result.Tables[1].Missing, fault.Strategy, fault.Kind, bot.Command, bot.Timeout); got != "false 40..79brokencrash[false] 2s" {
		t.Errorf("got %s", got)
	}
	if result.SaltHash != "c838f506d38a4a115bc308e902902bf6837af44866d7d043f49ef34eec500553" {
		t.Errorf("the salt's hash is %s", result.SaltHash)
	}

	catalog := with(strategies.Builtin(), "broken", func(*game.Board) error { return &fault.Fault })
	plan := result.Plan
	plan.Salt = "pepper"
	resumed, again := run(t, arena.Runner{Catalog: catalog, Resume: result}, plan), run(t, arena.Runner{Catalog: catalog}, plan)
	for i, table := range result.Tables { // The file does not say which of its games were lost by most.
		for j, v := range again.Tables[i].Versus {
			was, _ := table.Compare(v.A, v.B)
			if was.Losses > 0 {
				again.Tables[i].Versus[j].AWorst = nil
			}
			if was.Wins > 0 {
				again.Tables[i].Versus[j].BWorst = nil
			}
		}
	}
	if got, want := encode(t, resumed), encode(t, again); got != want {
		t.Errorf("resumed, it gives\n%s, but played again\n%s", got, want)
	}
}

func TestDamagedResultsAreRefused(t *testing.T) {
	text := formatOne(t)
	for size := 0; size < len(text)-1; size += 97 {
		if _, err := arena.ParseResult([]byte(text[:size])); !strings.Contains(fmt.Sprint(err), "cut short") {
			t.Fatalf("the first %d bytes: got %v", size, err)
		}
	}
	for _, c := range [][3]string{
		{`"format_version"`, `"version"`, "not a memarena result"},
		{`"complete": false`, `"complete": true`, "complete"},
		{`"games": 40`, `"games": 41`, "do not agree"},
		{`"seeds": "0..39"`, `"seeds": "100..139"`, "do not agree"},
		{`"missing_seeds": "40..79"`, `"missing_seeds": ""`, "missing_seeds"},
		{`"format_version": 1`, `"format_version": 4`, "upgrade memarena"},
		{`"plan": {`, `"plan": {"jokers": 2,`, `a rule that this release does not know (json: unknown field "jokers")`},
		{`"max_turns"`, `"peeks": 1, "max_turns"`, `unknown field "peeks"`},
		{`"max_turns"`, `"memory": 1, "max_turns"`, "memory contradicts the plan"},
		{`"plan": {`, `"plan": {"drawn_salt": "x", "dealer": "uniform",`, "it is inconsistent"},
		{`"total_turns": `, `"total_turns": 1`, "its histogram"},
		{`"histogram": {`, `"histogram": {"9": 9223372036854775807,`, "cannot have"},
		{`"min_seed": `, `"min_seed": 99`, "not played"},
		{`"wins": `, `"wins": 1`, "does not add up"},
		{`"squared_diffs": "`, `"squared_diffs": "1`, "does not add up"},
		{`"squared_diffs": "`, `"squared_diffs": "-`, "does not add up"},
		{`"strategy": "alex"`, `"strategy": "alice"`, "not those of the roster"},
		{`"versus": [`, `"versus": [{},`, "comparisons"},
		{`"tables": [`, `"tables": [{},`, "tables"},
		{`"plan"`, `"plot"`, "in its plan"},
	} {
		if _, err := arena.ParseResult([]byte(strings.Replace(text, c[0], c[1], 1))); !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestMergeNeedsResults(t *testing.T) {
	for _, parts := range [][]*arena.Result{{}, {nil}} {
		if result, err := arena.Merge(parts...); result != nil || err == nil {
			t.Errorf("%v: got %v, %v", parts, result, err)
		}
	}
}
