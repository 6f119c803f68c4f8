package arena_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

func TestTheLCGTotals(t *testing.T) {
	text, err := os.ReadFile("testdata/lcg-totals.csv")
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.FieldsSeq(string(text)) {
		cells := strings.Split(line, ",")
		if cells[1] != "0..9999" { // The row of all seeds takes too long.
			continue
		}
		pairs, _ := strconv.Atoi(cells[0])
		for _, specs := range [][]string{{cells[2]}, {cells[2], "scan"}} { // Alone, alex is counted by the kernel.
			row := rowOf(t, run(t, arena.Runner{}, planOf(t, nil, pairs, cells[1], specs...)).Tables[0], cells[2])
			if got := fmt.Sprintf("%d,%d,%d", row.TotalTurns, row.Min, row.Max); got != strings.Join(cells[3:], ",") {
				t.Errorf("%s: got %s", line, got)
			}
		}
		checked++
	}
	if checked != 15 {
		t.Errorf("checked %d rows", checked)
	}
}

func TestFiguresDependOnNeitherWorkersNorRivals(t *testing.T) {
	specs := []string{"alex", "random", "limited", "forgetful", "scan:order=random", "survey"}
	for _, dealer := range []game.Dealer{game.LCG, game.Uniform, game.Exhaustive, game.Adversary} {
		play := func(workers int, specs ...string) *arena.Result {
			plan := planOf(t, nil, 6, "0..499,1000,2000..2100", specs...)
			if plan.Dealer = dealer; dealer == game.LCG {
				plan.Tables[0].Seeds = seedsOf(t, "0..499,2147483500..2147483647")
			}
			return run(t, arena.Runner{Workers: workers}, plan)
		}
		want := play(1, specs...)
		slices.Reverse(specs)
		for _, workers := range []int{2, 7} {
			if encode(t, play(workers, specs...)) != encode(t, want) {
				t.Errorf("%s: %d workers and the roster reversed give other bytes", dealer, workers)
			}
		}
		for _, row := range want.Tables[0].Rows {
			if row.Rank = 1; encode(t, play(3, row.Strategy).Tables[0].Rows[0]) != encode(t, row) {
				t.Errorf("%s: %s has other figures alone", dealer, row.Strategy)
			}
		}
	}
}

func TestTheKernelIsOnlyForAlexsPlainGame(t *testing.T) {
	impostor := strategies.Catalog{{Name: "alex", New: strategies.Builtin()[2].New}}
	if got := run(t, arena.Runner{Catalog: impostor}, planOf(t, impostor, 26, "0..9999", "alex")).Tables[0].Rows[0].TotalTurns; got != 509669 {
		t.Errorf("cautious under the name alex took %d turns", got)
	}
	plan := planOf(t, nil, 26, "0..9999", "alex")
	plan.Tables[0].MaxTurns = 44
	if faults := run(t, arena.Runner{}, plan).Tables[0].Faults; len(faults) != 1 || faults[0].Seed != 1077 {
		t.Errorf("with a limit of 44 turns the faults are %v", faults)
	}
	plan.Tables[0].MaxTurns, plan.Known = 0, 26
	if got := run(t, arena.Runner{}, plan).Tables[0].Rows[0].Max; got != 26 {
		t.Errorf("with a card of every pair known, alex took up to %d turns", got)
	}
}

func failingOn(t *testing.T, seeds ...int) playFunc {
	unlucky := onSeeds(t, seeds...)
	return func(b *game.Board) error {
		if unlucky(b) {
			return errors.New("unlucky \xff")
		}
		return nil
	}
}

func TestAFaultTakesOnlyItsEntrantOut(t *testing.T) {
	catalog := with(strategies.Builtin(), "flaky", failingOn(t, 517, 520, 900))
	for _, workers := range []int{1, 7} {
		next, totals := map[string]int{}, map[string]int64{}
		runner := arena.Runner{Catalog: catalog, Workers: workers, OnGame: func(g arena.Game) error {
			if g.Seed != next[g.Strategy] {
				return fmt.Errorf("%+v is out of order", g)
			}
			next[g.Strategy]++
			totals[g.Strategy] += g.Turns
			return nil
		}}
		plan := planOf(t, catalog, 8, "0..9999", "flaky", "alex")
		plan.Baseline = "Flaky"
		table := run(t, runner, plan).Tables[0]
		if len(table.Rows) != 1 || table.Rows[0].TotalTurns != 123298 || totals["alex"] != 123298 || len(table.Versus) != 0 {
			t.Errorf("the rows are %v, and the games %v", table.Rows, totals)
		}
		if len(table.Faults) != 1 || table.Faults[0].Seed != 517 || table.Faults[0].Kind != game.FaultError || next["flaky"] != 517 {
			t.Errorf("the faults are %v, after %d games", table.Faults, next["flaky"])
		}
		if *table.Baseline != "alex" || !strings.Contains(table.Notes[0], "flaky is not ranked") {
			t.Errorf("the baseline is %s, with the notes %q", *table.Baseline, table.Notes)
		}
	}
}

