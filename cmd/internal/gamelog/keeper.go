package gamelog

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/strategies/game"
)

const (
	private = 0o600 // A log holds the decks.
	// syncEvery is the most play that a loss of power can cost. A kill costs none.
	syncEvery = time.Second
)

// A Keeper holds the log of a run. Once it has admitted a plan, all workers may use it at once.
type Keeper struct {
	log    *Log
	mended []byte // what the file must hold before a line can follow; nil if it does
	unlock func()

	drawnSalt, drawnFor string
	bots                map[string]record // what all the lines of each have in common
	reused              atomic.Int64

	mu     sync.Mutex
	file   *os.File
	size   int
	added  int64
	synced time.Time
}

// Open locks a log and reads it, if it exists. It writes nothing.
func Open(path string) (*Keeper, error) {
	if files.IsStream(path) {
		return nil, fmt.Errorf("log must name a regular file, not %s", path)
	}
	unlock, err := files.Lock(path)
	if err != nil {
		return nil, err
	}
	k := &Keeper{unlock: unlock, bots: map[string]record{}}
	if err := k.read(path); err != nil {
		unlock()
		return nil, err
	}
	return k, nil
}

func (k *Keeper) read(path string) error {
	raw, err := readFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	log, text, err := parseLog(path, raw, 0)
	if err != nil {
		return err
	}
	if log.foreign {
		return fmt.Errorf("%s is from elsewhere: it has no rules or seeds, so no run can add to it; "+
			"rank it with report, or start a new log", path)
	}
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	if !bytes.Equal(text, raw) {
		k.mended = text
	}
	k.log, k.size = log, len(text)
	return nil
}

// Drawn returns the dealer and the salt of a log whose salt was drawn. Otherwise both are empty.
func (k *Keeper) Drawn() (game.Dealer, string) {
	if len(k.log.tables) == 0 || k.log.tables[0].kept.DrawnSalt == "" {
		return "", ""
	}
	return k.log.tables[0].kept.Dealer, k.log.tables[0].kept.DrawnSalt
}

