package arena_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
)

func TestFiguresAreDerivedOnOpening(t *testing.T) {
	text := formatOne(t)
	want, err := arena.ParseResult([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{{`"rank": 1`, `"rank": 2`}, {`"mean": `, `"mean": 1`}, {`"ci_low": `, `"ci_low": 1`}, {`"better"`, `"undecided"`}} {
		if got, err := arena.ParseResult([]byte(strings.Replace(text, c[0], c[1], 1))); err != nil || encode(t, got) != encode(t, want) {
			t.Errorf("%s: got %v", c[1], err)
		}
	}
}

// cautious never beats alex, and takes 49 to 51 turns where he takes 39 to 44.
func TestMergeChecksWhatParseResultDoes(t *testing.T) {
	for want, change := range map[string]func(*arena.Result, *arena.Versus){
		"upgrade memarena": func(r *arena.Result, _ *arena.Versus) { r.FormatVersion = 99 },
		"complete":         func(r *arena.Result, _ *arena.Versus) { r.Complete = false },
		"add up: a loss":   func(_ *arena.Result, v *arena.Versus) { v.Losses = 1 },
		"add up: draws":    func(_ *arena.Result, v *arena.Versus) { v.Wins, v.Draws = 0, 100 },
		"add up: squares":  func(_ *arena.Result, v *arena.Versus) { v.SquaredDiffs = "100" },
		"add up: a seed":   func(_ *arena.Result, v *arena.Versus) { v.BWorst.Seed = 100 },
	} {
		result := run(t, arena.Runner{}, planOf(t, nil, 26, "0..99", "alex", "cautious"))
		change(result, &result.Tables[0].Versus[0])
		_, merging := arena.Merge(result)
		_, parsing := arena.ParseResult([]byte(encode(t, result)))
		if cause, _, _ := strings.Cut(want, ":"); !strings.Contains(fmt.Sprint(merging), cause) || fmt.Sprint(merging) != fmt.Sprint(parsing) {
			t.Errorf("%s: got %v and %v", want, merging, parsing)
		}
	}
}

func TestWriteJSONIsTheIndentedDocument(t *testing.T) {
	plan := planOf(t, nil, 4, "0..49", "alex", "random")
	plan.Tables = append(plan.Tables, planOf(t, nil, 5, "0..49", "alex").Tables[0])
	result := run(t, arena.Runner{KeepScores: true}, plan)
	var got bytes.Buffer
	want, err := json.MarshalIndent(result, "", "  ")
	if err := errors.Join(err, result.WriteJSON(&got)); err != nil || got.String() != string(want)+"\n" {
		t.Errorf("got %v and\n%s", err, got.String())
	}
}

func TestReadResultAsFilesAreSaved(t *testing.T) {
	text := formatOne(t)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, form := range []string{text, "\ufeff\n" + text, wide} {
		if _, err := arena.ReadResult(strings.NewReader(form)); err != nil {
			t.Errorf("%.20q: %v", form, err)
		}
	}
	for _, line := range []string{"26,0,alex,41\n", "{26, 0}\n", "\x00"} {
		start := strings.NewReader(strings.Repeat(line, 20_000))
		_, err := arena.ReadResult(io.MultiReader(start, iotest.ErrReader(errors.New("it read on"))))
		if !strings.Contains(fmt.Sprint(err), "it is not a JSON result: it starts with") {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

// These files must open in every release, and are never to be written again.
func TestFormatTwoOpens(t *testing.T) {
	for name, want := range map[string]string{
		"format-2.json":       "2 custom 60 []",
		"format-2-until.json": "0 uniform 100 [{random 100",
	} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		result, err := arena.ParseResult(text)
		if err != nil {
			t.Fatal(err)
		}
		table := result.Tables[0]
		if got := fmt.Sprintln(table.Memory, table.Dealer, table.Games, table.Dropped); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s", name, got)
		}

		again := result.Plan
		if again.Decks != nil {
			again.Decks, _ = game.NewDecks(slices.Values([][]string{strings.Fields("a b c a b c"), strings.Fields("0 1 2 2 1 0")}))
			again.Decks.File = result.Plan.Decks.File
		}
		if got := figures(t, run(t, arena.Runner{KeepScores: true}, again)); got != figures(t, result) {
			t.Errorf("%s: played again, it gives\n%s", name, got)
		}
	}
}

// Whatever opens must come back the same once saved.
func FuzzParseResult(f *testing.F) {
	f.Add([]byte(formatOne(f)))
	plan := planOf(f, nil, 4, "0..199", "limited", "random")
	plan.Tables[0].Memory, plan.Until = 2, arena.UntilBest
	f.Add([]byte(encode(f, run(f, arena.Runner{KeepScores: true}, plan))))
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := arena.ParseResult(data)
		if err == nil && encode(t, saved(t, result)) != encode(t, result) {
			t.Errorf("it changes on saving: %s", encode(t, result))
		}
	})
}

// format-3.json was written in cmd/memarena/testdata/released/2, by:
//
//	memarena run alex --bots class/Ada --bot mine=class/Ada/bot --pairs 2 --games 30 --save first.json
//	memarena run --bot mine=class/Bob/bot --against first.json --save format-3.json
func TestFormatThreeOpensWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/format-3.json")
	if err != nil {
		t.Fatal(err)
	}
	result, err := arena.ParseResult(text)
	if err != nil {
		t.Fatal(err)
	}
	plan := result.Plan
	got := fmt.Sprint(len(plan.DrawnSalt), len(plan.Fingerprints), plan.Carried, plan.SavedSelves, len(result.Tables[0].Rows))
	if want := "26 3 [Ada alex mine@saved] map[mine:mine@saved] 4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if plan.Rules(plan.Tables[0]).Salt != plan.DrawnSalt || result.Scores == nil {
		t.Errorf("it has lost its salt or its scores: %s", encode(t, result))
	}
}

// format-3-budget.json was written by the first command of docs/agents.md, with --save.
func TestFormatThreeKeepsItsBudgetAndItsLog(t *testing.T) {
	text, err := os.ReadFile("testdata/format-3-budget.json")
	if err != nil {
		t.Fatal(err)
	}
	result, err := arena.ParseResult(text)
	if err != nil {
		t.Fatal(err)
	}
	row := rowOf(t, result.Tables[0], "agent")
	if result.Plan.Budget != 15 || result.Plan.Log != "games.jsonl" || row.TotalTurns != 421 || *row.Matched != 233.0/240 {
		t.Errorf("got %s", encode(t, result))
	}
}

func TestListsThatWouldExhaustMemoryAreRefusedUnread(t *testing.T) {
	many := strings.Repeat("{},", 200_000) + "{}"
	for _, body := range []string{
		`"tables":[%s]`, `"scores":[%s]`, `"tables":[{"rows":[%s]}]`, `"tables":[{"versus":[%s]}]`, `"tables":[{"faults":[%s]}]`,
		`"plan":{"tables":[%s]}`, `"plan":{"bots":[%s]}`, `"plan":{"tables":[{"roster":[%s]}]}`,
	} {
		_, err := arena.ParseResult(fmt.Appendf(nil, `{"format_version":1,`+body+"}", many))
		if !strings.Contains(fmt.Sprint(err), "it has over 64 tables, or 256 entrants in one") {
			t.Errorf("%s: got %v", body, err)
		}
	}
}
