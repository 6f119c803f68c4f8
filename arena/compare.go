package arena

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/memarena/arena/internal/play"
	"example.com/memarena/arena/internal/tally"
	"example.com/memarena/strategies"
)

// This file compares a run with a saved one, whose entrants join it without playing.

// SavedSuffix follows the name of an entrant as a saved run has it, when it has
// played again and a game has differed. See [Plan.Against].
const SavedSuffix = "@saved"

// IsSavedSelf reports whether an entrant is the saved self of another.
func (p Plan) IsSavedSelf(name string) bool { return p.todayOf(name) != name }

// todayOf returns the entrant whose saved self has a name, or else that name.
func (p Plan) todayOf(name string) string {
	for today, saved := range p.SavedSelves {
		if saved == name {
			return today
		}
	}
	return name
}

// Carries reports whether an entrant's games come from the saved run of [Plan.Against].
func (p Plan) Carries(name string) bool { return slices.Contains(p.Carried, name) }

// Against returns the plan with the entrants of a saved run added. They do not
// play again, so the run must have kept its scores, and must have the plan's
// rules, salt and seeds. An entrant that is in both does play. If any of its games
// differs, the result has the saved one too, named with [SavedSuffix].
//
// Left out are the entrants that the saved run dropped, and its own saved selves.
func (p Plan) Against(saved *Result) (Plan, error) {
	if saved == nil || saved.Scores == nil {
		return Plan{}, fmt.Errorf("it holds no scores of single games: only a file that save wrote has them, "+
			"if it has at most %d million and did not resume a file without them", maxScores/1_000_000)
	}
	earlier, err := saved.ledger()
	if err != nil {
		return Plan{}, err
	}
	p = p.without(p.Carries)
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
	p, err = p.Resolve()
	if err != nil {
		return Plan{}, err
	}
	p.takeDrawnSalt(earlier.plan)
	return p, p.checkAgainst()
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
func (p Plan) checkAgainst() error {
	if p.against == nil && len(p.SavedSelves)+len(p.Carried) > 0 {
		return errors.New("the plan has entrants from a saved run; give that run to Against again")
	}
	if p.against == nil {
		return nil
	}
	ours := &ledger{plan: p, saltHash: hashSalt(p.salt())}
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
	if !l.plan.Carries(name) {
		return nil, nil
	}
	earlier := &l.plan.against.tables[table]
	was := l.plan.against.plan.Tables[table].index(l.plan.todayOf(name))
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

// withoutUnchanged leaves out each saved self that no game has told from the entrant of today.
func (l *ledger) withoutUnchanged() *ledger {
	unchanged := map[string]bool{}
	for today, saved := range l.plan.SavedSelves {
		unchanged[saved] = true
		for i, table := range l.plan.Tables {
			a, b := table.index(today), table.index(saved)
			if b >= 0 && (a < 0 || !l.tables[i].Alike(a, b)) {
				unchanged[saved] = false
			}
		}
	}
	if len(unchanged) == 0 {
		return l
	}
	plan := l.plan.without(func(name string) bool { return unchanged[name] })
	if unchanged[plan.Baseline] {
		plan.Baseline = plan.todayOf(plan.Baseline)
	}
	return l.recast(plan)
}

// withSavedSelves undoes withoutUnchanged, for a result that is resumed under a plan.
func (l *ledger) withSavedSelves(resumed Plan) *ledger {
	if resumed.against == nil || len(resumed.Tables) != len(l.plan.Tables) {
		return l
	}
	plan := l.plan.clone()
	plan.SavedSelves, plan.Carried = resumed.SavedSelves, resumed.Carried
	for i, table := range resumed.Tables {
		for _, entrant := range table.Roster {
			had := l.plan.Tables[i]
			if had.index(entrant.Name) < 0 && had.index(resumed.todayOf(entrant.Name)) >= 0 {
				plan.Tables[i].Roster = append(plan.Tables[i].Roster, entrant)
			}
		}
	}
	for _, bot := range resumed.Bots {
		if _, listed := plan.bot(bot.Name); !listed && resumed.IsSavedSelf(bot.Name) {
			plan.Bots = append(plan.Bots, bot)
		}
	}
	plan, err := plan.Resolve()
	if err != nil { // It is not this run's, and comparing the settings will say how.
		return l
	}
	return l.recast(plan)
}

// recast returns the games under a plan with fewer entrants, or more saved
// selves. A new one has the games of the entrant of today.
func (l *ledger) recast(plan Plan) *ledger {
	recast := &ledger{plan, l.saltHash, slices.Clone(l.tables)}
	for i, table := range plan.Tables {
		var entrants []int
		for _, name := range table.names() {
			e := l.plan.Tables[i].index(name)
			if e < 0 {
				e = l.plan.Tables[i].index(plan.todayOf(name))
			}
			entrants = append(entrants, e)
		}
		recast.tables[i].Table = l.tables[i].Pick(entrants)
	}
	return recast
}

// changedSelves counts the entrants that a game has told from their saved selves.
// Only these pairs share a risk, so that a crowd does not blunt the question
// whether one got worse.
func changedSelves(sums *tally.Sums, names []string, plan *Plan) (changed int) {
	for today, saved := range plan.SavedSelves {
		a, b := slices.Index(names, today), slices.Index(names, saved)
		if a < 0 || b < 0 {
			continue
		}
		couldGiveVerdict := sums.In(a) && sums.In(b) || plan.Until != ""
		if couldGiveVerdict && !sums.Alike(a, b) {
			changed++
		}
	}
	return changed
}
