package play

import (
	"sync/atomic"
	"time"

	"example.com/memarena/arena/internal/tally"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

const (
	// chunkTime is long enough to hide the cost of a hand-over, and short
	// enough to share the last seeds out evenly.
	chunkTime = 5 * time.Millisecond
	// chunkGames keeps a chunk's scores in a core's cache, and windowGames
	// bounds those of all chunks together.
	chunkGames  = 1 << 15
	windowGames = 1 << 22
	// summedSeeds bounds a chunk that holds no scores.
	summedSeeds = 1 << 22
)

// A Table is one that is being played. Call Start once its fields are set.
type Table struct {
	Name   string
	Rules  game.Rules
	Roster []Entrant
	OnDeal func(entrant string, seed int, referee *game.Referee) // if set, every game is refereed
	Deal   func(referee *game.Referee, seed int) error           // if set, it stands in for the dealer
	// Logged says that some games cost nothing and the others may be dear. A chunk is then
	// one seed, or it might take all the slow ones, and none is played past a look.
	Logged bool

	faults  []atomic.Pointer[tally.Fault] // each entrant's lowest so far
	stopped []atomic.Bool                 // no further game of it will count

	// Workers do not touch the rest.
	Sums    *tally.Table // the games so far
	Total   int64        // seeds, played or not
	Waiting []Span       // the seeds not yet handed out
	// NextLook, unless it is nil, returns the count of games after one at which
	// Look is to be called. Look may drop entrants, or end the table.
	NextLook func(games int64) int64
	Look     func()

	handed    int64 // the seeds before those that are waiting
	chunkSize int64
	summed    bool // the kernel has summed a chunk, and so will sum every later one
}

// A Span is the seeds from First up to, but not including, End. That may be 2^31.
type Span struct{ First, End int64 }

// An Entrant is a row of the roster.
type Entrant struct {
	strategies.Entrant
	Bot    bool     // it has a time limit of its own
	Afresh bool     // it needs a new instance for each table
	Saved  *Carried // its games, if it does not play
}

// Carried are an entrant's games in a saved run, past those that the table has.
type Carried struct {
	Scores tally.Scores
	Fault  *tally.Fault
	Untold bool // a result may lack it, so OnGame must too
}

// Start continues from the games that the sums already have.
func (t *Table) Start() {
	t.faults = make([]atomic.Pointer[tally.Fault], len(t.Roster))
	t.stopped = make([]atomic.Bool, len(t.Roster))
	t.handed, t.chunkSize = t.Sums.Games, 1
	for e, entrant := range t.Roster {
		t.faults[e].Store(t.Sums.Faults[e])
		if entrant.Saved != nil && entrant.Saved.Fault != nil {
			t.record(e, entrant.Saved.Fault)
		}
	}
	t.review()
}

// Due returns how many games the table will have if nothing more ends it early.
func (t *Table) Due() int64 {
	if t.Sums.Ended {
		return t.Sums.Games
	}
	return t.Total
}

func (t *Table) deal(referee *game.Referee, seed int) error {
	if t.Deal != nil {
		return t.Deal(referee, seed)
	}
	return referee.Deal(seed)
}

// plays reports whether a worker must play an entrant on a seed.
func (t *Table) plays(entrant, seed int) bool {
	return !t.stopped[entrant].Load() && t.faultBy(entrant, seed) == nil
}

// record notes a fault, unless one on a lower seed is known.
func (t *Table) record(entrant int, fault *tally.Fault) {
	for {
		known := t.faults[entrant].Load()
		if known != nil && known.Seed < fault.Seed || t.faults[entrant].CompareAndSwap(known, fault) {
			return
		}
	}
}

// faultBy returns an entrant's lowest known fault, if it is not above the seed.
func (t *Table) faultBy(entrant, seed int) *tally.Fault {
	if fault := t.faults[entrant].Load(); fault != nil && fault.Seed <= seed {
		return fault
	}
	return nil
}

// review drops entrants and ends the table as the games so far call for.
func (t *Table) review() {
	sums := t.Sums
	if t.NextLook != nil && !sums.Ended && t.NextLook(sums.Games-1) == sums.Games {
		t.Look()
	}
	if t.allOut() { // Nobody is left to play the other seeds, so they count as played.
		sums.Games, sums.Ended = t.Total, false
	}
	over := t.over()
	for e := range t.Roster {
		t.stopped[e].Store(over || sums.Drops[e] != nil)
	}
	if over {
		t.Waiting = nil
	}
}

func (t *Table) allOut() bool {
	for e := range t.Roster {
		if t.Sums.In(e) {
			return false
		}
	}
	return true
}

func (t *Table) over() bool { return t.Sums.Ended || t.allOut() }

// awaitsLook reports whether the next seed must wait, since a look may show that it is not needed.
func (t *Table) awaitsLook() bool {
	return t.Logged && t.NextLook != nil && t.Sums.Games < t.handed && t.NextLook(t.handed-1) == t.handed
}

// cut gives the next of the waiting seeds to a chunk, one of so many in the window.
func (t *Table) cut(c *chunk, window int) {
	next := &t.Waiting[0]
	room := max(1, min(chunkGames, windowGames/window)/len(t.Roster))
	size := min(t.chunkSize, next.End-next.First)
	if !t.summed {
		size = min(size, int64(room))
	}
	if t.NextLook != nil {
		size = min(size, t.NextLook(t.handed)-t.handed)
	}
	c.prepare(t, int(next.First), int(size), room)

	t.handed += size
	next.First += size
	if next.First == next.End {
		t.Waiting = t.Waiting[1:]
	}
}

// pace sizes the next chunks by the time that one took. Games range from
// nanoseconds to minutes, and no figure depends on where chunks are cut.
func (t *Table) pace(c *chunk) {
	if t.Logged {
		return
	}
	fits := int64(c.size) * int64(chunkTime) / max(1, int64(c.took))
	t.chunkSize = max(1, min(fits, 4*t.chunkSize, summedSeeds))
	t.summed = c.summed
}

// keepScores notes the games of a chunk's first seeds, before they are added to the sums.
func (t *Table) keepScores(c *chunk, seeds int) {
	for e := range t.Sums.Scores {
		if !t.Sums.In(e) {
			continue
		}
		played := c.turns[e][:seeds]
		if fault := t.faultBy(e, c.first+(seeds-1)); fault != nil {
			played = played[:fault.Seed-c.first]
		}
		for _, turns := range played {
			t.Sums.Scores[e].Append(turns, t.Rules.Pairs)
		}
	}
}
