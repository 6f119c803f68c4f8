package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// mostRechecked is how many games of an entrant are played again, beside its best and worst.
const mostRechecked = 16

var errChanged = errors.New("has changed")

// A recheck plays again a few of the saved games of one entrant in one table.
type recheck struct {
	stage   *stage
	entrant int
	games   []extreme // as they were saved; no turns for a fault

	warning string
	err     error
}

// recheck refuses to resume with an entrant that no longer plays as it did,
// since its row would be the mean of two strategies.
func (r *run) recheck(ctx context.Context) error {
	if r.Resume == nil {
		return nil
	}
	var checks []*recheck
	warnings := otherFolders(r.Resume.Plan, r.ledger.plan)
	for _, s := range r.stages {
		for e, entrant := range s.roster {
			if games := s.gamesToRecheck(e); len(games) > 0 {
				checks = append(checks, &recheck{stage: s, entrant: e, games: games})
			} else if s.page.drops[e] != nil && !s.carried[e] {
				warnings = append(warnings, entrant.Name+" was dropped, and the file has no scores to show whether it has changed since")
			}
		}
	}
	finished := make(chan error, 1)
	go func() {
		var group errgroup.Group
		group.SetLimit(r.Workers)
		for _, check := range checks {
			group.Go(func() error {
				check.err = check.run(ctx, r.Catalog)
				return nil
			})
		}
		finished <- group.Wait()
	}()
	if err := cmp.Or(awaitClosing(ctx, finished), ctx.Err()); err != nil {
		return err
	}

	for _, check := range checks {
		if check.err != nil {
			return check.err
		}
		if check.warning != "" && !slices.Contains(warnings, check.warning) {
			warnings = append(warnings, check.warning)
		}
	}
	for _, warning := range warnings {
		if err := r.note(warning); err != nil {
			return err
		}
	}
	return nil
}

func otherFolders(earlier, plan Plan) (warnings []string) {
	for _, bot := range plan.Bots {
		if was, found := earlier.bot(bot.Name); found && was.Dir != bot.Dir {
			warnings = append(warnings, fmt.Sprintf("%s ran in %s, and now runs in %s; it is taken for the same bot",
				bot.Name, cmp.Or(was.Dir, "."), cmp.Or(bot.Dir, ".")))
		}
	}
	return warnings
}

// gamesToRecheck takes, if the scores were kept, up to one game in 50.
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
		games = slices.Compact([]extreme{p.scores[entrant].min, p.scores[entrant].max})
		sample = min(sample, p.games/50)
	}
	if p.kept != nil {
		scores := scoreReader{p.kept[entrant], s.rules.Pairs}
		for i := range sample {
			games = append(games, extreme{scores.next(), s.seeds.at(i)})
		}
	}
	return games
}

func (c *recheck) run(ctx context.Context, catalog strategies.Catalog) error {
	entrant := c.stage.roster[c.entrant]
	referee, err := game.NewReferee(c.stage.rules)
	if err != nil {
		return err
	}
	player := &replayer{referee: referee, entrant: entrant, instances: newInstances(catalog), key: maphash.MakeSeed()}
	defer player.startAfresh()

	for _, saved := range c.games {
		now, err := player.play(ctx, saved.seed)
		switch {
		case err != nil:
			return err
		case now.turns == saved.turns:
			continue
		case saved.turns == 0:
			c.warning = fmt.Sprintf("%s no longer fails on seed %d, but its saved fault stands; if you have mended it, save to a new file", entrant.Name, saved.seed)
			return nil
		}
		repeats, err := player.repeats(ctx, saved.seed, now)
		if err != nil {
			return err
		}
		if !repeats {
			c.warning = entrant.Name + " does not repeat its own games, so nothing shows whether it has changed since it was saved"
			return nil
		}
		return fmt.Errorf("%q %w: seed %d at %s took %d turns, and now %s; to compare the two, use --against. "+
			"If its code is the same, it keeps something from game to game",
			entrant.Name, errChanged, saved.seed, c.stage.title(), saved.turns, now)
	}
	return nil
}

// A replayer plays single games of one entrant.
type replayer struct {
	referee   *game.Referee
	entrant   strategies.Entrant
	instances *instances
	key       maphash.Seed
}

// An outcome is a game's turns or its fault, and a hash of its flips.
type outcome struct {
	turns int64
	fault game.FaultKind
	flips uint64
}

func (o outcome) String() string {
	if o.fault != "" {
		return "has the fault " + string(o.fault)
	}
	return fmt.Sprint("takes ", o.turns)
}

func (r *replayer) play(ctx context.Context, seed int) (outcome, error) {
	if err := cmp.Or(ctx.Err(), r.referee.Deal(seed)); err != nil {
		return outcome{}, err
	}
	instance, _, err := r.instances.get(r.entrant)
	if err != nil {
		return outcome{}, err
	}
	var flips maphash.Hash
	flips.SetSeed(r.key)
	r.referee.OnFlip = func(card game.Card) { maphash.WriteComparable(&flips, card.Location) }
	turns, err := r.referee.Play(ctx, instance.Play)
	if fault, ok := errors.AsType[*game.Fault](err); ok {
		r.startAfresh()
		return outcome{fault: fault.Kind, flips: flips.Sum64()}, nil
	}
	return outcome{turns: turns, flips: flips.Sum64()}, err
}

// repeats plays a game again, on the same instance and then on a new one.
func (r *replayer) repeats(ctx context.Context, seed int, first outcome) (bool, error) {
	for range 2 {
		again, err := r.play(ctx, seed)
		if err != nil || again != first {
			return false, err
		}
		r.startAfresh()
	}
	return true, nil
}

func (r *replayer) startAfresh() {
	_ = r.instances.closeAll() // No game of theirs is kept, so nothing can be lost.
}
