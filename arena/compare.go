package arena

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/arena/internal/play"
	"example.com/memarena/strategies"
)

// This file compares a run with a saved one, whose entrants join it without playing.

// Carries reports whether an entrant's games come from the saved run of [Plan.Against].
func (p Plan) Carries(name string) bool { return slices.Contains(p.Carried, name) }

// Against returns the plan with the entrants of a saved run added. They do not
// play again, so the run must have kept its scores, and must have the plan's
// rules, salt and seeds. An entrant that is in both does play. If any of its games
// differs, the result has the saved one too, named with [SavedSuffix].
//
// Left out are the entrants that the saved run dropped, and its own saved selves.
func (p Plan) Against(saved *Result) (Plan, error) {
	earlier, err := saved.scoredLedger("it")
	if err != nil {
		return Plan{}, err
	}
	p, err = p.without(p.Carries).join(earlier)
	if err != nil {
		return Plan{}, err
	}
	p.takeDrawnSalt(earlier.plan)
	return p, p.checkAgainst(p.saltHash())
}

// Against returns what [Plan.Against] would give if the result's entrants played
// their games again. It plays nothing, so both must have kept their scores, on the
// same games. The entrants that the result itself took from a saved run are left out.
func (r *Result) Against(ctx context.Context, saved *Result) (*Result, error) {
	today, err := r.scoredLedger("the new run")
	if err != nil {
		return nil, err
	}
	earlier, err := saved.scoredLedger("it")
	if err != nil {
		return nil, err
	}
	if today.plan.Until != "" {
		return nil, errors.New("the new run was played with until, so its own games chose where it stopped; " +
			"save one without until")
	}
	plan := today.plan.without(today.plan.Carries)
	plan.Baseline, plan.played = "", today
	for i, table := range today.tables {
		plan.Tables[i].Seeds = table.seeds
	}
	fingerprints := plan.Fingerprints
	if plan, err = plan.join(earlier); err != nil {
		return nil, err
	}
	maps.Copy(plan.Fingerprints, fingerprints)
	if fingerprints == nil { // An older file does not say whose code played.
		plan.Fingerprints = nil
	}
	if err := cmp.Or(plan.checkAgainst(today.saltHash), checkEntriesAreFixed(earlier.plan, plan)); err != nil {
		return nil, err
	}
	run := &run{Runner: Runner{Workers: 1}, ledger: newLedger(plan, today.saltHash)}
	if err := run.open(); err != nil {
		return nil, err
	}
	if err := run.play(ctx); err != nil {
		return nil, err
	}
	return run.result(), nil
}

func (r *Result) scoredLedger(subject string) (*ledger, error) {
	if r == nil || r.Scores == nil {
		return nil, fmt.Errorf("%s holds no scores of single games: only a file that save wrote has them, "+
			"if it has at most %d million and did not resume a file without them", subject, maxScores/1_000_000)
	}
	return r.ledger()
}

// join adds the entrants of a saved run to a plan that has none, and resolves it.
func (p Plan) join(earlier *ledger) (Plan, error) {
	p.against, p.SavedSelves, p.Fingerprints = earlier, map[string]string{}, map[string]Fingerprint{}
	if earlier.plan.Until != "" { // Its games chose where it stopped, so no plain interval holds on them.
		p.Until = cmp.Or(p.Until, UntilDecided)
	}
	slices.SortFunc(p.Tables, compareBoards)
	if err := checkSameBoards(earlier.plan, p); err != nil {
		return Plan{}, err
	}
	playing := p.names()
	for i, table := range earlier.plan.Tables {
		for e, entrant := range table.Roster {
			if earlier.tables[i].Drops[e] != nil || earlier.plan.IsSavedSelf(entrant.Name) {
				continue
			}
			was := entrant.Name
			if slices.Contains(playing, was) {
				entrant.Name += SavedSuffix
				p.SavedSelves[was] = entrant.Name
			}
			p.Tables[i].Roster = append(p.Tables[i].Roster, entrant)
			p.carry(was, entrant.Name)
		}
	}
	return p.Resolve()
}

// carry records what the saved run knows of an entrant, under its name in this plan.
func (p *Plan) carry(was, is string) {
	if p.Carries(is) {
		return
	}
	p.Carried = append(p.Carried, is)
	if fingerprint, found := p.against.plan.Fingerprints[was]; found {
		p.Fingerprints[is] = fingerprint
	}
	if bot, found := p.against.plan.bot(was); found {
		bot.Name = is
		p.Bots = append(p.Bots, bot)
	}
}

// without returns a copy of the plan that lacks some entrants.
func (p Plan) without(leaves func(name string) bool) Plan {
	p = p.clone()
	for i, table := range p.Tables {
		p.Tables[i].Roster = slices.DeleteFunc(table.Roster, func(e strategies.Entrant) bool { return leaves(e.Name) })
	}
	p.Bots = slices.DeleteFunc(p.Bots, func(bot Bot) bool { return leaves(bot.Name) })
	p.Carried = slices.DeleteFunc(p.Carried, leaves)
	maps.DeleteFunc(p.Fingerprints, func(name string, _ Fingerprint) bool { return leaves(name) })
	return p
}

// checkAgainst refuses a resolved plan whose games are not those of its saved run.
func (p Plan) checkAgainst(saltHash string) error {
	if p.against == nil && len(p.SavedSelves)+len(p.Carried) > 0 {
		return errors.New("the plan has entrants from a saved run; give that run to Against again")
	}
	if p.against == nil {
		return nil
	}
	ours := &ledger{plan: p, saltHash: saltHash}
	if err := ours.checkSameRules(p.against); err != nil {
		return err
	}
	for i, table := range p.Tables {
		if has := p.against.tables[i].seeds; !has.equal(table.Seeds) {
			return differs("list of seeds", has.String(), table.Seeds.String())
		}
	}
	return nil
}

// carried returns the saved games of an entrant that does not play, past those that its table has.
func (l *ledger) carried(table, entrant int) (*play.Carried, error) {
	planned, sums := l.plan.Tables[table], &l.tables[table]
	name := planned.Roster[entrant].Name
	source := l.plan.played
	if l.plan.Carries(name) {
		source = l.plan.against
	}
	if source == nil {
		return nil, nil
	}
	earlier := &source.tables[table]
	was := source.plan.Tables[table].index(l.plan.todayOf(name))
	saved := &play.Carried{Scores: earlier.Scores[was], Fault: earlier.Faults[was], Untold: l.plan.IsSavedSelf(name)}

	var total int64
	for range sums.Games {
		total += saved.Scores.Next(planned.Pairs)
	}
	otherTotal := sums.In(entrant) && total != sums.Turns[entrant].Sample().Sum
	otherScores := sums.Scores != nil && !bytes.HasPrefix(earlier.Scores[was], sums.Scores[entrant])
	if otherTotal || otherScores {
		return nil, errors.New("it was played against another saved run")
	}
	return saved, nil
}
