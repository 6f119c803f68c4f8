package arena_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// Alex takes 39, 41 and 39 turns on the first three seeds.
func TestAHookThatCancelsLeavesJustTheSeedsThatItNames(t *testing.T) {
	plan := planOf(t, nil, 26, "0..2", "alex")
	ctx, cancel := context.WithCancel(t.Context())
	part, err := arena.Runner{Workers: 1, OnGame: func(g arena.Game) error {
		if g.Seed == 1 {
			time.Sleep(20 * time.Millisecond) // Seed 2 is finished meanwhile.
			cancel()
		}
		return ctx.Err()
	}}.Run(ctx, plan)
	if table := part.Tables[0]; !errors.Is(err, context.Canceled) || table.Seeds.String() != "0" || table.Rows[0].TotalTurns != 39 {
		t.Fatalf("got %v and %s", err, encode(t, part))
	}
	if total := run(t, arena.Runner{Resume: part}, plan).Tables[0].Rows[0].TotalTurns; total != 119 {
		t.Errorf("resumed, the total is %d", total)
	}
}

func TestASlowHookIsNotToldOfEveryGameAfterACancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var told, total int64
	result, err := arena.Runner{OnGame: func(g arena.Game) error {
		told++
		total += g.Turns
		if told == 200_000 { // By now whole chunks of thousands are waiting.
			cancel()
		}
		if ctx.Err() != nil {
			time.Sleep(time.Millisecond)
		}
		return nil
	}}.Run(ctx, planOf(t, nil, 8, "all", "alex"))
	if table := result.Tables[0]; !errors.Is(err, context.Canceled) || told > 200_100 || table.Games != told || table.Rows[0].TotalTurns != total {
		t.Errorf("got %v and %d games, after telling of %d", err, table.Games, told)
	}
}

func TestAStrategyThatIsStuckIsNamed(t *testing.T) {
	arena.NoteSlowGamesAfter(t, 200*time.Millisecond)
	stuck, release := onSeeds(t, 77), make(chan bool)
	catalog := with(strategies.Builtin(), "stuck", func(b *game.Board) error {
		if stuck(b) {
			<-release
		}
		return nil
	})
	run(t, arena.Runner{Catalog: catalog, OnNote: func(note string) {
		if strings.HasPrefix(note, "stuck has spent 200ms on seed 77 at 8 pairs") {
			close(release)
		}
	}}, planOf(t, catalog, 8, "77", "alex", "stuck"))
}

func TestAnInterruptTellsOfAFaultThatItCannotSave(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	catalog := with(nil, "early", func(*game.Board) error { return errors.New("no idea") })
	catalog = with(catalog, "late", func(*game.Board) error {
		cancel()
		return ctx.Err()
	})
	var notes []string
	runner := arena.Runner{Catalog: catalog, Workers: 1, OnNote: func(note string) { notes = append(notes, note) }}
	_, err := runner.Run(ctx, planOf(t, catalog, 8, "0..9", "early", "late"))
	if want := "[early had a fault past the seeds that were finished: error on seed 0 at 8 pairs: no idea]"; fmt.Sprint(notes) != want || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %q", err, notes)
	}
}
