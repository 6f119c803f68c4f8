package arena

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

// MaxTables is the most board sizes that one plan may have.
const MaxTables = 64

// A Plan says which games to play and how to compare them. Only Tables must be set.
type Plan struct {
	Dealer     game.Dealer `json:"dealer"` // as in [game.Rules], like Known and Salt
	Known      int         `json:"known"`
	Salt       string      `json:"-"`
	Baseline   string      `json:"baseline"`   // an entrant's name; if empty, alex or the top row
	Confidence float64     `json:"confidence"` // from 0.5 to 0.999999; 0.95 if 0
	Tables     []TablePlan `json:"tables"`
	Bots       []Bot       `json:"bots"`
}

// A TablePlan is the games of one board size.
type TablePlan struct {
	Pairs    int                  `json:"pairs"`
	Seeds    Seeds                `json:"seeds"`
	MaxTurns int64                `json:"max_turns,string"` // as in [game.Rules]
	Roster   []strategies.Entrant `json:"roster"`           // from [strategies.Catalog.Expand]
}

// A Bot records the program behind an entrant, so that a result says what
// played. The arena never runs it: the entrant's family does.
type Bot struct {
	Name    string        `json:"name"`
	Command []string      `json:"command"`
	Dir     string        `json:"dir"`               // where it runs; empty for the current folder
	Timeout time.Duration `json:"timeout_ns,string"` // for one game; 0 for the default
}

// Rules returns the rules of the games of one table.
func (p Plan) Rules(table TablePlan) game.Rules {
	return game.Rules{Pairs: table.Pairs, Dealer: p.Dealer, Known: p.Known, Salt: p.Salt, MaxTurns: table.MaxTurns}
}

// Resolve checks a plan, and returns it with the defaults filled in, the tables
// by size, and entrants and bots by name. So the order in which they were
// listed cannot reach a result.
func (p Plan) Resolve() (Plan, error) {
	p.Confidence = cmp.Or(p.Confidence, 0.95)
	if !(p.Confidence >= 0.5 && p.Confidence <= 0.999999) {
		return Plan{}, fmt.Errorf("confidence must be from 0.5 to 0.999999, not %g", p.Confidence)
	}
	if len(p.Tables) < 1 || len(p.Tables) > MaxTables {
		return Plan{}, fmt.Errorf("pairs must list from 1 to %d board sizes, not %d", MaxTables, len(p.Tables))
	}
	p.Tables = slices.SortedFunc(slices.Values(p.Tables), func(a, b TablePlan) int { return cmp.Compare(a.Pairs, b.Pairs) })
	p.Bots = append([]Bot{}, p.Bots...)
	slices.SortFunc(p.Bots, func(a, b Bot) int { return strings.Compare(a.Name, b.Name) })

	var names []string
	for i, table := range p.Tables {
		rules, err := p.Rules(table).Resolve()
		if err != nil {
			return Plan{}, err
		}
		if i > 0 && table.Pairs == p.Tables[i-1].Pairs {
			return Plan{}, fmt.Errorf("pairs lists %d twice", table.Pairs)
		}
		if p.Tables[i], err = table.resolve(rules); err != nil {
			return Plan{}, err
		}
		p.Dealer = rules.Dealer
		names = append(names, p.Tables[i].names()...)
	}
	if p.Baseline != "" {
		slices.Sort(names)
		var err error
		if p.Baseline, err = parse.Choice("baseline", p.Baseline, slices.Compact(names)...); err != nil {
			return Plan{}, err
		}
	}
	return p, nil
}

func (t TablePlan) resolve(rules game.Rules) (TablePlan, error) {
	t.MaxTurns = rules.MaxTurns
	t.Roster = slices.SortedFunc(slices.Values(t.Roster), func(a, b strategies.Entrant) int { return strings.Compare(a.Name, b.Name) })
	switch spans := t.Seeds.spans; {
	case len(t.Roster) < 1 || len(t.Roster) > strategies.MaxEntrants:
		return TablePlan{}, fmt.Errorf("a roster must have from 1 to %d strategies, not %d", strategies.MaxEntrants, len(t.Roster))
	case len(slices.Compact(t.names())) < len(t.Roster):
		return TablePlan{}, errors.New("a roster has one name twice")
	case len(spans) == 0:
		return TablePlan{}, fmt.Errorf("the table of %d pairs has no seeds", t.Pairs)
	case spans[len(spans)-1].end-1 > int64(rules.LastSeed()):
		return TablePlan{}, fmt.Errorf("the %s dealer has only the seeds 0..%d for %d pairs, not %.60s; ask for fewer games or seeds",
			rules.Dealer, rules.LastSeed(), t.Pairs, t.Seeds)
	}
	return t, nil
}

func (t TablePlan) names() []string {
	names := make([]string, len(t.Roster))
	for i, entrant := range t.Roster {
		names[i] = entrant.Name
	}
	return names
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