func TestATableEndsWhenNobodyIsLeft(t *testing.T) {
	catalog := with(nil, "flaky", failingOn(t, 40))
	result := run(t, arena.Runner{Catalog: catalog}, planOf(t, catalog, 8, "all", "flaky"))
	if table := result.Tables[0]; !result.Complete || table.Games != 1<<31 || len(table.Rows) != 0 || table.Baseline != nil || table.Faults[0].Seed != 40 {
		t.Errorf("got %s", encode(t, result))
	}
}

func TestAnInterruptKeepsExactlyThePrefix(t *testing.T) {
	const stuckOn = 700
	ctx, cancel := context.WithCancel(t.Context())
	stuck := onSeeds(t, stuckOn)
	// With one worker, everything before the stuck game is finished when it starts.
	catalog := with(nil, "stuck", func(b *game.Board) error {
		if stuck(b) {
			cancel()
			<-t.Context().Done()
		}
		return nil
	})
	plan := planOf(t, catalog, 8, "all", "stuck")
	result, err := arena.Runner{Catalog: catalog, Workers: 1}.Run(ctx, plan)
	if table := result.Tables[0]; !errors.Is(err, context.Canceled) || result.Complete || len(table.Faults) > 0 ||
		table.Seeds.String() != "0..699" || table.Missing.String() != "700..2147483647" {
		t.Fatalf("got %v and %s", err, encode(t, result))
	}

	// With several, quick games finish beyond a slow one, and must not count.
	ctx, cancel = context.WithCancel(t.Context())
	first, started := onSeeds(t, 0), new(atomic.Int64)
	catalog = with(nil, "stuck", func(b *game.Board) error {
		if first(b) {
			<-b.Context().Done()
			return b.Context().Err()
		}
		if started.Add(1) == 10 {
			cancel()
		}
		return nil
	})
	result, err = arena.Runner{Catalog: catalog, Workers: 7}.Run(ctx, plan)
	if table := result.Tables[0]; !errors.Is(err, context.Canceled) || table.Games != 0 || len(table.Faults) > 0 {
		t.Errorf("got %v and %s", err, encode(t, result))
	}
}

type closing struct {
	strategies.Strategy
	open *atomic.Int64
}

func (c closing) Close() error {
	c.open.Add(-1)
	return nil
}

func TestEachWorkerReusesAndClosesItsInstance(t *testing.T) {
	var made, open atomic.Int64
	catalog := strategies.Catalog{{Name: "mine", New: func(p strategies.Params) (strategies.Strategy, error) {
		made.Add(1)
		open.Add(1)
		alex, err := strategies.Builtin()[0].New(p)
		return closing{alex, &open}, err
	}}}
	plan := planOf(t, catalog, 8, "0..999", "mine")
	plan.Tables = append(plan.Tables, arena.TablePlan{Pairs: 3, Seeds: plan.Tables[0].Seeds, Roster: plan.Tables[0].Roster})
	made.Store(0)
	if run(t, arena.Runner{Catalog: catalog, Workers: 3}, plan); made.Load() > 3 || open.Load() != 0 {
		t.Errorf("3 workers made %d instances, and left %d open", made.Load(), open.Load())
	}
}

func TestARunThatCannotGoOnEnds(t *testing.T) {
	catalog := with(strategies.Builtin(), "exits", func(*game.Board) error { runtime.Goexit(); return nil })
	if _, err := (arena.Runner{Catalog: catalog}).Run(t.Context(), planOf(t, catalog, 8, "all", "exits")); !strings.Contains(fmt.Sprint(err), "Goexit") {
		t.Errorf("Goexit: got %v", err)
	}
	full := errors.New("full")
	result, err := arena.Runner{OnGame: func(g arena.Game) error {
		if g.Seed == 500 {
			return full
		}
		return nil
	}}.Run(t.Context(), planOf(t, nil, 8, "all", "alex"))
	if !errors.Is(err, full) || result.Tables[0].Games > 500 {
		t.Errorf("a failing hook: got %v, with %d games", err, result.Tables[0].Games)
	}
}

func TestMoreGamesTakeNoMoreMemory(t *testing.T) {
	allocated := func(seeds string) int64 {
		var before, after runtime.MemStats
		plan := planOf(t, nil, 3, seeds, "alex", "scan")
		runtime.ReadMemStats(&before)
		run(t, arena.Runner{Workers: 2}, plan)
		runtime.ReadMemStats(&after)
		return int64(after.TotalAlloc - before.TotalAlloc)
	}
	// One byte for each further game would be twice the allowance.
	if few, many := allocated("0..4999"), allocated("0..499999"); many > few+500_000 {
		t.Errorf("5,000 seeds allocate %d bytes, and 500,000 allocate %d", few, many)
	}
}
