// Package arena plays strategies on the same deals and ranks them.
//
// A [Runner] plays a [Plan] and returns a [Result]. Workers play chunks of
// seeds, which are summed in seed order and in integers, so a result is the
// same for any number of workers, and whether it was played at once, resumed,
// or played in parts and put together by [Merge].
//
// The package prints nothing and writes no file. Its subpackage sheet prints
// the ranked table.
package arena

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"runtime"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// MaxWorkers is the most workers that a Runner may have.
const MaxWorkers = 1024

// A Runner plays plans. The zero value plays the built-in strategies on every core.
//
// The hooks are called one at a time, on the goroutine that called Run. An
// error or a panic in one ends the run.
type Runner struct {
	Catalog strategies.Catalog // [strategies.Builtin] if nil
	Workers int                // GOMAXPROCS if 0
	Shard   Shard              // the part of the plan to play

	// Resume, if set, is a result of the same settings that holds the first of
	// the seeds to be played; only its baseline and confidence may differ. It is
	// refused if an entrant has changed, by its fingerprint or, where that
	// cannot vouch for it, by a few games that are played again.
	Resume *Result
	// NoRecheck takes the caller's word that no entrant of Resume has changed.
	NoRecheck bool
	// KeepScores puts every game's score in the result, for [Plan.Against], if
	// there are at most 20 million over all tables and entrants.
	KeepScores bool

	// OnGame is told of each finished game, by table, then seed, then name. An
	// entrant's games end at its fault, or when it is dropped. Saved selves are left out.
	OnGame func(Game) error
	// OnProgress is called once before any game, when the plan and Resume have
	// been accepted, and then about ten times a second.
	OnProgress func(Progress) error
	// OnNote is told what a user should know and the result does not hold, such
	// as whose game has taken over 30 seconds.
	OnNote func(string)
}

// A Game is one entrant's score on one seed.
type Game struct {
	Pairs, Seed int
	Strategy    string
	Turns       int64
	Memory      int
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
	run, err := r.prepare(plan)
	if err != nil {
		return nil, err
	}
	err = run.recheck(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	if err == nil {
		err = errors.Join(run.limitScores(), run.reportProgress())
	}
	if err == nil {
		err = run.play(ctx)
	}
	return run.result(), unjoined(err)
}

// unjoined lets a caller compare a hook's error with ==.
func unjoined(err error) error {
	for {
		joined, ok := err.(interface{ Unwrap() []error })
		if !ok || len(joined.Unwrap()) != 1 {
			return err
		}
		err = joined.Unwrap()[0]
	}
}

// Remaining returns how many seeds Run has yet to play, over all tables. It
// plays nothing, and refuses the plans and results that Run would at once.
func (r Runner) Remaining(plan Plan) (int64, error) {
	run, err := r.prepare(plan)
	if err != nil {
		return 0, err
	}
	progress := run.progress()
	return progress.Total - progress.Done, nil
}

func (r Runner) prepare(plan Plan) (*run, error) {
	if r.Catalog == nil {
		r.Catalog = strategies.Builtin()
	}
	r.Workers = cmp.Or(r.Workers, min(runtime.GOMAXPROCS(0), MaxWorkers))
	if r.Workers < 1 || r.Workers > MaxWorkers {
		return nil, fmt.Errorf("workers must be from 1 to %d, not %d", MaxWorkers, r.Workers)
	}
	plan, err := r.admit(plan)
	if err != nil {
		return nil, err
	}

	if r.Resume != nil {
		plan.takeDrawnSalt(r.Resume.Plan)
	}
	run := &run{Runner: r, ledger: newLedger(plan, hashSalt(plan.salt())), slow: map[string]bool{}}
	if r.KeepScores {
		run.ledger.startScores()
	}
	if r.Resume != nil {
		if err := run.ledger.resume(r); err != nil {
			return nil, err
		}
	}
	for i, table := range plan.Tables {
		seeds, err := r.Shard.part(table.Seeds)
		if err != nil {
			return nil, err
		}
		p := &run.ledger.pages[i]
		if !p.seeds.equal(seeds.slice(0, p.games)) {
			return nil, fmt.Errorf("its seeds at %s, %.60s, are not the first of those to be played, %.60q", table, p.seeds, seeds)
		}
		s := newStage(&plan, table, seeds, p)
		s.watched = r.OnGame != nil
		if err := s.carry(table, i); err != nil {
			return nil, err
		}
		s.review()
		run.stages = append(run.stages, s)
	}
	return run, nil
}

// admit resolves a plan, fits its entrants to the rules, and refuses one that cannot be played.
func (r Runner) admit(plan Plan) (Plan, error) {
	plan, err := plan.Resolve()
	if err != nil {
		return Plan{}, err
	}
	sharded := r.Shard != Shard{}
	switch {
	case plan.salted && plan.Salt == "" && plan.Dealer != game.LCG:
		return Plan{}, errors.New("the plan is that of a salted result, which does not hold the salt; give it again")
	case sharded && plan.Until != "":
		return Plan{}, errors.New("until cannot go with shard: whether to stop depends on all the games so far")
	case plan.Decks != nil && plan.Until != "":
		return Plan{}, errors.New("until cannot go with decks: the first in a file are no fair sample of the rest")
	case sharded && plan.against != nil:
		return Plan{}, errors.New("against cannot go with shard: whether an entrant has changed depends on all its games")
	}
	plan.salted = false
	if plan.Decks != nil {
		if _, err := game.NewReferee(plan.Rules(plan.Tables[0])); err != nil {
			return Plan{}, err
		}
	}
	if err := plan.checkAgainst(); err != nil {
		return Plan{}, err
	}
	for _, table := range plan.Tables {
		if plan.Until != "" && len(table.Roster) < 2 {
			return Plan{}, errors.New("until needs two entrants or more, to tell apart")
		}
		for e, entrant := range table.Roster {
			if plan.Carries(entrant.Name) {
				continue
			}
			table.Roster[e], err = r.Catalog.Fit(entrant, plan.Rules(table))
			if err != nil {
				return Plan{}, err
			}
		}
	}
	if err := plan.fingerprintFamilies(r.Catalog); err != nil {
		return Plan{}, err
	}
	if plan.against != nil {
		return plan, checkEntriesAreFixed(plan.against.plan, plan)
	}
	return plan, nil
}

func hashSalt(salt string) string {
	if salt == "" {
		return ""
	}
	key := shuffle.Key("salt", 0, salt)
	return hex.EncodeToString(key[:])
}
