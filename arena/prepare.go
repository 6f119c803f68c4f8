package arena

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"example.com/memarena/arena/internal/play"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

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

	saltHash := plan.saltHash()
	if r.Recorded != nil {
		saltHash = r.Recorded.SaltHash
	}
	run := &run{Runner: r, ledger: newLedger(plan, saltHash)}
	run.ledger.keepScores(r.KeepScores)
	if r.Resume != nil {
		if err := run.ledger.resume(r.Resume, r.NoRecheck); err != nil {
			return nil, err
		}
	}
	return run, run.open()
}

// open gives the session the games that the ledger lacks.
func (r *run) open() error {
	r.session = play.Session{Catalog: r.Catalog, OnTick: r.tick, OnNote: func(string) {}}
	if r.OnNote != nil {
		r.session.OnNote = r.OnNote
	}
	if r.OnGame != nil {
		r.session.OnGame = func(t *play.Table, seed int, entrant string, turns int64) error {
			return r.OnGame(Game{Pairs: t.Rules.Pairs, Memory: t.Rules.Memory, Seed: seed, Strategy: entrant, Turns: turns})
		}
	}
	for i := range r.ledger.tables {
		if err := r.addTable(i); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) addTable(index int) error {
	plan, sums := &r.ledger.plan, &r.ledger.tables[index]
	planned := plan.Tables[index]
	seeds, err := r.Shard.part(planned.Seeds)
	if err != nil {
		return err
	}
	t := &play.Table{Name: planned.String(), Rules: plan.Rules(planned), Sums: &sums.Table, OnDeal: r.OnDeal}
	if r.Recorded != nil {
		seeds, t.Deal = r.Recorded.Seeds[index], r.Recorded.Deal
	}
	if !sums.seeds.equal(seeds.slice(0, sums.Games)) {
		return fmt.Errorf("its seeds at %s, %.60s, are not the first of those to be played, %.60q",
			planned, sums.seeds, seeds)
	}

	t.Total = seeds.Count()
	for _, waiting := range seeds.slice(sums.Games, t.Total).spans {
		t.Waiting = append(t.Waiting, play.Span{First: waiting.first, End: waiting.end})
	}
	if plan.Until != "" && r.Recorded == nil {
		t.NextLook, t.Look = lookAfter, func() { sums.look(plan, planned.names()) }
	}
	for e, entrant := range planned.Roster {
		saved, err := r.ledger.carried(index, e)
		if err != nil {
			return err
		}
		bot, isBot := plan.bot(entrant.Name)
		afresh := bot.Entry || bot.Sandbox // Tables share their deals, which such a bot must not see twice.
		t.Logged = t.Logged || plan.logs(entrant.Name) && saved == nil && r.Recorded == nil
		t.Roster = append(t.Roster, play.Entrant{Entrant: entrant, Bot: isBot, Afresh: afresh, Saved: saved})
	}
	t.Start()
	r.session.Tables, r.seeds = append(r.session.Tables, t), append(r.seeds, seeds)
	return nil
}

// admit resolves a plan, fits its entrants to the rules, and refuses one that cannot be played.
func (r Runner) admit(plan Plan) (Plan, error) {
	plan, err := plan.Resolve()
	if err != nil {
		return Plan{}, err
	}
	sharded := r.Shard != Shard{}
	switch {
	case plan.salted && plan.Salt == "":
		return Plan{}, errors.New("the plan is that of a salted result, which does not hold the salt; give it again")
	case sharded && plan.Until != "":
		return Plan{}, errors.New("until cannot go with shard: whether to stop depends on all the games so far")
	case plan.Decks != nil && plan.Until != "":
		return Plan{}, errors.New("until cannot go with decks: the first in a file are no fair sample of the rest")
	case sharded && plan.against != nil:
		return Plan{}, errors.New("against cannot go with shard: whether an entrant has changed depends on all its games")
	}
	plan.salted = false
	if plan.Decks != nil && r.Recorded == nil {
		referee, err := game.NewReferee(plan.Rules(plan.Tables[0]))
		if err == nil {
			err = referee.Deal(0) // The decks of a result have no cards.
		}
		if err != nil {
			return Plan{}, err
		}
	}
	if err := plan.checkAgainst(plan.saltHash()); err != nil {
		return Plan{}, err
	}
	for _, table := range plan.Tables {
		if plan.Until != "" && plan.against == nil && len(table.Roster) < 2 {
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
