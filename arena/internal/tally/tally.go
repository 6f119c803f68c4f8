// Package tally sums the games of one table. It is all integers, so sums add up
// to the same thing in any grouping. Entrants are numbered as in the roster.
package tally

import (
	"cmp"
	"maps"
	"slices"

	"example.com/memarena/arena/internal/stats"
	"example.com/memarena/strategies/game"
)

// A Table is all that is kept of one table's games.
type Table struct {
	Sums
	Ended  bool     // it has stopped early, so its other seeds are not missing
	Scores []Scores // by entrant; nil if they are not kept
}

// Sums are the games on some seeds. Those of an entrant that is out mean nothing.
type Sums struct {
	Games  int64
	Faults []*Fault
	Drops  []*Drop
	Turns  []Turns
	duels  []Duel
}

// A Fault is that of the lowest seed that an entrant failed to finish.
type Fault struct {
	Seed int
	game.Fault
}

// A Drop is what an entrant had played when another was found to be better.
type Drop struct {
	Games, Turns int64
	BeatenBy     string
}

// Turns are those of one entrant.
type Turns struct {
	Histogram map[int64]int64
	Min, Max  Game
}

// A Game is a number of turns, or a difference of two, and the lowest seed that has it.
type Game struct {
	Turns int64
	Seed  int
}

// A Duel sums the differences of two entrants, from the side of the first.
type Duel struct {
	Wins, Losses int64
	Squares      stats.Uint128
	// With no turns, there was no such game or it is not known.
	WidestWin, WidestLoss Game
}

// Reset empties the sums, keeping their buffers where they fit.
func (s *Sums) Reset(entrants int) {
	if len(s.Turns) != entrants {
		s.Faults = make([]*Fault, entrants)
		s.Drops = make([]*Drop, entrants)
		s.Turns = make([]Turns, entrants)
		s.duels = make([]Duel, entrants*(entrants-1)/2)
		for e := range s.Turns {
			s.Turns[e].Histogram = map[int64]int64{}
		}
	}
	s.Games = 0
	clear(s.Faults)
	clear(s.Drops)
	clear(s.duels)
	for _, turns := range s.Turns {
		clear(turns.Histogram)
	}
}

// Duel returns the sums of any two entrants, from the side of a.
func (s *Sums) Duel(a, b int) Duel {
	switch {
	case a < b:
		return s.duels[b*(b-1)/2+a]
	case a > b:
		return s.Duel(b, a).reversed()
	}
	return Duel{}
}

// AddDuel takes in more games of two different entrants, from the side of a.
func (s *Sums) AddDuel(a, b int, more Duel) {
	if a > b {
		a, b, more = b, a, more.reversed()
	}
	s.duels[b*(b-1)/2+a].add(more)
}

func (d Duel) reversed() Duel { return Duel{d.Losses, d.Wins, d.Squares, d.WidestLoss, d.WidestWin} }

// In reports whether an entrant is still playing.
func (s *Sums) In(entrant int) bool { return s.Faults[entrant] == nil && s.Drops[entrant] == nil }

// Alike reports whether two entrants have had the same games. Of those that
// are out, only so much is kept as is compared here.
func (s *Sums) Alike(a, b int) bool {
	if one, other := s.Faults[a], s.Faults[b]; one != nil && other != nil {
		return one.Seed == other.Seed && one.Kind == other.Kind
	}
	if one, other := s.Drops[a], s.Drops[b]; one != nil && other != nil {
		return one.Games == other.Games && one.Turns == other.Turns
	}
	d := s.Duel(a, b)
	return s.In(a) && s.In(b) && d.Wins == 0 && d.Losses == 0
}

// Pick returns the table of another roster, each of whose entrants is one of this.
func (t *Table) Pick(entrants []int) Table {
	picked := Table{Ended: t.Ended}
	picked.Reset(len(entrants))
	picked.Games = t.Games
	for b, e := range entrants {
		picked.Faults[b], picked.Drops[b], picked.Turns[b] = t.Faults[e], t.Drops[e], t.Turns[e]
		picked.Turns[b].Histogram = maps.Clone(t.Turns[e].Histogram)
		for a := range b {
			picked.AddDuel(a, b, t.Duel(entrants[a], e))
		}
		if t.Scores != nil {
			picked.Scores = append(picked.Scores, slices.Clip(t.Scores[e]))
		}
	}
	return picked
}

// Add takes in the games on other seeds.
func (s *Sums) Add(other *Sums) {
	s.Games += other.Games
	for e, fault := range other.Faults {
		s.Drops[e] = cmp.Or(s.Drops[e], other.Drops[e])
		if s.Drops[e] != nil {
			continue // Workers that had played ahead may have found a fault since.
		}
		if fault != nil && (s.Faults[e] == nil || fault.Seed < s.Faults[e].Seed) {
			s.Faults[e] = fault
		}
		if turns := other.Turns[e]; len(turns.Histogram) > 0 {
			s.Turns[e].Widen(turns.Min, turns.Max)
			for score, games := range turns.Histogram {
				s.Turns[e].Histogram[score] += games
			}
		}
	}
	for i, d := range other.duels {
		s.duels[i].add(d)
	}
}

// Widen takes in the extremes of games that are about to join the histogram.
func (t *Turns) Widen(least, most Game) {
	empty := len(t.Histogram) == 0
	if empty || least.Turns < t.Min.Turns || least.Turns == t.Min.Turns && least.Seed < t.Min.Seed {
		t.Min = least
	}
	if empty || most.above(t.Max) {
		t.Max = most
	}
}

// above settles a tie for the lower seed.
func (g Game) above(other Game) bool {
	return g.Turns > other.Turns || g.Turns == other.Turns && g.Seed < other.Seed
}

func (d *Duel) add(other Duel) {
	d.WidestWin = wider(d.WidestWin, d.Wins, other.WidestWin, other.Wins)
	d.WidestLoss = wider(d.WidestLoss, d.Losses, other.WidestLoss, other.Losses)
	d.Wins += other.Wins
	d.Losses += other.Losses
	d.Squares = d.Squares.Plus(other.Squares)
}

// wider joins the widest of two sets of so many games. If one is not known, nor is theirs.
func wider(a Game, ofA int64, b Game, ofB int64) Game {
	switch {
	case ofA > 0 && a.Turns == 0 || ofB > 0 && b.Turns == 0:
		return Game{}
	case b.above(a):
		return b
	}
	return a
}

// Sample returns the sums that a mean and its interval come from.
func (t *Turns) Sample() (sample stats.Sample) {
	for turns, games := range t.Histogram {
		sample.Count += games
		sample.Sum += turns * games
		sample.Squares = sample.Squares.Plus(stats.Product(uint64(turns), uint64(turns*games)))
	}
	return sample
}
