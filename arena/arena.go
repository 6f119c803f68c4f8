// Package arena plays strategies on the same deals and ranks them.
//
// A [Runner] plays a [Plan] and returns a [Result]. Workers play chunks of
// seeds, which are summed in seed order and in integers, so a result is the
// same for any number of workers, and whether it was played at once, resumed,
// or played in parts and put together by [Merge].
//
// The package prints nothing and writes no file. Its subpackage sheet prints
// the ranked table, and report has the other formats.
package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/memarena/arena/internal/play"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// MaxWorkers is the most workers that a Runner may have.
const MaxWorkers = 1024

// A Runner plays plans. The zero value plays the built-in strategies on every core.
//
// The hooks are called one at a time, on the goroutine that called Run. An
// error in one ends the run.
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
	// Recorded, if set, has the deals, so that the plan needs neither its salt nor its decks.
	Recorded *Recorded

	// OnDeal is given the referee just before each game, so that it can watch
	// the moves. Unlike the other hooks, it is called by all the workers at once.
	OnDeal func(entrant string, seed int, referee *game.Referee)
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

// Recorded are deals that have been kept from an earlier run. All are played, even under [Plan.Until].
type Recorded struct {
	SaltHash string
	Seeds    []Seeds // to play in each table, smallest first; the plan's others count as missing
	Deal     func(referee *game.Referee, seed int) error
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
		err = run.tick()
	}
	if err == nil {
		err = run.play(ctx)
	}
	run.limitScores()
	return run.result(), err
}

// A run is a plan being played. Its session adds games to the sums in its ledger.
type run struct {
	Runner
	ledger  *ledger
	session play.Session
	seeds   []Seeds // of each table, in this shard
}

// play has the workers play every seed, while this goroutine hands the seeds out and sums the games.
func (r *run) play(outer context.Context) error {
	ctx, stop := context.WithCancelCause(outer)
	defer stop(nil)

	r.session.Open(r.Workers)
	workers, ctx := errgroup.WithContext(ctx)
	for range r.Workers {
		workers.Go(func() error { return r.session.Work(ctx, stop) })
	}
	err := r.session.Feed(ctx)
	if err == nil {
		return await(outer, workers.Wait) // They have yet to close their strategies.
	}

	stop(err)
	_ = await(ctx, workers.Wait) // The run has already ended, for another reason.
	if outer.Err() == nil || !errors.Is(err, context.Cause(outer)) {
		return err
	}
	return errors.Join(outer.Err(), r.session.Salvage())
}

// stopGrace is how long workers have to notice a cancellation.
const stopGrace = 350 * time.Millisecond

// await returns what wait does, but after a cancellation it leaves behind a strategy that is stuck.
func await(ctx context.Context, wait func() error) error {
	finished := make(chan error, 1)
	go func() { finished <- wait() }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
	}
	select {
	case <-finished: //nolint:errcheck // The cancellation is the cause that counts.
	case <-time.After(stopGrace):
	}
	return nil
}

// result ranks the games so far.
func (r *run) result() *Result {
	for i, seeds := range r.seeds {
		table := &r.ledger.tables[i]
		table.seeds = seeds.slice(0, table.Games)
	}
	return r.ledger.withoutUnchanged().result()
}

func (r *run) tick() error {
	r.limitScores()
	if r.OnProgress == nil {
		return nil
	}
	return r.OnProgress(r.progress())
}

func (r *run) progress() Progress {
	progress := Progress{Fraction: 1, Result: r.result}
	var done, total float64
	for _, t := range r.session.Tables {
		weight := float64(t.Rules.Pairs * len(t.Roster))
		progress.Done += t.Sums.Games
		progress.Total += t.Due()
		done += weight * float64(t.Sums.Games)
		total += weight * float64(t.Due())
	}
	if total > 0 {
		progress.Fraction = done / total
	}
	return progress
}

// limitScores stops keeping scores once it is clear that there will be too many.
func (r *run) limitScores() {
	var scores int64
	for _, t := range r.session.Tables {
		games := t.Total
		if r.ledger.plan.Until != "" { // It may stop far short of its seeds.
			games = t.Sums.Games
		}
		scores += games * int64(len(t.Roster))
	}
	if scores > maxScores && r.ledger.hasScores() {
		r.ledger.keepScores(false)
		r.session.OnNote(fmt.Sprintf("this run has over %d million scores, so it is saved without them, "+
			"and against cannot use it", maxScores/1_000_000))
	}
}
