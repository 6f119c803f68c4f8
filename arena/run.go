package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	progressEvery = 100 * time.Millisecond
	// After a cancellation, workers get stopGrace to notice, and OnGame gets
	// salvageTime to hear of the games that they had finished.
	stopGrace   = 350 * time.Millisecond
	salvageTime = 50 * time.Millisecond
)

// A run hands chunks of seeds to the workers and folds them, in the order
// handed out, into its ledger. So the ledger always holds a prefix of the seeds.
type run struct {
	Runner
	ledger *ledger
	stages []*stage
	window []*chunk // handed out and not yet folded, oldest first
	broken bool     // a chunk was folded only in part, so no later one may be
	slow   map[string]bool
}

func (r *run) play(outer context.Context) error {
	ctx, stop := context.WithCancelCause(outer)
	defer stop(nil)

	// The window bounds memory, and has the slack to keep every worker busy.
	queue := make(chan *chunk, 2*r.Workers+4)
	workers, ctx := errgroup.WithContext(ctx)
	for range r.Workers {
		workers.Go(func() error { return newWorker(r.Catalog).work(ctx, stop, queue) })
	}
	finished := make(chan error, 1)
	go func() { finished <- workers.Wait() }()

	err := r.feed(ctx, queue)
	if err == nil {
		return awaitClosing(outer, finished)
	}
	stop(err)
	awaitBriefly(finished)
	if outer.Err() == nil || !errors.Is(err, context.Cause(outer)) {
		return err
	}
	err = errors.Join(outer.Err(), r.salvage())
	return errors.Join(err, r.noteUnsavedFaults())
}

// awaitClosing waits, once every game is in, for the strategies to be closed.
func awaitClosing(ctx context.Context, finished <-chan error) error {
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
		awaitBriefly(finished)
		return nil
	}
}

func awaitBriefly(finished <-chan error) {
	select {
	case <-finished: //nolint:errcheck // The run has already ended, for another reason.
	case <-time.After(stopGrace):
	}
}

// feed keeps the window full until every seed is folded.
func (r *run) feed(ctx context.Context, queue chan<- *chunk) error {
	defer close(queue)
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	var spare []*chunk
	for range cap(queue) {
		spare = append(spare, &chunk{done: make(chan struct{}, 1)})
	}
	for waiting := r.stages; ; {
		for len(waiting) > 0 && len(spare) > 0 {
			c := spare[len(spare)-1]
			if !waiting[0].cut(c, cap(queue)) {
				waiting = waiting[1:]
				continue
			}
			spare = spare[:len(spare)-1]
			r.window = append(r.window, c)
			queue <- c
		}
		if len(r.window) == 0 {
			return nil
		}

		var err error
		select {
		case <-r.window[0].done:
			c := r.window[0]
			r.window = append(r.window[:0], r.window[1:]...)
			spare = append(spare, c)
			c.stage.pace(c)
			err = r.fold(ctx, c, &c.sums)
		case now := <-ticker.C:
			err = errors.Join(r.noteSlowGames(now), r.reportProgress())
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// fold adds the tally of a chunk, or of its first seeds, to the ledger. If
// OnGame is cut short, it adds just the seeds that OnGame took whole.
func (r *run) fold(ctx context.Context, c *chunk, sums *tally) error {
	s := c.stage
	if s.over() {
		return nil
	}
	seeds, err := r.tell(ctx, c, int(sums.games))
	if err != nil {
		r.broken = true
		if seeds == 0 {
			return err
		}
		sums = new(tally)
		c.count(sums, seeds)
	}
	r.keepScores(c, seeds)
	s.page.add(sums)
	s.review()
	return errors.Join(err, r.limitScores())
}

// tell gives OnGame the games of a chunk's first seeds, and returns how many seeds it took.
func (r *run) tell(ctx context.Context, c *chunk, seeds int) (told int, err error) {
	if r.OnGame == nil {
		return seeds, nil
	}
	defer recoverHook("OnGame", &err)
	s := c.stage
	for ; told < seeds; told++ {
		if ctx.Err() != nil {
			return told, context.Cause(ctx)
		}
		for e, entrant := range s.roster {
			seed := c.first + told
			if s.page.drops[e] != nil || s.faultBy(e, seed) != nil || s.untold[e] {
				continue
			}
			g := Game{Pairs: s.rules.Pairs, Memory: s.rules.Memory, Seed: seed, Strategy: entrant.Name, Turns: c.turns[e][told]}
			if err := r.OnGame(g); err != nil {
				return told, err
			}
		}
	}
	return told, nil
}

// recoverHook turns the panic of a hook into its error, so that the run is wound down.
func recoverHook(name string, err *error) {
	if panicked := recover(); panicked != nil {
		*err = fmt.Errorf("%s panicked: %v", name, panicked)
	}
}

// salvage folds what an interrupted run has finished, up to the first seed that it has not.
func (r *run) salvage() error {
	outOfTime := errors.New("out of time")
	ctx, cancel := context.WithTimeoutCause(context.Background(), salvageTime, outOfTime)
	defer cancel()
	var sums tally
	for _, c := range r.window {
		played := int(c.played.Load())
		if played == 0 || r.broken {
			return nil
		}
		c.count(&sums, played)
		err := r.fold(ctx, c, &sums)
		if errors.Is(err, outOfTime) {
			return nil
		}
		if err != nil || played < c.size {
			return err
		}
	}
	return nil
}

func (r *run) progress() Progress {
	progress := Progress{Fraction: 1, Result: r.result}
	var done, total float64
	for _, s := range r.stages {
		weight := float64(s.rules.Pairs * len(s.roster))
		progress.Done += s.page.games
		progress.Total += s.due()
		done += weight * float64(s.page.games)
		total += weight * float64(s.due())
	}
	if total > 0 {
		progress.Fraction = done / total
	}
	return progress
}

func (r *run) reportProgress() (err error) {
	if r.OnProgress == nil {
		return nil
	}
	defer recoverHook("OnProgress", &err)
	return r.OnProgress(r.progress())
}

func (r *run) result() *Result {
	for _, s := range r.stages {
		s.page.seeds = s.seeds.slice(0, s.page.games)
	}
	return r.ledger.withoutUnchanged().result()
}
