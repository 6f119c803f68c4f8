package arena

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/memarena/strategies"
)

// SavedSuffix follows the name of an entrant as a saved run has it, when it has
// played again and a game has differed. See [Plan.Against].
const SavedSuffix = "@saved"

// IsSavedSelf reports whether an entrant is the saved self of another. A user's
// own may have such a name too.
func (p Plan) IsSavedSelf(name string) bool {
	today, suffixed := strings.CutSuffix(name, SavedSuffix)
	return suffixed && slices.ContainsFunc(p.Tables, func(t TablePlan) bool {
		names := t.names()
		old, current := slices.Index(names, name), slices.Index(names, today)
		return old >= 0 && current >= 0 && t.Roster[old].Family == t.Roster[current].Family
	})
}

// Carries reports whether an entrant's games come from the saved run of [Plan.Against].
func (p Plan) Carries(name string) bool {
	return slices.ContainsFunc(p.Tables, func(t TablePlan) bool { return slices.Contains(t.carried, name) })
}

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
	given := p
	p = p.clone()
	p.against = earlier
	p.Bots = slices.DeleteFunc(p.Bots, func(bot Bot) bool { return given.IsSavedSelf(bot.Name) })
	slices.SortFunc(p.Tables, compareBoards)
	if err := checkSameBoards(earlier.plan, p); err != nil {
		return Plan{}, err
	}
	for i := range p.Tables {
		table := &p.Tables[i]
		table.Roster = slices.DeleteFunc(table.Roster, func(e strategies.Entrant) bool { return given.IsSavedSelf(e.Name) })
		playing := table.names()
		for e, entrant := range earlier.plan.Tables[i].Roster {
			if earlier.pages[i].drops[e] != nil || earlier.plan.IsSavedSelf(entrant.Name) {
				continue
			}
			was := entrant.Name
			if slices.Contains(playing, was) {
				entrant.Name += SavedSuffix
			}
			table.Roster = append(table.Roster, entrant)
			table.carried = append(table.carried, entrant.Name)
			p.carryBot(was, entrant.Name)
		}
	}
	p, err = p.Resolve()
	if err != nil {
		return Plan{}, err
	}
	return p, p.checkAgainst()
}

// carryBot records the program of a saved entrant, if it had one, under its name in this plan.
func (p *Plan) carryBot(was, is string) {
	bot, found := p.against.plan.bot(was)
	if _, listed := p.bot(is); found && !listed {
		bot.Name = is
		p.Bots = append(p.Bots, bot)
	}
}

func (p Plan) bot(name string) (Bot, bool) {
	i := slices.IndexFunc(p.Bots, func(bot Bot) bool { return bot.Name == name })
	if i < 0 {
		return Bot{}, false
	}
	return p.Bots[i], true
}

// checkAgainst refuses a resolved plan whose games are not those of its saved run.
func (p Plan) checkAgainst() error {
	if p.against == nil {
		return nil
	}
	ours := &ledger{plan: p, saltHash: hashSalt(p.Salt)}
	if err := ours.checkSameRules(p.against); err != nil {
		return err
	}
	for i, table := range p.Tables {
		if has := p.against.pages[i].seeds; !has.equal(table.Seeds) {
			return differs("list of seeds", has.String(), table.Seeds.String())
		}
	}
	return nil
}

// carry points the stage at the saved games of its carried entrants, past those that it has.
func (s *stage) carry(table TablePlan, index int) error {
	for e, entrant := range table.Roster {
		if !slices.Contains(table.carried, entrant.Name) {
			continue
		}
		earlier := &s.plan.against.pages[index]
		name := entrant.Name
		s.untold[e] = s.plan.IsSavedSelf(name)
		if s.untold[e] {
			name = strings.TrimSuffix(name, SavedSuffix)
		}
		was := slices.Index(s.plan.against.plan.Tables[index].names(), name)
		s.carried[e], s.saved[e] = true, scoreReader{earlier.kept[was], table.Pairs}
		if fault := earlier.faults[was]; fault != nil {
			s.record(e, &Fault{Strategy: entrant.Name, Seed: fault.Seed, Fault: fault.Fault})
		}
		total := s.saved[e].skip(s.page.games)
		if s.page.in(e) && total != s.page.scores[e].sample().Sum {
			return errors.New("it was played against another saved run")
		}
	}
	return nil
}

// withoutUnchanged leaves out each saved self that no game has told from the entrant of today.
func (l *ledger) withoutUnchanged() *ledger {
	if l.plan.against == nil {
		return l
	}
	changed := map[string]bool{}
	for i, table := range l.plan.Tables {
		names := table.names()
		for _, name := range table.carried {
			today := slices.Index(names, strings.TrimSuffix(name, SavedSuffix))
			changed[name] = changed[name] || !l.plan.IsSavedSelf(name) || !l.pages[i].alike(slices.Index(names, name), today)
		}
	}
	unchanged := func(name string) bool {
		differs, carried := changed[name]
		return carried && !differs
	}

	plan := l.plan.clone()
	plan.Bots = slices.DeleteFunc(plan.Bots, func(bot Bot) bool { return unchanged(bot.Name) })
	for i, table := range plan.Tables {
		plan.Tables[i].Roster = slices.DeleteFunc(table.Roster, func(e strategies.Entrant) bool { return unchanged(e.Name) })
	}
	if unchanged(plan.Baseline) {
		plan.Baseline = strings.TrimSuffix(plan.Baseline, SavedSuffix)
	}
	return l.recast(plan)
}

// alike reports whether two entrants have had the same games. Of those that
// are out, only so much is kept as is compared here.
func (p *page) alike(a, b int) bool {
	if one, other := p.faults[a], p.faults[b]; one != nil && other != nil {
		return one.Seed == other.Seed && one.Kind == other.Kind
	}
	if one, other := p.drops[a], p.drops[b]; one != nil && other != nil {
		return one.Games == other.Games && one.TotalTurns == other.TotalTurns
	}
	d := p.between(a, b)
	return p.in(a) && p.in(b) && d.wins == 0 && d.losses == 0
}

// withSavedSelves undoes withoutUnchanged, for a result that is resumed under a plan.
func (l *ledger) withSavedSelves(resumed Plan) *ledger {
	if resumed.against == nil || len(resumed.Tables) != len(l.plan.Tables) {
		return l
	}
	plan := l.plan.clone()
	for i, table := range resumed.Tables {
		names := plan.Tables[i].names()
		for _, entrant := range table.Roster {
			lacking := resumed.IsSavedSelf(entrant.Name) && !slices.Contains(names, entrant.Name)
			if lacking && slices.Contains(names, strings.TrimSuffix(entrant.Name, SavedSuffix)) {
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
	recast := &ledger{plan, l.saltHash, slices.Clone(l.pages)}
	for i, table := range plan.Tables {
		had := l.plan.Tables[i].names()
		var entrants []int
		var kept [][]byte
		for _, name := range table.names() {
			if !slices.Contains(had, name) {
				name = strings.TrimSuffix(name, SavedSuffix)
			}
			e := slices.Index(had, name)
			entrants = append(entrants, e)
			if l.hasScores() {
				kept = append(kept, slices.Clip(l.pages[i].kept[e]))
			}
		}
		recast.pages[i].tally = l.pages[i].pick(entrants, table.names())
		recast.pages[i].kept = kept
	}
	return recast
}
