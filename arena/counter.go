package arena

import (
	"example.com/memarena/arena/internal/kernel"
	"example.com/memarena/arena/internal/stats"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A counter has the kernel stand in for the referee, for some entrants of a stage.
type counter struct {
	kernel   *kernel.Counter
	entrants []int     // by play
	turns    [][]int64 // by play: its row of the chunk in hand
	deck     []int32
}

// newCounter returns nil if the kernel can count none of the stage's entrants.
func newCounter(catalog strategies.Catalog, s *stage) *counter {
	var entrants []int
	var plays []kernel.Play
	for e, entrant := range s.roster {
		play, countable := kernel.PlayOf(catalog, entrant, s.rules)
		if countable && !s.carried[e] {
			entrants = append(entrants, e)
			plays = append(plays, play)
		}
	}
	if len(plays) == 0 {
		return nil
	}
	return &counter{kernel: kernel.New(s.rules, plays), entrants: entrants, turns: make([][]int64, len(plays))}
}

// start counts all of a chunk's games, unless they must wait for the referee's decks.
func (k *counter) start(c *chunk) {
	for play, e := range k.entrants {
		k.turns[play] = c.turns[e]
	}
	if k.kernel.Deals() {
		k.kernel.Count(c.first, k.turns)
	}
}

// readDeck counts the chunk's i-th games, on the deck that has just been dealt.
func (k *counter) readDeck(referee *game.Referee, i int) {
	k.deck = referee.AppendDeck(k.deck[:0])
	k.kernel.CountDeck(k.deck, k.turns, i)
}

// canSum reports whether a chunk can be tallied without its turns.
func (k *counter) canSum(c *chunk) bool {
	return k.kernel.CanSum() && len(k.entrants) == len(c.stage.roster) && !c.wantsTurns
}

// sum tallies a chunk, whose turns it leaves unset.
func (k *counter) sum(c *chunk) {
	c.startTally(&c.sums, c.size)
	k.kernel.Sum(c.first, c.size, (*binned)(&c.sums))
	c.summed = true
	c.played.Store(int32(c.size))
}

// binned is a tally that takes the kernel's bins. Each play is the entrant of its number.
type binned tally

func (t *binned) AddScores(entrant int, bin kernel.Bin) {
	s, lowest := &t.scores[entrant], extreme{bin.Value, bin.Seed}
	empty := len(s.histogram) == 0
	if empty || lowest.below(s.min) {
		s.min = lowest
	}
	if empty || lowest.above(s.max) {
		s.max = lowest
	}
	s.histogram[bin.Value] += bin.Games
}

func (t *binned) AddDifferences(a, b int, bin kernel.Bin) {
	d := duel{squares: stats.Product(uint64(bin.Value*bin.Value), uint64(bin.Games))}
	switch {
	case bin.Value < 0:
		d.wins, d.widestWin = bin.Games, extreme{-bin.Value, bin.Seed}
	case bin.Value > 0:
		d.losses, d.widestLoss = bin.Games, extreme{bin.Value, bin.Seed}
	}
	(*tally)(t).duel(a, b).add(d)
}
