// Package arena plays strategies on the same deals and ranks them.
//
// A [Runner] plays a [Plan] and returns a [Result]. Workers play chunks of
// seeds, which are summed in seed order and in integers, so a result is the
// same for any number of workers, and whether it was played at once, resumed,
// or played in parts and put together by [Merge].
//
// The package prints nothing and touches no file.
package arena

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"runtime"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
)

// MaxWorkers is the most workers that a Runner may have.
const MaxWorkers = 1024

// A Runner plays plans. The zero value plays the built-in strategies on every core.
//
// The hooks are called one at a time, on the goroutine that called Run. An
// error from either ends the run.
type Runner struct {
	Catalog strategies.Catalog // [strategies.Builtin] if nil
	Workers int                // GOMAXPROCS if 0
	Shard   Shard              // the part of the plan to play

	// Resume, if set, is a result of the same settings that holds the first of
	// the seeds to be played. Its games are not played again.
	Resume *Result

	// OnGame is told of each finished game, by table, then seed, then name. An
	// entrant's games end at its fault.
	OnGame func(Game) error
	// OnProgress is called once before any game, when the plan and Resume have
	// been accepted, and then about ten times a second.
	OnProgress func(Progress) error
}

// A Game is one entrant's score on one seed.
type Game struct {
	Pairs, Seed int
	Strategy    string
	Turns       int64
}

// Progress says how far a run has come.
type Progress struct {
	// Done and Total count the seeds of all tables, resumed ones too.
	Done, Total int64
	// Fraction is the part of the work that is done, with bigger boards weighing more.
	Fraction float64
	// Result ranks just the games that OnGame has been told of, and the resumed
	// ones. Call it only before the hook returns.
	Result func() *Result
}

// Run plays a plan. A fault is no error: it is in the result.
//
// If the run ends early, Run returns the seeds that were finished together with
// the error, which after a cancellation is the context's. It then returns
// within half a second, leaving behind any strategy that is stuck. The result
// is nil only if the plan, the shard or Resume was refused.
func (r Runner) Run(ctx context.Context, plan Plan) (*Result, error) {
	if r.Catalog == nil {
		r.Catalog = strategies.Builtin()
	}
	if r.Workers = cmp.Or(r.Workers, min(runtime.GOMAXPROCS(0), MaxWorkers)); r.Workers < 1 || r.Workers > MaxWorkers {
		return nil, fmt.Errorf("workers must be from 1 to %d, not %d", MaxWorkers, r.Workers)
	}
	plan, err := plan.Resolve()
	if err != nil {
		return nil, err
	}
	run := &run{Runner: r, ledger: newLedger(plan, hashSalt(plan.Salt))}
	if r.Resume != nil {
		earlier, err := r.Resume.ledger()
		if err != nil {
			return nil, err
		}
		if err := run.ledger.add(earlier); err != nil {
			return nil, err
		}
	}
	for i, table := range plan.Tables {
		seeds, err := r.Shard.part(table.Seeds)
		if err != nil {
			return nil, err
		}
		played := run.ledger.played[i]
		if played.without(seeds.slice(0, played.Count())).Count() > 0 {
			return nil, fmt.Errorf("its seeds at %d pairs, %.60s, are not the first of those to be played, %.60q", table.Pairs, played, seeds)
		}
		run.stages = append(run.stages, newStage(plan.Rules(table), table.Roster, seeds, &run.ledger.tallies[i]))
	}
	err = run.play(ctx)
	return run.result(), err
}

func hashSalt(salt string) string {
	if salt == "" {
		return ""
	}
	key := shuffle.Key("salt", 0, salt)
	return hex.EncodeToString(key[:])
}
