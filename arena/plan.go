package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

// MaxTables is the most tables that one plan may have.
const MaxTables = 64

// A Plan says which games to play and how to compare them. Only Tables must be set.
type Plan struct {
	Dealer     game.Dealer `json:"dealer"` // as in [game.Rules], like Known, Budget, Salt and Decks
	Known      int         `json:"known"`
	Budget     int64       `json:"budget,omitempty"`
	Salt       string      `json:"-"`
	Decks      *game.Decks `json:"decks,omitempty"`
	Baseline   string      `json:"baseline"`        // an entrant's name; if empty, alex or the top row
	Confidence float64     `json:"confidence"`      // from 0.5 to 0.999999; 0.95 if 0
	Until      Until       `json:"until,omitempty"` // if empty, every seed is played
	Tables     []TablePlan `json:"tables"`
	Bots       []Bot       `json:"bots"`
	// Log records the file in which the bots' games are kept. The arena never opens it: their families do.
	Log string `json:"log,omitempty"`

	// DrawnSalt stands in for Salt. It was drawn after the entries were fixed,
	// so it is no secret, and a result holds it.
	DrawnSalt string `json:"drawn_salt,omitempty"`
	// Fingerprints are those of the entrants that are not built in, by name. A
	// Runner adds those of Go families. In a result, nil means that none is known.
	Fingerprints map[string]Fingerprint `json:"fingerprints"`
	// Carried names the entrants whose games come from the saved run of [Plan.Against].
	Carried []string `json:"carried,omitempty"`
	// SavedSelves leads from each entrant that is also in that run to its name
	// there. A result's roster has such a saved self only if a game has differed.
	SavedSelves map[string]string `json:"saved_selves,omitempty"`

	salted  bool    // it is a result's, whose Salt has been taken out
	against *ledger // the saved run whose entrants have joined the rosters
	played  *ledger // under [Result.Against], the run that has the games of the others
}

// A TablePlan is the games of one board size and one bound on memory.
type TablePlan struct {
	Pairs    int                  `json:"pairs"`
	Memory   int                  `json:"memory,omitempty"` // as in [game.Rules], like MaxTurns
	Seeds    Seeds                `json:"seeds"`
	MaxTurns int64                `json:"max_turns,string"`
	Roster   []strategies.Entrant `json:"roster"` // from [strategies.Catalog.Expand]
}

// A Bot records the program behind an entrant, so that a result says what
// played. The arena never runs it: the entrant's family does.
type Bot struct {
	Name    string        `json:"name"`
	Command []string      `json:"command"`
	Dir     string        `json:"dir"`               // where it runs; empty for the current folder
	Timeout time.Duration `json:"timeout_ns,string"` // for one game; 0 for the default
	Entry   bool          `json:"entry,omitempty"`   // it was found in Dir, as a class's hand-ins are
	Source  string        `json:"source,omitempty"`  // the file of an entry, from Dir
	Sandbox bool          `json:"sandbox,omitempty"` // it was confined
}

// TimeLimit returns the time that a bot has for one game on a board.
func (b Bot) TimeLimit(pairs int) time.Duration {
	return cmp.Or(b.Timeout, max(10*time.Second, time.Duration(pairs)*10*time.Millisecond))
}

// Rules returns the rules of the games of one table.
func (p Plan) Rules(table TablePlan) game.Rules {
	return game.Rules{
		Pairs: table.Pairs, Dealer: p.Dealer, Known: p.Known, Salt: p.salt(),
		Budget: p.Budget, MaxTurns: table.MaxTurns, Memory: table.Memory, Decks: p.Decks,
	}
}

func (p Plan) salt() string { return cmp.Or(p.Salt, p.DrawnSalt) }

func (p Plan) saltHash() string { return game.Rules{Salt: p.salt()}.SaltHash() }

// worstScore is the highest that a game of a resolved table can have.
func (p Plan) worstScore(table TablePlan) int64 {
	if p.Budget > 0 {
		return p.Budget + int64(table.Pairs)
	}
	return table.MaxTurns
}

// takeDrawnSalt gives a plan the salt that was drawn for an earlier one, unless it has another.
func (p *Plan) takeDrawnSalt(earlier Plan) {
	if earlier.DrawnSalt != "" && (p.salt() == "" || p.salt() == earlier.DrawnSalt) {
		p.Salt, p.DrawnSalt = "", earlier.DrawnSalt
	}
}

func (p Plan) bot(name string) (Bot, bool) {
	i := slices.IndexFunc(p.Bots, func(bot Bot) bool { return bot.Name == name })
	if i < 0 {
		return Bot{}, false
	}
	return p.Bots[i], true
}

// logs reports whether an entrant's games are kept in the log.
func (p Plan) logs(name string) bool {
	_, isBot := p.bot(name)
	return isBot && p.Log != "" && !p.Carries(name)
}

