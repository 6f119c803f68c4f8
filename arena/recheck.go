package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/memarena/strategies/game"
)

// mostRechecked is how many games of an entrant are played again, beside its best and worst.
const mostRechecked = 16

// recheck plays a few saved games again, of each entrant for which no fingerprint
// can vouch. It refuses one that differs, whose row would be the mean of two strategies.
func (r *run) recheck(ctx context.Context) error {
	if r.Resume == nil || r.NoRecheck {
		return nil
	}
	finished := make(chan error, 1)
	go func() {
		var group errgroup.Group
		group.SetLimit(r.Workers)
		for _, s := range r.stages {
			for e, entrant := range s.roster {
				if !r.Resume.Plan.vouchesFor(entrant.Name) {
					group.Go(func() error { return r.playAgain(ctx, s, e) })
				}
			}
		}
		finished <- group.Wait()
	}()
	return cmp.Or(awaitClosing(ctx, finished), ctx.Err())
}

// gamesToRecheck takes, if the scores were kept, up to one game in 50. A fault has no turns.
func (s *stage) gamesToRecheck(entrant int) []extreme {
	p := s.page
	switch fault := p.faults[entrant]; {
	case p.games == 0 || s.carried[entrant]:
		return nil
	case fault != nil && fault.Kind == game.FaultTimeout: // It would take its whole time, and prove nothing.
		return nil
	case fault != nil:
		return []extreme{{seed: fault.Seed}}
	}
	var games []extreme
	sample := int64(mostRechecked) // A dropped entrant has no row, and so no best or worst.
	if p.in(entrant) {
		games = []extreme{p.scores[entrant].min, p.scores[entrant].max}
		sample = min(sample, p.games/50)
	}
	if p.kept != nil {
		scores := scoreReader{p.kept[entrant], s.rules.Pairs}
		for i := range sample {
			games = append(games, extreme{scores.next(), s.seeds.at(i)})
		}
	}
	slices.SortFunc(games, func(a, b extreme) int { return cmp.Compare(a.seed, b.seed) })
	return slices.Compact(games) // No process may see a deal twice.
}

func (r *run) playAgain(ctx context.Context, s *stage, entrant int) error {
	referee, err := game.NewReferee(s.rules)
	if err != nil {
		return err
	}
	instances := newInstances(r.Catalog)
	defer func() { _ = instances.closeAll() }() // No game of theirs is kept, so nothing can be lost.

	for _, saved := range s.gamesToRecheck(entrant) {
		instance, _, err := instances.get(s.roster[entrant])
		if err := cmp.Or(ctx.Err(), err, referee.Deal(saved.seed)); err != nil {
			return err
		}
		turns, err := referee.Play(ctx, instance.Play)
		if _, isFault := errors.AsType[*game.Fault](err); isFault {
			turns = 0
		} else if err != nil {
			return err
		}
		if turns != saved.turns {
			return fmt.Errorf("%q has changed, or does not repeat its games: seed %d at %s had %s, and now has %s; %s",
				s.roster[entrant].Name, saved.seed, s.title(), outcome(saved.turns), outcome(turns), adviceOnChange)
		}
	}
	return nil
}

func outcome(turns int64) string {
	if turns == 0 {
		return "a fault"
	}
	return fmt.Sprint(turns, " turns")
}
