package play

import (
	"example.com/memarena/arena/internal/kernel"
	"example.com/memarena/arena/internal/stats"
	"example.com/memarena/arena/internal/tally"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A counter has the kernel stand in for the referee, for some entrants of a table.
type counter struct {
	kernel   *kernel.Counter
	entrants []int     // by play
	turns    [][]int64 // by play: its row of the chunk in hand
	deck     []int32
}

// newCounter returns nil if the kernel can count none of the table's entrants.
func newCounter(catalog strategies.Catalog, t *Table) *counter {
	var entrants []int
	var plays []kernel.Play
	for e, entrant := range t.Roster {
		play, countable := kernel.PlayOf(catalog, entrant.Entrant, t.Rules)
		if countable && entrant.Saved == nil && t.OnDeal == nil && t.Deal == nil {
			entrants = append(entrants, e)
			plays = append(plays, play)
		}
	}
	if len(plays) == 0 {
		return nil
	}
	return &counter{kernel: kernel.New(t.Rules, plays), entrants: entrants, turns: make([][]int64, len(plays))}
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

// canSum reports whether a chunk can be summed without its turns.
func (k *counter) canSum(c *chunk) bool {
	return k.kernel.CanSum() && len(k.entrants) == len(c.table.Roster) && !c.wantsTurns
}

// sum sums a chunk, whose turns it leaves unset.
func (k *counter) sum(c *chunk) {
	c.startSums(&c.sums, c.size)
	k.kernel.Sum(c.first, c.size, binned{&c.sums})
	c.summed = true
	c.played.Store(int32(c.size))
}

// binned are sums that take the kernel's bins. Each play is the entrant of its number.
type binned struct{ *tally.Sums }

func (s binned) AddScores(entrant int, bin kernel.Bin) {
	lowest := tally.Game{Turns: bin.Value, Seed: bin.Seed}
	s.Turns[entrant].Widen(lowest, lowest)
	s.Turns[entrant].Histogram[bin.Value] += bin.Games
}

func (s binned) AddDifferences(a, b int, bin kernel.Bin) {
	d := tally.Duel{Squares: stats.Product(uint64(bin.Value*bin.Value), uint64(bin.Games))}
	switch {
	case bin.Value < 0:
		d.Wins, d.WidestWin = bin.Games, tally.Game{Turns: -bin.Value, Seed: bin.Seed}
	case bin.Value > 0:
		d.Losses, d.WidestLoss = bin.Games, tally.Game{Turns: bin.Value, Seed: bin.Seed}
	}
	s.AddDuel(a, b, d)
}
