package play

import (
	"slices"
	"sync/atomic"
	"time"

	"example.com/memarena/arena/internal/tally"
)

// A chunk is some consecutive seeds of a table, played by one worker.
type chunk struct {
	table       *Table
	first, size int
	wantsTurns  bool // they will be read, and not just the sums

	turns   [][]int64    // by entrant, then seed; those of carried entrants are there from the start
	cells   []int64      // behind turns
	played  atomic.Int32 // how many seeds every entrant has finished
	playing atomic.Int32 // the entrant whose game is being refereed, or nobody
	sums    tally.Sums
	summed  bool // the kernel made the sums, all at once, and no turns
	took    time.Duration
	done    chan struct{}

	sighting sighting // Workers do not touch it.
}

const nobody = -1

// prepare gives the chunk new seeds, and room for so many in later uses.
func (c *chunk) prepare(t *Table, first, size, room int) {
	c.table, c.first, c.size, c.summed, c.sighting = t, first, size, false, sighting{}
	c.played.Store(0)
	c.playing.Store(nobody)
	c.turns = c.turns[:0]
	if t.summed {
		return
	}
	c.cells = slices.Grow(c.cells[:0], room*len(t.Roster))
	for e, entrant := range t.Roster {
		c.turns = append(c.turns, c.cells[e*size:(e+1)*size])
		for i := 0; entrant.Saved != nil && i < size; i++ {
			c.turns[e][i] = entrant.Saved.Scores.Next(t.Rules.Pairs)
		}
	}
}

// startSums readies sums for the first seeds of the chunk. A fault that an
// earlier chunk finds later is missed here, but then it reaches the total first.
func (c *chunk) startSums(sums *tally.Sums, seeds int) {
	sums.Reset(len(c.table.Roster))
	sums.Games = int64(seeds)
	for e := range sums.Faults {
		sums.Faults[e] = c.table.faultBy(e, c.first+(seeds-1))
	}
}

// count sums the turns of the chunk's first seeds, which must have been played.
func (c *chunk) count(sums *tally.Sums, seeds int) *tally.Sums {
	if c.summed {
		return &c.sums
	}
	c.startSums(sums, seeds)
	var counted []int
	for b := range c.turns {
		if sums.Faults[b] != nil || c.table.stopped[b].Load() {
			continue
		}
		sums.Turns[b].Count(c.first, c.turns[b][:seeds])
		for _, a := range counted {
			sums.AddDuel(a, b, tally.CountDuel(c.first, c.turns[a][:seeds], c.turns[b][:seeds]))
		}
		counted = append(counted, b)
	}
	return sums
}