// Admit refuses a plan whose games cannot join those of the log, and otherwise opens the file.
func (k *Keeper) Admit(plan arena.Plan, noRecheck bool) error {
	if err := cmp.Or(k.admitSalt(plan), k.admitRules(plan), k.admitBots(plan, noRecheck)); err != nil {
		return err
	}
	if k.mended != nil {
		if err := files.Write(k.log.path, private, k.mended); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(k.log.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, private)
	if err != nil {
		return err
	}
	_ = file.Chmod(private) // If it is another user's, its mode is that user's choice.
	k.file, k.mended, k.synced = file, nil, time.Now()
	return nil
}

// admitSalt refuses an entry that may have been written with a drawn salt in hand.
func (k *Keeper) admitSalt(plan arena.Plan) error {
	entries := map[string]arena.Fingerprint{}
	for _, bot := range plan.Bots {
		if bot.Entry && !plan.Carries(bot.Name) {
			entries[bot.Name] = plan.Fingerprints[bot.Name]
		}
	}
	if plan.DrawnSalt != "" {
		k.drawnSalt, k.drawnFor = plan.DrawnSalt, hashOf(entries)
	}
	if _, salt := k.Drawn(); salt == "" || salt != cmp.Or(plan.Salt, plan.DrawnSalt) {
		return nil
	}
	first := k.log.tables[0].kept
	k.drawnSalt, k.drawnFor = first.DrawnSalt, first.DrawnFor
	if len(entries) > 0 && hashOf(entries) != first.DrawnFor {
		return fmt.Errorf("the salt of %s was drawn for other entries, or one has changed; its deals may be public "+
			"by now, so start a new log, or keep one under a salt of your own", k.log.path)
	}
	return nil
}

func (k *Keeper) admitRules(plan arena.Plan) error {
	tables := len(k.log.tables)
	for _, table := range plan.Tables {
		wanted := plan.Rules(table)
		if wanted.Facts().Adaptive {
			return fmt.Errorf("log cannot go with the %s, which fixes no deal to play a game back on", wanted.Dealer)
		}
		if len(k.log.tables) == 0 {
			continue
		}
		r := k.rulesOf(wanted)
		if err := k.log.nearest(r).kept.checkSame(r); err != nil {
			return fmt.Errorf("%s is a log of other rules: %w; give its rules, or start a new log", k.log.path, err)
		}
		if k.log.find(r.board()) == nil {
			tables++
		}
	}
	if tables > arena.MaxTables {
		return fmt.Errorf("%s would have over %d tables; start a new log", k.log.path, arena.MaxTables)
	}
	return nil
}

func (k *Keeper) admitBots(plan arena.Plan, noRecheck bool) error {
	if err := k.log.CheckUnmixed(); err != nil && !noRecheck {
		return err
	}
	for _, bot := range plan.Bots {
		if plan.Carries(bot.Name) {
			continue
		}
		// The command may choose the model. It may also hold a key, so it too is kept as a hash.
		fingerprint := arena.Fingerprint{"its command": hashOf(bot.Command)}
		maps.Copy(fingerprint, plan.Fingerprints[bot.Name])
		before, found := k.log.fingerprints[bot.Name]
		changed := found && !maps.Equal(before, fingerprint)
		if changed && !noRecheck {
			return fmt.Errorf("%q has changed since its games in %s: %s; start a new log, "+
				"or if the change cannot alter its play, give --recheck=false",
				bot.Name, k.log.path, fingerprint.ChangeFrom(before))
		}
		k.bots[bot.Name] = record{Version: version, Until: plan.Until != "", Fingerprint: fingerprint, Vouched: changed}
	}
	return nil
}

func hashOf[T []string | map[string]arena.Fingerprint](value T) string {
	text, _ := json.Marshal(value) // Text cannot fail, and the keys of a map are sorted.
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

func (k *Keeper) rulesOf(r game.Rules) rules {
	kept := rulesOf(r)
	kept.DrawnSalt, kept.DrawnFor = k.drawnSalt, k.drawnFor
	return kept
}

// Has reports whether the log has a bot's game on the referee's deal, which then need not be played.
func (k *Keeper) Has(bot string, referee *game.Referee) bool { return k.find(bot, referee) != nil }

func (k *Keeper) find(bot string, referee *game.Referee) *Game {
	r, seed := referee.Dealt()
	t := k.log.find(board{r.Pairs, r.Memory})
	if t == nil || t.games[bot][seed] == nil || t.games[bot][seed].isDue() {
		return nil
	}
	return t.games[bot][seed]
}

// Take returns the game that Has has found.
func (k *Keeper) Take(bot string, referee *game.Referee) (*Game, error) {
	g := k.find(bot, referee)
	if !g.sameDeal(referee.Deck(), knownLocations(referee)) {
		return nil, k.log.lineError(g.line, fmt.Errorf("its deal is not that of seed %d", g.Seed))
	}
	k.reused.Add(1)
	return g, nil
}

// An Outcome is a game as it has just ended.
type Outcome struct {
	Moves
	Turns  int64
	Fault  *game.Fault
	Stderr string
}

// Add appends the game that a bot has played on the referee's deal.
func (k *Keeper) Add(bot string, referee *game.Referee, o Outcome) error {
	r, seed := referee.Dealt()
	g := Game{Strategy: bot, Deck: referee.Deck(), Moves: o.Moves, record: k.bots[bot]}
	g.Seed, g.Rules, g.Known = seed, k.rulesOf(r), knownLocations(referee)
	g.End, g.Turns, g.Stderr = endOf(r, o.Turns, o.Fault), o.Turns, o.Stderr
	if o.Fault != nil {
		g.Message = o.Fault.Message
	}
	if g.Flips == nil {
		g.Flips = []int32{}
	}
	line, err := json.Marshal(&g)
	if err != nil {
		return err
	}
	return k.write(append(line, '\n'))
}

// write takes no more lines after a failure, since only the last may be cut short.
func (k *Keeper) write(line []byte) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.size += len(line); k.size > sizeLimit {
		return fmt.Errorf("%s has reached the limit of %d MiB for a log; start a new one for the other seeds",
			k.log.path, limitMiB)
	}
	_, err := k.file.Write(line)
	if err == nil && time.Since(k.synced) > syncEvery {
		err, k.synced = k.file.Sync(), time.Now()
	}
	if err != nil {
		k.file.Close()
		return fmt.Errorf("cannot add to the log: %w", err)
	}
	k.added++
	return nil
}

// Counts returns how many games have come from the log, and how many have been added to it.
func (k *Keeper) Counts() (reused, added int64) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.reused.Load(), k.added
}

// Close makes the log durable, and unlocks it.
func (k *Keeper) Close() error {
	defer k.unlock()
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.file == nil {
		return nil
	}
	err := cmp.Or(k.file.Sync(), k.file.Close())
	if errors.Is(err, os.ErrClosed) { // A write has failed, and has said so.
		return nil
	}
	return err
}
