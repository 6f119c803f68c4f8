package gamelog

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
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
	mended []byte // what the file must hold before a line can follow; nil if that is its first size bytes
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
	if start := string(log.cut); !strings.HasPrefix(start, lineStart) && !strings.HasPrefix(lineStart, start) {
		return fmt.Errorf("%s ends in a broken line that no run wrote; mend it, or start a new log", path)
	}
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	if !bytes.HasPrefix(raw, text) {
		k.mended = text
	}
	k.log, k.size = log, len(text)
	return nil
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

// PlayBack plays the game that Has has found.
func (k *Keeper) PlayBack(ctx context.Context, bot arena.Bot, referee *game.Referee) (int64, error) {
	g := k.find(bot.Name, referee)
	if !g.sameDeal(referee.Deck(), knownLocations(referee)) {
		return 0, k.log.lineError(g.line, fmt.Errorf("its deal is not that of seed %d", g.Seed))
	}
	k.reused.Add(1)
	turns, err := g.PlayDeal(ctx, referee)
	if fault, isFault := errors.AsType[*game.Fault](err); isFault {
		const origin = "This game is line %d of %s. To have it played again, remove that line.\n%s"
		fault.Detail = fmt.Sprintf(origin, g.line, k.log.path, fault.Detail)
		if bot.Entry {
			fault.Log = g.Stderr
		}
	}
	return turns, err
}

// CheckRoom refuses a new game while there is still room for those that are being played.
func (k *Keeper) CheckRoom() error {
	const spare = 8 << 20
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.size > sizeLimit-spare {
		return k.full()
	}
	return nil
}

func (k *Keeper) full() error {
	return fmt.Errorf("%s is near the limit of %d MiB for a log; start a new one for the other seeds", k.log.path, limitMiB)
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
		return k.full()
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
