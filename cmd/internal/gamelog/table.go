package gamelog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A Table is the games of one size and one bound on memory.
type Table struct {
	Rules game.Rules // with no secret salt

	log     *Log
	kept    rules
	until   bool // the run that wrote its last line could stop early
	referee *game.Referee
	deals   map[int]*Game            // by seed: a game that has its deck; nil if the rules have the decks
	games   map[string]map[int]*Game // by player, then seed
}

// find returns the table of a board, or nil.
func (l *Log) find(b board) *Table {
	i := slices.IndexFunc(l.tables, func(t *Table) bool { return t.kept.board() == b })
	if i < 0 {
		return nil
	}
	return l.tables[i]
}

// nearest returns the table of some rules, or else any. The log must have one.
func (l *Log) nearest(r rules) *Table { return cmp.Or(l.find(r.board()), l.tables[0]) }

// tableOf adds the table if it is new.
func (l *Log) tableOf(r rules) (*Table, error) {
	if len(l.tables) > 0 {
		t := l.nearest(r)
		if err := r.checkSame(t.kept); err != nil {
			return nil, fmt.Errorf("it has other rules than the lines before it: %w", err)
		}
		if t.kept == r {
			return t, nil
		}
	}
	whole := r.forReferee(l.path)
	if r.DrawnSalt != "" && whole.SaltHash() != r.SaltHash {
		return nil, errors.New("its drawn_salt contradicts its salt_hash")
	}
	t, err := l.addTable(whole)
	if err != nil {
		return nil, err
	}
	t.kept, t.deals = r, map[int]*Game{}
	return t, nil
}

func (l *Log) addTable(r game.Rules) (*Table, error) {
	if len(l.tables) == arena.MaxTables {
		return nil, fmt.Errorf("a log may have up to %d tables", arena.MaxTables)
	}
	referee, err := game.NewReferee(r)
	if err != nil {
		return nil, err
	}
	t := &Table{log: l, referee: referee, games: map[string]map[int]*Game{}}
	t.Rules, _ = referee.Dealt()
	t.kept = rulesOf(t.Rules)
	l.tables = append(l.tables, t)
	return t, nil
}

// add referees a game, which takes the place of any earlier one of its player and seed.
func (t *Table) add(g *Game) error {
	if err := t.Deal(t.referee, g.Seed); err != nil {
		return err
	}
	if t.games[g.Strategy] == nil {
		t.games[g.Strategy] = map[int]*Game{}
	}
	t.games[g.Strategy][g.Seed] = g
	return g.judge(t.referee)
}

// Deal lays out the deal of a seed that the table has.
func (t *Table) Deal(referee *game.Referee, seed int) error {
	switch {
	case t.deals[seed] != nil:
		return t.deals[seed].deal(referee)
	case t.log.foreign && seed < t.Rules.Decks.Count:
		return referee.Deal(seed)
	}
	return fmt.Errorf("%s has no game on seed %d at %s", t.log.path, seed, t)
}

func (t *Table) String() string {
	return arena.TablePlan{Pairs: t.Rules.Pairs, Memory: t.Rules.Memory}.String()
}

// Players returns the names in the table, sorted.
func (t *Table) Players() []string { return slices.Sorted(maps.Keys(t.games)) }

// Game returns a player's game on a seed. It is nil for a name that is no player's.
func (t *Table) Game(name string, seed int) (*Game, error) {
	games, isPlayer := t.games[name]
	if isPlayer && games[seed] == nil {
		return nil, fmt.Errorf("%s has no game of %q on seed %d at %s, only on %.60s",
			t.log.path, name, seed, t, arena.SeedsOf(slices.Collect(maps.Keys(games))))
	}
	return games[seed], nil
}

// Choose returns the one table that has the rules that a user gave. Those that are zero were not given.
func (l *Log) Choose(given game.Rules) (*Table, error) {
	var all []string
	var fitting []*Table
	for _, t := range l.tables {
		all = append(all, t.String())
		has := t.kept.board()
		if has == (board{cmp.Or(given.Pairs, has.pairs), cmp.Or(given.Memory, has.memory)}) {
			fitting = append(fitting, t)
		}
	}
	if len(fitting) != 1 {
		return nil, fmt.Errorf("%s has games of %.200s; choose one such table with --pairs and --memory",
			l.path, strings.Join(all, "; of "))
	}
	return fitting[0], fitting[0].CheckGiven(given)
}

// CheckGiven refuses rules that a user gave, unless they are those of the table.
func (t *Table) CheckGiven(given game.Rules) error {
	r, want := rulesOf(given), t.kept
	want.Dealer, want.Known = cmp.Or(r.Dealer, want.Dealer), cmp.Or(r.Known, want.Known)
	want.Budget, want.MaxTurns = cmp.Or(r.Budget, want.Budget), cmp.Or(r.MaxTurns, want.MaxTurns)
	want.DecksHash, want.SaltHash = cmp.Or(r.DecksHash, want.DecksHash), cmp.Or(r.SaltHash, want.SaltHash)
	if err := t.kept.checkSame(want); err != nil {
		return fmt.Errorf("%s is a log of other rules: %w; leave that setting out", t.log.path, err)
	}
	return nil
}

// RulesFor returns the rules under which a roster plays the table, with the salt and the decks that a user gave.
func (t *Table) RulesFor(roster []strategies.Entrant, given game.Rules) (game.Rules, error) {
	r := t.Rules
	r.Salt, r.Decks = cmp.Or(given.Salt, r.Salt), cmp.Or(given.Decks, r.Decks)
	if r.Salt != "" || t.kept.SaltHash == "" {
		return r, nil
	}
	for _, entrant := range roster {
		if t.games[entrant.Name] == nil && NeedsSalt(entrant.Name) {
			return r, fmt.Errorf("%s is no player of %s, and its random numbers depend on the secret salt; give --salt",
				entrant.Name, t.log.path)
		}
	}
	r.Salt = t.kept.SaltHash // Nobody draws on it, and it has a heading say that the deals are salted.
	return r, nil
}

// NeedsSalt is false of the strategies that a log is ranked beside, which draw no random numbers.
func NeedsSalt(strategy string) bool { return strategy != "alex" && strategy != "tracker" }
