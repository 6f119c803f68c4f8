package arena

import (
	"slices"
	"sync/atomic"
	"time"

	"example.com/memarena/arena/internal/stats"
)

// A chunk is some consecutive seeds of a stage, played by one worker.
type chunk struct {
	stage       *stage
	first, size int
	wantsTurns  bool // they will be read, and not just the sums

	turns   [][]int64    // by entrant, then seed; those of carried entrants are there from the start
	cells   []int64      // behind turns
	played  atomic.Int32 // how many seeds every entrant has finished
	playing atomic.Int32 // the entrant whose game is being refereed, or nobody
	sums    tally
	summed  bool // the kernel made the sums, all at once, and no turns
	took    time.Duration
	done    chan struct{}

	sighting sighting // Workers do not touch it.
}

const nobody = -1

// prepare gives the chunk new seeds, and room for so many in later uses.
func (c *chunk) prepare(s *stage, first, size, room int) {
	c.stage, c.first, c.size, c.sighting = s, first, size, sighting{}
	c.wantsTurns, c.summed = s.watched || s.page.kept != nil, false
	c.played.Store(0)
	c.playing.Store(nobody)
	c.turns = c.turns[:0]
	if s.summed {
		return
	}
	c.cells = slices.Grow(c.cells[:0], room*len(s.roster))
	for e := range s.roster {
		c.turns = append(c.turns, c.cells[e*size:(e+1)*size])
	}
}

// startTally readies a tally for the first seeds of the chunk. A fault that an
// earlier chunk finds later is missed here, but then it reaches the total first.
func (c *chunk) startTally(sums *tally, seeds int) {
	sums.reset(len(c.stage.roster))
	sums.games = int64(seeds)
	for e := range sums.faults {
		sums.faults[e] = c.stage.faultBy(e, c.first+(seeds-1))
	}
}

// count tallies the first seeds of the chunk, which must have been played.
func (c *chunk) count(sums *tally, seeds int) {
	if c.summed {
		sums.reset(len(c.stage.roster))
		sums.add(&c.sums)
		return
	}
	c.startTally(sums, seeds)
	var counted []int
	for b := range c.turns {
		if sums.faults[b] != nil || c.stage.stopped[b].Load() {
			continue
		}
		sums.scores[b].count(c.first, c.turns[b][:seeds])
		for _, a := range counted {
			*sums.duel(a, b) = countDuel(c.first, c.turns[a][:seeds], c.turns[b][:seeds])
		}
		counted = append(counted, b)
	}
}

func (s *score) count(first int, turns []int64) {
	// A map costs more than the fastest games do, so the scores near the first
	// one are counted in an array.
	var near [512]int32
	base := turns[0] - int64(len(near))/2
	least, most := turns[0], turns[0]
	for _, t := range turns {
		if i := uint64(t - base); i < uint64(len(near)) {
			near[i]++
		} else {
			s.histogram[t]++
		}
		least, most = min(least, t), max(most, t)
	}
	for t := max(least, base); t <= most && t-base < int64(len(near)); t++ {
		if games := near[t-base]; games > 0 {
			s.histogram[t] = int64(games)
		}
	}
	s.min = extreme{least, first + slices.Index(turns, least)}
	s.max = extreme{most, first + slices.Index(turns, most)}
}

func countDuel(first int, a, b []int64) (d duel) {
	for i, turns := range a {
		diff := turns - b[i]
		d.wins += int64(uint64(diff) >> 63)
		d.losses += int64(uint64(-diff) >> 63)
		size := uint64(max(diff, -diff))
		d.squares = d.squares.Plus(stats.Product(size, size))
		if -diff > d.widestWin.turns {
			d.widestWin = extreme{-diff, first + i}
		}
		if diff > d.widestLoss.turns {
			d.widestLoss = extreme{diff, first + i}
		}
	}
	return d
}
