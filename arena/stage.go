package arena

import (
	"slices"
	"sync/atomic"
	"time"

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
)

// A stage is one table being played.
type stage struct {
	rules  game.Rules
	roster []strategies.Entrant
	faults []atomic.Pointer[Fault] // each entrant's lowest so far

	// Workers do not touch these.
	seeds     Seeds
	count     int64
	total     *tally
	waiting   []span // the seeds not yet handed out
	chunkSize int64
}

// newStage continues from the games that total already has.
func newStage(rules game.Rules, roster []strategies.Entrant, seeds Seeds, total *tally) *stage {
	s := &stage{rules: rules, roster: roster, seeds: seeds, count: seeds.Count(), total: total, chunkSize: 1}
	s.waiting = seeds.slice(total.games, s.count).spans
	s.faults = make([]atomic.Pointer[Fault], len(roster))
	for e, fault := range total.faults {
		s.faults[e].Store(fault)
	}
	s.settle()
	return s
}

// settle counts every seed as played once nobody is left to play them.
func (s *stage) settle() {
	if s.total.allOut() {
		s.total.games, s.waiting = s.count, nil
	}
}

// record notes a fault, unless one on a lower seed is known.
func (s *stage) record(entrant int, fault *Fault) {
	for {
		known := s.faults[entrant].Load()
		if known != nil && known.Seed < fault.Seed || s.faults[entrant].CompareAndSwap(known, fault) {
			return
		}
	}
}

// faultBy returns an entrant's lowest known fault, if it is not above the seed.
func (s *stage) faultBy(entrant, seed int) *Fault {
	if fault := s.faults[entrant].Load(); fault != nil && fault.Seed <= seed {
		return fault
	}
	return nil
}

// cut gives the next seeds to a chunk, one of so many in the window. It reports
// whether there were any.
func (s *stage) cut(c *chunk, window int) bool {
	if len(s.waiting) == 0 {
		return false
	}
	next := &s.waiting[0]
	room := max(1, min(chunkGames, windowGames/window)/len(s.roster))
	c.stage, c.first, c.size = s, int(next.first), int(min(s.chunkSize, int64(room), next.end-next.first))
	if next.first += int64(c.size); next.first == next.end {
		s.waiting = s.waiting[1:]
	}

	c.played.Store(0)
	c.cells = slices.Grow(c.cells[:0], room*len(s.roster))
	c.turns = c.turns[:0]
	for e := range s.roster {
		c.turns = append(c.turns, c.cells[e*c.size:(e+1)*c.size])
	}
	return true
}

// pace sizes the next chunks by the time that one took. Games range from
// nanoseconds to minutes, and no figure depends on where chunks are cut.
func (s *stage) pace(c *chunk) {
	fits := int64(c.size) * int64(chunkTime) / max(1, int64(c.took))
	s.chunkSize = max(1, min(fits, 4*s.chunkSize, chunkGames))
}

// A chunk is some consecutive seeds of a stage, played by one worker.
type chunk struct {
	stage       *stage
	first, size int

	turns  [][]int64    // by entrant, then seed
	cells  []int64      // behind turns
	played atomic.Int32 // how many seeds every entrant has finished
	sums   tally
	took   time.Duration
	done   chan struct{}
}

// count tallies the first seeds of the chunk. A fault that an earlier chunk
// finds later is missed here, but then it reaches the total first.
func (c *chunk) count(sums *tally, seeds int) {
	sums.reset(len(c.turns))
	for e := range c.turns {
		sums.faults[e] = c.stage.faultBy(e, c.first+(seeds-1))
	}
	sums.count(c.first, seeds, c.turns)
}