// names returns the entrants of all tables, sorted.
func (p Plan) names() []string {
	var names []string
	for _, table := range p.Tables {
		names = append(names, table.names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Resolve checks a plan, and returns a copy with the defaults filled in, the
// tables by size and memory, and entrants and bots by name. So the order in
// which they were listed cannot reach a result.
func (p Plan) Resolve() (Plan, error) {
	p = p.clone()
	p.Confidence = cmp.Or(p.Confidence, 0.95)
	switch {
	case !(p.Confidence >= 0.5 && p.Confidence <= 0.999999):
		return Plan{}, fmt.Errorf("confidence must be from 0.5 to 0.999999, not %g", p.Confidence)
	case len(p.Tables) < 1 || len(p.Tables) > MaxTables:
		return Plan{}, fmt.Errorf("pairs and memory must make from 1 to %d tables, not %d", MaxTables, len(p.Tables))
	case p.Until != "" && p.Until != UntilDecided && p.Until != UntilBest:
		return Plan{}, fmt.Errorf("until must be decided or best, not %.60q", p.Until)
	}
	slices.SortFunc(p.Tables, compareBoards)
	slices.SortFunc(p.Bots, func(a, b Bot) int { return strings.Compare(a.Name, b.Name) })
	p.Carried = slices.Compact(slices.Sorted(slices.Values(p.Carried)))
	if p.Salt != "" {
		p.DrawnSalt = ""
	}

	for i, table := range p.Tables {
		rules, err := p.Rules(table).Resolve()
		if err != nil {
			return Plan{}, err
		}
		if i > 0 && compareBoards(table, p.Tables[i-1]) == 0 {
			return Plan{}, fmt.Errorf("the plan lists the table of %s twice", table)
		}
		if err := p.Tables[i].resolve(rules); err != nil {
			return Plan{}, err
		}
		p.Dealer = rules.Dealer
	}
	if p.Baseline == "" || slices.Contains(p.names(), p.Baseline) {
		return p, nil
	}
	baseline, err := parse.Choice("baseline", p.Baseline, p.names()...)
	if err != nil {
		return Plan{}, err
	}
	p.Baseline = baseline
	return p, nil
}

// clone returns a plan that shares nothing that either side could change.
func (p Plan) clone() Plan {
	if p.Decks != nil {
		p.Decks = new(*p.Decks)
	}
	p.Tables = slices.Clone(p.Tables)
	for i, table := range p.Tables {
		p.Tables[i].Roster = slices.Clone(table.Roster)
		for e, entrant := range table.Roster {
			p.Tables[i].Roster[e].Params = maps.Clone(entrant.Params)
		}
	}
	p.Bots = append([]Bot{}, p.Bots...)
	for i, bot := range p.Bots {
		p.Bots[i].Command = slices.Clone(bot.Command)
	}
	p.Fingerprints = maps.Clone(p.Fingerprints)
	for name, fingerprint := range p.Fingerprints {
		p.Fingerprints[name] = maps.Clone(fingerprint)
	}
	p.Carried, p.SavedSelves = slices.Clone(p.Carried), maps.Clone(p.SavedSelves)
	return p
}

// published returns the plan as a result holds it: with no secret salt and no cards.
func (p Plan) published() Plan {
	p = p.clone()
	p.salted, p.Salt = p.salted || p.Salt != "", ""
	p.against, p.played = nil, nil
	if d := p.Decks; d != nil {
		p.Decks = &game.Decks{File: d.File, Pairs: d.Pairs, Count: d.Count, Hash: d.Hash, Repeats: d.Repeats}
	}
	return p
}

func compareBoards(a, b TablePlan) int {
	return cmp.Or(cmp.Compare(a.Pairs, b.Pairs), cmp.Compare(a.Memory, b.Memory))
}

func (t *TablePlan) resolve(rules game.Rules) error {
	t.MaxTurns = rules.MaxTurns
	slices.SortFunc(t.Roster, func(a, b strategies.Entrant) int { return strings.Compare(a.Name, b.Name) })
	switch spans := t.Seeds.spans; {
	case len(t.Roster) < 1 || len(t.Roster) > strategies.MaxEntrants:
		return fmt.Errorf("a roster must have from 1 to %d strategies, not %d", strategies.MaxEntrants, len(t.Roster))
	case len(slices.Compact(t.names())) < len(t.Roster):
		return errors.New("a roster has one name twice, perhaps a saved self's; rename an entrant")
	case len(spans) == 0:
		return fmt.Errorf("the table of %s has no seeds", t)
	case spans[len(spans)-1].end-1 > int64(rules.LastSeed()):
		return fmt.Errorf("the %s dealer has only the seeds 0..%d for %d pairs, not %.60s; ask for fewer games or seeds",
			rules.Dealer, rules.LastSeed(), t.Pairs, t.Seeds)
	}
	return nil
}

// String tells the table from the others of its plan.
func (t TablePlan) String() string {
	if t.Memory > 0 {
		return display.Count(t.Pairs, "pair") + ", memory " + display.Number(t.Memory)
	}
	return display.Count(t.Pairs, "pair")
}

func (t TablePlan) names() []string {
	names := make([]string, len(t.Roster))
	for i, entrant := range t.Roster {
		names[i] = entrant.Name
	}
	return names
}

// index returns an entrant's place in the roster, or -1.
func (t TablePlan) index(name string) int {
	return slices.IndexFunc(t.Roster, func(e strategies.Entrant) bool { return e.Name == name })
}

// A Shard is the Number-th of Of contiguous parts of each table's seeds,
// counting from 1. The zero value is all of them.
type Shard struct{ Number, Of int }

func (s Shard) part(seeds Seeds) (Seeds, error) {
	if s == (Shard{}) {
		return seeds, nil
	}
	if s.Number < 1 || s.Number > s.Of || int64(s.Of) > 1<<31 {
		return Seeds{}, fmt.Errorf("shard must be K/N with K from 1 to N, not %d/%d", s.Number, s.Of)
	}
	count := seeds.Count()
	return seeds.slice(count*int64(s.Number-1)/int64(s.Of), count*int64(s.Number)/int64(s.Of)), nil
}
