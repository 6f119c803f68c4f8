package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/memarena/arena/internal/play"
	"example.com/memarena/arena/internal/tally"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// mostRechecked is how many games of an entrant are played again, beside its best and worst.
const mostRechecked = 16

// recheck plays a few saved games again, of each entrant for which no fingerprint
// can vouch. It refuses one that differs, whose row would be the mean of two strategies.
// A bot that keeps a log is spared, since its games are dear and need not repeat.
func (r *run) recheck(ctx context.Context) error {
	if r.Resume == nil || r.NoRecheck {
		return nil
	}
	err := await(ctx, func() error {
		var group errgroup.Group
		group.SetLimit(r.Workers)
		for i, t := range r.session.Tables {
			for e, entrant := range t.Roster {
				trusted := r.Resume.Plan.vouchesFor(entrant.Name) || r.ledger.plan.logs(entrant.Name)
				if t.Sums.Games > 0 && entrant.Saved == nil && !trusted {
					group.Go(func() error { return r.playAgain(ctx, t, entrant, gamesToRecheck(t, e, r.seeds[i])) })
				}
			}
		}
		return group.Wait()
	})
	return cmp.Or(err, ctx.Err())
}

// gamesToRecheck takes, if the scores were kept, up to one game in 50. A fault has no turns.
func gamesToRecheck(t *play.Table, entrant int, seeds Seeds) []tally.Game {
	switch fault := t.Sums.Faults[entrant]; {
	case fault != nil && fault.Kind == game.FaultTimeout: // It would take its whole time, and prove nothing.
		return nil
	case fault != nil:
		return []tally.Game{{Seed: fault.Seed}}
	}
	var games []tally.Game
	sample := int64(mostRechecked) // A dropped entrant has no row, and so no best or worst.
	if t.Sums.In(entrant) {
		games = []tally.Game{t.Sums.Turns[entrant].Min, t.Sums.Turns[entrant].Max}
		sample = min(sample, t.Sums.Games/50)
	}
	if t.Sums.Scores != nil {
		scores := t.Sums.Scores[entrant]
		for i := range sample {
			games = append(games, tally.Game{Turns: scores.Next(t.Rules.Pairs), Seed: seeds.at(i)})
		}
	}
	slices.SortFunc(games, func(a, b tally.Game) int { return cmp.Compare(a.Seed, b.Seed) })
	return slices.Compact(games) // No process may see a deal twice.
}

func (r *run) playAgain(ctx context.Context, t *play.Table, entrant play.Entrant, games []tally.Game) error {
	referee, err := game.NewReferee(t.Rules)
	if err != nil {
		return err
	}
	var instance strategies.Strategy
	defer func() { _ = play.Close(instance) }() // No game of its is kept, so nothing can be lost.

	for _, saved := range games {
		if err := cmp.Or(ctx.Err(), referee.Deal(saved.Seed)); err != nil {
			return err
		}
		if instance == nil {
			if instance, err = r.Catalog.New(entrant.Entrant); err != nil {
				return err
			}
		}
		turns, err := referee.Play(ctx, instance.Play)
		if _, isFault := errors.AsType[*game.Fault](err); isFault {
			turns = 0
		} else if err != nil {
			return err
		}
		if turns != saved.Turns {
			return fmt.Errorf("%q has changed, or does not repeat its games: seed %d at %s had %s, and now has %s; %s",
				entrant.Name, saved.Seed, t.Name, outcome(saved.Turns), outcome(turns), adviceOnChange)
		}
		if t.Rules.PairsLeft(turns) > 0 { // As in a run, an instance that was stopped plays no more.
			_, instance = play.Close(instance), nil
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
