package tracker_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/internal/tracker"
)

func play(t *testing.T, runner arena.Runner) (*arena.Result, error) {
	t.Helper()
	roster, err := strategies.Builtin().Expand("tracker")
	if err != nil {
		t.Fatal(err)
	}
	seeds, err := arena.ParseSeeds("0..9")
	if err != nil {
		t.Fatal(err)
	}
	return runner.Run(t.Context(), arena.Plan{Tables: []arena.TablePlan{{Pairs: 4, Seeds: seeds, Roster: roster}}})
}

func TestTwoFitsAreNeverOneRow(t *testing.T) {
	released, err := play(t, arena.Runner{Shard: arena.Shard{Number: 1, Of: 2}})
	if err != nil {
		t.Fatal(err)
	}
	if fingerprint := released.Plan.Fingerprints["tracker"]; fingerprint != nil {
		t.Fatalf("the released weights must need no fingerprint, but got %v", fingerprint)
	}

	tracker.ChangeAWeight(t)
	refitted, err := play(t, arena.Runner{Shard: arena.Shard{Number: 2, Of: 2}})
	if err != nil {
		t.Fatal(err)
	}
	_, merging := arena.Merge(released, refitted)
	_, resuming := play(t, arena.Runner{Resume: released})
	for _, err := range []error{merging, resuming} {
		if !strings.HasPrefix(fmt.Sprint(err), `"tracker" has changed`) {
			t.Errorf("got %v, want a refusal that names tracker", err)
		}
	}
}
