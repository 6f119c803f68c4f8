package arena

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	progressEvery = 100 * time.Millisecond
	// stopGrace is how long workers get to notice that the run has ended.
	stopGrace = 400 * time.Millisecond
)

// A run hands chunks of seeds to the workers and folds them, in the order
// handed out, into its ledger. So the ledger always holds a prefix of the seeds.
type run struct {
	Runner
	ledger *ledger
	stages []*stage
	window []*chunk // handed out and not yet folded, oldest first
}

func (r *run) play(outer context.Context) error {
	if err := r.reportProgress(); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(outer)
	defer stop(nil)

	// The window bounds memory, and has the slack to keep every worker busy.
	queue := make(chan *chunk, 2*r.Workers+4)
	workers, ctx := errgroup.WithContext(ctx)
	for range r.Workers {
		workers.Go(func() error { return newWorker(r.Catalog).work(ctx, stop, queue) })
	}
	err := r.feed(ctx, queue)
	close(queue)
	if err != nil {
		stop(err)
	}

	finished := make(chan error, 1)
	go func() { finished <- workers.Wait() }()
	if err == nil {
		select {
		case err := <-finished:
			return err
		case <-outer.Done(): // Every game is in; only a strategy's Close is left.
		}
	}
	select {
	case <-finished: //nolint:errcheck // The run has already ended, for the reason in err.
	case <-time.After(stopGrace):
	}
	if err != nil && outer.Err() != nil && errors.Is(err, context.Cause(outer)) {
		return errors.Join(outer.Err(), r.salvage())
	}
	return err
}

// feed keeps the window full until every seed is folded.
func (r *run) feed(ctx context.Context, queue chan<- *chunk) error {
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	var spare []*chunk
	for range cap(queue) {
		spare = append(spare, &chunk{done: make(chan struct{}, 1)})
	}
	for waiting := r.stages; ; {
		for len(waiting) > 0 && len(spare) > 0 {
			if c := spare[len(spare)-1]; waiting[0].cut(c, cap(queue)) {
				spare, r.window = spare[:len(spare)-1], append(r.window, c)
				queue <- c
			} else {
				waiting = waiting[1:]
			}
		}
		if len(r.window) == 0 {
			return nil
		}
		select {
		case <-r.window[0].done:
			c := r.window[0]
			spare, r.window = append(spare, c), append(r.window[:0], r.window[1:]...)
			if err := r.fold(c, &c.sums); err != nil {
				return err
			}
			c.stage.pace(c)
		case <-ticker.C:
			if err := r.reportProgress(); err != nil {
				return err
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// fold adds the tally of a chunk, or of its first seeds, to the ledger.
func (r *run) fold(c *chunk, sums *tally) error {
	s := c.stage
	if s.total.allOut() {
		return nil
	}
	for i := 0; r.OnGame != nil && i < int(sums.games); i++ {
		for e, entrant := range s.roster {
			if s.faultBy(e, c.first+i) == nil {
				if err := r.OnGame(Game{s.rules.Pairs, c.first + i, entrant.Name, c.turns[e][i]}); err != nil {
					return err
				}
			}
		}
	}
	s.total.add(sums)
	s.settle()
	return nil
}

// salvage folds what an interrupted run has finished, up to the first seed that it has not.
func (r *run) salvage() error {
	var sums tally
	for _, c := range r.window {
		played := int(c.played.Load())
		if played > 0 {
			c.count(&sums, played)
			if err := r.fold(c, &sums); err != nil {
				return err
			}
		}
		if played < c.size {
			break
		}
	}
	return nil
}

func (r *run) reportProgress() error {
	if r.OnProgress == nil {
		return nil
	}
	progress := Progress{Fraction: 1, Result: r.result}
	var done, total float64
	for _, s := range r.stages {
		weight := float64(s.rules.Pairs * len(s.roster))
		progress.Done += s.total.games
		progress.Total += s.count
		done += weight * float64(s.total.games)
		total += weight * float64(s.count)
	}
	if total > 0 {
		progress.Fraction = done / total
	}
	return r.OnProgress(progress)
}

func (r *run) result() *Result {
	for i, s := range r.stages {
		r.ledger.played[i] = s.seeds.slice(0, s.total.games)
	}
	return r.ledger.result()
}
