package solution

import (
	"context"
	"math"
	"time"

	"example.com/memarena/cmd/internal/countsteps/cases"
	"example.com/memarena/shuffle"
)

const (
	reduceFor  = 5 * time.Second
	sweptSmall = 32 // Every size up to this is tried on several seeds,
	sweptNear  = 8  // and so many just below the smallest failure.
)

// A trial runs a solution on one input. The failure is nil if the answer was right.
type trial func(context.Context, cases.Input) (*Failure, error)

// reduce returns the wrong answer or crash on the smallest board that it finds
// in the time, or nil if it finds none smaller than the first failure's.
func reduce(
	ctx context.Context, first *Failure, passed []cases.Input, try trial, within time.Duration,
) (*Failure, error) {
	if first.Kind == TimeOut { // The board that just runs out of time teaches nothing, and is slow to find.
		return nil, nil
	}
	limited, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	r := reducer{ctx: limited, try: try, smallest: first, tried: map[cases.Input]bool{}}
	sizePassed := map[int]bool{}
	for _, in := range passed {
		r.tried[in] = true
		sizePassed[in.Pairs] = true
	}
	sound := 0
	for sizePassed[sound+1] {
		sound++
	}

	r.search(sound, first.Seed)
	for _, seed := range []int{first.Seed, 0, 1, shuffle.MaxSeed, 2, 3, 987_654_321, 1_234_567_890} {
		r.sweep(seed)
	}
	if r.smallest == first {
		return nil, ctx.Err()
	}
	return r.smallest, ctx.Err()
}

type reducer struct {
	ctx      context.Context
	try      trial
	tried    map[cases.Input]bool
	smallest *Failure
}

// fails tries an input that is smaller than the smallest failure, unless that
// has been done or the time is up.
func (r *reducer) fails(pairs, seed int) bool {
	in := cases.Input{Pairs: pairs, Seed: seed}
	if r.tried[in] || r.ctx.Err() != nil {
		return false
	}
	r.tried[in] = true
	failure, err := r.try(r.ctx, in)
	if err != nil || failure == nil || failure.Kind == TimeOut {
		return false // An error must not cost the failure that is already known.
	}
	r.smallest = failure
	return true
}

// search finds where a bug that grows with the board begins, above a size that
// seems sound. It halves the ratio of the two, so it tries few big, slow boards.
func (r *reducer) search(sound, seed int) {
	for sound+1 < r.smallest.Pairs {
		middle := max(sound+1, int(math.Sqrt(float64(sound)*float64(r.smallest.Pairs))))
		if !r.fails(middle, seed) {
			sound = middle
		}
	}
}

// sweep finds a bug that shows on only some decks, which a search steps over.
func (r *reducer) sweep(seed int) {
	for pairs := 1; pairs <= sweptSmall && pairs < r.smallest.Pairs; pairs++ {
		r.fails(pairs, seed)
	}
	for pairs := r.smallest.Pairs - 1; pairs > sweptSmall && pairs >= r.smallest.Pairs-sweptNear; pairs-- {
		r.fails(pairs, seed)
	}
}
