package arena

import (
	"cmp"
	"maps"

	"example.com/memarena/arena/internal/stats"
)

// A tally sums the games of one table on some seeds. It is all integers, so
// tallies add up to the same thing in any grouping. Entrants are numbered as in
// the roster, and the sums of one that is out mean nothing.
type tally struct {
	games  int64
	faults []*Fault
	drops  []*Drop
	scores []score
	duels  []duel // see duel
}

type score struct {
	histogram Histogram
	min, max  extreme
}

type extreme struct {
	turns int64
	seed  int
}

// A duel sums the differences of two entrants, from the side of the first.
type duel struct {
	wins, losses int64
	squares      stats.Uint128
	// The widest win and loss. With no turns, there was none or it is not known.
	widestWin, widestLoss extreme
}

func (d duel) reversed() duel {
	return duel{d.losses, d.wins, d.squares, d.widestLoss, d.widestWin}
}

// reset empties the tally, keeping its buffers where they fit.
func (t *tally) reset(entrants int) {
	if len(t.scores) != entrants {
		t.faults = make([]*Fault, entrants)
		t.drops = make([]*Drop, entrants)
		t.scores = make([]score, entrants)
		t.duels = make([]duel, entrants*(entrants-1)/2)
		for e := range t.scores {
			t.scores[e].histogram = Histogram{}
		}
	}
	t.games = 0
	clear(t.faults)
	clear(t.drops)
	clear(t.duels)
	for _, score := range t.scores {
		clear(score.histogram)
	}
}

// duel returns the sums of entrants a and b, for a < b.
func (t *tally) duel(a, b int) *duel { return &t.duels[b*(b-1)/2+a] }

// between returns the sums of any two entrants, from the side of a.
func (t *tally) between(a, b int) duel {
	switch {
	case a < b:
		return *t.duel(a, b)
	case a > b:
		return t.duel(b, a).reversed()
	}
	return duel{}
}

// in reports whether an entrant is still playing.
func (t *tally) in(entrant int) bool { return t.faults[entrant] == nil && t.drops[entrant] == nil }

func (t *tally) allOut() bool {
	for e := range t.scores {
		if t.in(e) {
			return false
		}
	}
	return true
}

// alike reports whether two entrants have had the same games. Of those that
// are out, only so much is kept as is compared here.
func (t *tally) alike(a, b int) bool {
	if one, other := t.faults[a], t.faults[b]; one != nil && other != nil {
		return one.Seed == other.Seed && one.Kind == other.Kind
	}
	if one, other := t.drops[a], t.drops[b]; one != nil && other != nil {
		return one.Games == other.Games && one.TotalTurns == other.TotalTurns
	}
	d := t.between(a, b)
	return t.in(a) && t.in(b) && d.wins == 0 && d.losses == 0
}

// pick returns the tally of another roster, each of whose entrants is one of this.
func (t *tally) pick(entrants []int, names []string) tally {
	var picked tally
	picked.reset(len(entrants))
	picked.games = t.games
	for b, e := range entrants {
		if t.faults[e] != nil {
			picked.faults[b] = new(*t.faults[e])
			picked.faults[b].Strategy = names[b]
		}
		if t.drops[e] != nil {
			picked.drops[b] = new(*t.drops[e])
			picked.drops[b].Strategy = names[b]
		}
		picked.scores[b] = score{maps.Clone(t.scores[e].histogram), t.scores[e].min, t.scores[e].max}
		for a := range b {
			*picked.duel(a, b) = t.between(entrants[a], e)
		}
	}
	return picked
}

// add takes in the games of a tally on other seeds.
func (t *tally) add(other *tally) {
	t.games += other.games
	for e, fault := range other.faults {
		t.drops[e] = cmp.Or(t.drops[e], other.drops[e])
		if t.drops[e] != nil {
			continue // Workers that had played ahead may have found a fault since.
		}
		if fault != nil && (t.faults[e] == nil || fault.Seed < t.faults[e].Seed) {
			t.faults[e] = fault
		}
		t.scores[e].add(other.scores[e])
	}
	for i, d := range other.duels {
		t.duels[i].add(d)
	}
}

func (d *duel) add(other duel) {
	d.widestWin = wider(d.widestWin, d.wins, other.widestWin, other.wins)
	d.widestLoss = wider(d.widestLoss, d.losses, other.widestLoss, other.losses)
	d.wins += other.wins
	d.losses += other.losses
	d.squares = d.squares.Plus(other.squares)
}

// wider joins the widest of two sets of so many games. If one is not known, nor is theirs.
func wider(a extreme, ofA int64, b extreme, ofB int64) extreme {
	switch {
	case ofA > 0 && a.turns == 0 || ofB > 0 && b.turns == 0:
		return extreme{}
	case b.above(a):
		return b
	}
	return a
}

// above and below settle a tie for the lower seed.
func (x extreme) above(y extreme) bool {
	return x.turns > y.turns || x.turns == y.turns && x.seed < y.seed
}

func (x extreme) below(y extreme) bool {
	return x.turns < y.turns || x.turns == y.turns && x.seed < y.seed
}

func (s *score) add(other score) {
	if len(other.histogram) == 0 {
		return
	}
	empty := len(s.histogram) == 0
	if empty || other.min.below(s.min) {
		s.min = other.min
	}
	if empty || other.max.above(s.max) {
		s.max = other.max
	}
	for turns, games := range other.histogram {
		s.histogram[turns] += games
	}
}

func (s *score) sample() (sample stats.Sample) {
	for turns, games := range s.histogram {
		sample.Count += games
		sample.Sum += turns * games
		sample.Squares = sample.Squares.Plus(stats.Product(uint64(turns), uint64(turns*games)))
	}
	return sample
}
