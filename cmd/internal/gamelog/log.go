package gamelog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

const (
	limitMiB  = 256
	sizeLimit = limitMiB << 20
)

// A Log is the games of a file, each of which has been refereed.
type Log struct {
	path    string
	tables  []*Table // by size, then memory
	foreign bool     // it is from elsewhere
	until   bool     // the run that wrote its last line could stop early

	fingerprints map[string]arena.Fingerprint // the latest of each bot
	mixed        error                        // a bot's fingerprint changes, and nobody has vouched for that
}

// A Table is the games of one size and one bound on memory.
type Table struct {
	Rules game.Rules // with no secret salt

	log     *Log
	kept    rules
	referee *game.Referee
	deals   map[int]*Game            // by seed: a game that has its deck; nil if the rules have the decks
	games   map[string]map[int]*Game // by player, then seed
}

// Read opens a log. The budget, unless it is 0, is that of a file from elsewhere.
func Read(path string, budget int64) (*Log, error) {
	raw, err := readFile(path)
	if err != nil {
		return nil, err
	}
	l, _, err := parseLog(path, raw, budget)
	switch {
	case err != nil:
		return nil, err
	case len(l.tables) == 0:
		return nil, fmt.Errorf("%s holds no games", path)
	}
	return l, l.tables[0].CheckGiven(game.Rules{Budget: budget})
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooBig := fmt.Errorf("%s is over the limit of %d MiB for a log", path, limitMiB)
	if info, err := file.Stat(); err == nil && info.Size() > sizeLimit {
		return nil, tooBig
	}
	raw, err := io.ReadAll(io.LimitReader(file, sizeLimit+1))
	if len(raw) > sizeLimit {
		return nil, tooBig
	}
	return raw, err
}

// parseLog also returns the text that it took: in UTF-8, and without a line that was cut short.
func parseLog(path string, raw []byte, budget int64) (*Log, []byte, error) {
	text, err := io.ReadAll(parse.Text(bytes.NewReader(raw)))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	text = withoutCutLine(text)
	l := &Log{path: path, fingerprints: map[string]arena.Fingerprint{}}
	strangers, number := newStrangers(), 0
	for line := range bytes.Lines(text) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		g, cards, err := parseLine(line)
		if err == nil {
			g.line = number
			err = l.add(g, cards, strangers)
		}
		if err != nil {
			return nil, nil, l.lineError(number, err)
		}
	}
	slices.SortFunc(l.tables, func(a, b *Table) int {
		return cmp.Or(a.kept.Pairs-b.kept.Pairs, a.kept.Memory-b.kept.Memory)
	})
	if l.foreign {
		err = strangers.joinLog(l, budget)
	}
	return l, text, err
}

func (l *Log) lineError(line int, err error) error {
	return fmt.Errorf("%s, line %d: %w", l.path, line, err)
}

func (l *Log) add(g *Game, cards []string, strangers *strangers) error {
	l.foreign = l.foreign || g.Version == 0
	switch {
	case l.foreign && len(l.tables)+g.Version > 0:
		return errors.New("lines with a log_version and lines without cannot share a file, " +
			"since only the first have rules and seeds")
	case l.foreign:
		strangers.add(g, cards)
		return nil
	}
	t, err := l.tableOf(g.Rules)
	if err != nil {
		return err
	}
	if first, found := t.deals[g.Seed]; !found {
		t.deals[g.Seed] = g
	} else if !first.sameDeal(g.Deck, g.Known) {
		return fmt.Errorf("seed %d has another deal on line %d", g.Seed, first.line)
	}
	l.until = g.Until
	l.follow(g)
	g.Deck, g.Rules, g.Fingerprint = t.deals[g.Seed].Deck, rules{}, nil // They are kept once.
	return t.add(g)
}

// follow notes the fingerprint of a game that counts.
func (l *Log) follow(g *Game) {
	if g.isDue() {
		return
	}
	before, found := l.fingerprints[g.Strategy]
	if found && !g.Vouched && l.mixed == nil && !maps.Equal(before, g.Fingerprint) {
		l.mixed = l.lineError(g.line, fmt.Errorf("%q has changed since its earlier games: %s; "+
			"keep a log for each version, or if it is the same player, give --recheck=false",
			g.Strategy, g.Fingerprint.ChangeFrom(before)))
	}
	l.fingerprints[g.Strategy] = g.Fingerprint
}

// CheckUnmixed refuses a log that has two programs under one name, as two that were joined may.
func (l *Log) CheckUnmixed() error { return l.mixed }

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

var (
	logStart    = regexp.MustCompile(`^\{"strategy":`)
	resultStart = regexp.MustCompile(`^\s*\{\s*"format_version"`)
)

// IsAt reports whether a path holds a log: one that a run wrote, or any file in .jsonl that is no result.
func IsAt(path string) bool {
	start := files.Glance(path)
	named := strings.EqualFold(filepath.Ext(path), ".jsonl")
	return logStart.Match(start) || named && start != nil && !resultStart.Match(start)
}
