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
	// summedSeeds bounds a chunk that holds no scores.
	summedSeeds = 1 << 22
)

// A stage is one table being played.
type stage struct {
	plan    *Plan
	rules   game.Rules
	roster  []strategies.Entrant
	isBot   []bool
	carried []bool                  // its games are taken from a saved run, and it has no instance
	faults  []atomic.Pointer[Fault] // each entrant's lowest so far
	stopped []atomic.Bool           // no further game of it will count
	watched bool                    // OnGame is told of its games

	// Workers do not touch these.
	page      *page
	seeds     Seeds  // to be played, those of the page first
	waiting   []span // the seeds not yet handed out
	handed    int64  // how many come before those
	chunkSize int64
	summed    bool          // the kernel has summed a chunk, and so will sum every later one
	saved     []scoreReader // of the carried entrants
	untold    []bool        // the saved selves, which a result may lack, so that OnGame must too
}

// newStage continues from the games that the page already has.
func newStage(plan *Plan, table TablePlan, seeds Seeds, p *page) *stage {
	entrants := len(table.Roster)
	s := &stage{
		rules: plan.Rules(table), roster: table.Roster, plan: plan, page: p, seeds: seeds, handed: p.games, chunkSize: 1,
		isBot: make([]bool, entrants), carried: make([]bool, entrants), saved: make([]scoreReader, entrants),
		untold: make([]bool, entrants),
		faults: make([]atomic.Pointer[Fault], entrants), stopped: make([]atomic.Bool, entrants),
	}
	s.waiting = seeds.slice(p.games, seeds.Count()).spans
	for e, entrant := range table.Roster {
		s.isBot[e] = slices.ContainsFunc(plan.Bots, func(bot Bot) bool { return bot.Name == entrant.Name })
		s.faults[e].Store(p.faults[e])
	}
	return s
}

// plays reports whether a worker must play an entrant on a seed.
func (s *stage) plays(entrant, seed int) bool {
	return !s.carried[entrant] && !s.stopped[entrant].Load() && s.faultBy(entrant, seed) == nil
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

// review drops entrants and ends the stage as the games so far call for.
func (s *stage) review() {
	p := s.page
	if s.plan.Until != "" && !p.ended && isLook(p.games) {
		p.look(s.plan, s.roster)
	}
	if p.allOut() { // Nobody is left to play the other seeds, so they count as played.
		p.games, p.ended = s.seeds.Count(), false
	}
	for e := range s.roster {
		s.stopped[e].Store(s.over() || p.drops[e] != nil)
	}
	if s.over() {
		s.waiting = nil
	}
}

func (s *stage) over() bool { return s.page.ended || s.page.allOut() }

// due returns how many games the stage will have if nothing more ends it early.
func (s *stage) due() int64 {
	if s.page.ended {
		return s.page.games
	}
	return s.seeds.Count()
}

// cut gives the next seeds to a chunk, one of so many in the window. It reports
// whether there were any.
func (s *stage) cut(c *chunk, window int) bool {
	if len(s.waiting) == 0 {
		return false
	}
	next := &s.waiting[0]
	room := max(1, min(chunkGames, windowGames/window)/len(s.roster))
	size := min(s.chunkSize, next.end-next.first)
	if !s.summed {
		size = min(size, int64(room))
	}
	if s.plan.Until != "" {
		size = min(size, lookAfter(s.handed)-s.handed)
	}
	c.prepare(s, int(next.first), int(size), room)
	for e, carried := range s.carried {
		if carried {
			s.saved[e].read(c.turns[e])
		}
	}

	s.handed += size
	next.first += size
	if next.first == next.end {
		s.waiting = s.waiting[1:]
	}
	return true
}

// pace sizes the next chunks by the time that one took. Games range from
// nanoseconds to minutes, and no figure depends on where chunks are cut.
func (s *stage) pace(c *chunk) {
	fits := int64(c.size) * int64(chunkTime) / max(1, int64(c.took))
	s.chunkSize = max(1, min(fits, 4*s.chunkSize, summedSeeds))
	s.summed = c.summed
}

func (s *stage) title() string {
	return TablePlan{Pairs: s.rules.Pairs, Memory: s.rules.Memory}.String()
}
