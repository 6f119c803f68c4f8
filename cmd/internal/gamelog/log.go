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
	cut     []byte   // a last line that was cut short

	names        map[string]string            // of the players, by their lower case
	fingerprints map[string]arena.Fingerprint // the latest of each bot
	mixed        map[string]error             // by bot: its fingerprint changes, and nobody has vouched for that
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
	l := &Log{
		path: path, names: map[string]string{}, fingerprints: map[string]arena.Fingerprint{}, mixed: map[string]error{},
	}
	text, l.cut = splitCutLine(text)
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
	if err := l.checkName(g.Strategy); err != nil {
		return err
	}
	l.names[strings.ToLower(g.Strategy)] = g.Strategy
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
	t.until = g.Until
	l.follow(g)
	g.Deck, g.Rules, g.Fingerprint = t.deals[g.Seed].Deck, rules{}, nil // They are kept once.
	return t.add(g)
}

// checkName refuses a name that no spec could tell from a player's.
func (l *Log) checkName(name string) error {
	if first, found := l.names[strings.ToLower(name)]; found && first != name {
		return fmt.Errorf("%q differs only in case from the player %q; spell them alike, or rename one", name, first)
	}
	return nil
}

// WasCut reports whether the last line was cut short, and has been left out.
func (l *Log) WasCut() bool { return l.cut != nil }

// follow notes the fingerprint of a game that counts.
func (l *Log) follow(g *Game) {
	if g.isDue() {
		return
	}
	before, found := l.fingerprints[g.Strategy]
	if found && !g.Vouched && l.mixed[g.Strategy] == nil && !maps.Equal(before, g.Fingerprint) {
		l.mixed[g.Strategy] = l.lineError(g.line, fmt.Errorf("%q has changed since its earlier games: %s; "+
			"keep a log for each version",
			g.Strategy, g.Fingerprint.ChangeFrom(before)))
	}
	l.fingerprints[g.Strategy] = g.Fingerprint
}

// CheckUnmixed refuses a log that has two programs under one name, as two that were joined may.
func (l *Log) CheckUnmixed() error {
	if len(l.mixed) == 0 {
		return nil
	}
	first := slices.Min(slices.Collect(maps.Keys(l.mixed)))
	return fmt.Errorf("%w, or if it is the same player, give --recheck=false", l.mixed[first])
}

// lineStart is how every line begins that a run writes.
const lineStart = `{"strategy":`

var resultStart = regexp.MustCompile(`^\s*\{\s*"format_version"`)

// IsAt reports whether a path holds a log: one that a run wrote, or any file in .jsonl that is no result.
func IsAt(path string) bool {
	start := files.Glance(path)
	named := strings.EqualFold(filepath.Ext(path), ".jsonl")
	return bytes.HasPrefix(start, []byte(lineStart)) || named && start != nil && !resultStart.Match(start)
}
