package arena

import (
	"cmp"
	"slices"

	"example.com/memarena/arena/internal/stats"
)

// A tally sums the games of one table on some seeds. It is all integers, so
// tallies add up to the same thing in any grouping. Entrants are numbered as in
// the roster, and the sums of one with a fault mean nothing.
type tally struct {
	games  int64
	faults []*Fault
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

// A duel sums the differences of two entrants. Wins are the first one's.
type duel struct {
	wins, losses int64
	squares      stats.Uint128
}

// reset empties the tally, keeping its buffers where they fit.
func (t *tally) reset(entrants int) {
	if len(t.scores) != entrants {
		t.faults = make([]*Fault, entrants)
		t.scores = make([]score, entrants)
		t.duels = make([]duel, entrants*(entrants-1)/2)
		for e := range t.scores {
			t.scores[e].histogram = Histogram{}
		}
	}
	t.games = 0
	clear(t.faults)
	clear(t.duels)
	for _, score := range t.scores {
		clear(score.histogram)
	}
}

// duel returns the sums of entrants a and b, for a < b.
func (t *tally) duel(a, b int) *duel { return &t.duels[b*(b-1)/2+a] }

// allOut reports whether every entrant has a fault.
func (t *tally) allOut() bool { return !slices.Contains(t.faults, nil) }

// count fills an empty tally, whose faults are set, with turns[entrant][:games]
// on the seeds from first on.
func (t *tally) count(first, games int, turns [][]int64) {
	t.games = int64(games)
	for b := range turns {
		if t.faults[b] != nil {
			continue
		}
		t.scores[b].count(first, turns[b][:games])
		for a := range b {
			if t.faults[a] == nil {
				*t.duel(a, b) = countDuel(turns[a][:games], turns[b][:games])
			}
		}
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

func countDuel(a, b []int64) (d duel) {
	for i, turns := range a {
		diff := turns - b[i]
		d.wins += int64(uint64(diff) >> 63)
		d.losses += int64(uint64(-diff) >> 63)
		size := uint64(max(diff, -diff))
		d.squares = d.squares.Plus(stats.Product(size, size))
	}
	return d
}

// add takes in the games of a tally on other seeds.
func (t *tally) add(other *tally) {
	t.games += other.games
	for e, fault := range other.faults {
		if fault != nil && (t.faults[e] == nil || fault.Seed < t.faults[e].Seed) {
			t.faults[e] = fault
		}
		t.scores[e].add(other.scores[e])
	}
	for i, d := range other.duels {
		sum := &t.duels[i]
		*sum = duel{sum.wins + d.wins, sum.losses + d.losses, sum.squares.Plus(d.squares)}
	}
}

func (s *score) add(other score) {
	if len(other.histogram) == 0 {
		return
	}
	empty := len(s.histogram) == 0
	if empty || cmp.Or(cmp.Compare(other.min.turns, s.min.turns), cmp.Compare(other.min.seed, s.min.seed)) < 0 {
		s.min = other.min
	}
	if empty || cmp.Or(cmp.Compare(s.max.turns, other.max.turns), cmp.Compare(other.max.seed, s.max.seed)) < 0 {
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
