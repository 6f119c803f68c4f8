package theory

import (
	"fmt"
	"maps"
	"slices"
)

// A Distribution is the chance of each number of turns.
type Distribution map[int]float64

// MarshalJSON writes an object whose keys rise as numbers, not as text.
func (d Distribution) MarshalJSON() ([]byte, error) {
	if d == nil {
		return []byte("null"), nil
	}
	object := []byte{'{'}
	for i, turns := range slices.Sorted(maps.Keys(d)) {
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, `"%d":%g`, turns, d[turns])
	}
	return append(object, '}'), nil
}

// Distribute returns the distribution of best play with perfect memory. It drops
// the ways to play whose chance is below floor, so a higher floor is faster.
// Above 1,000 pairs it returns nil.
func Distribute(pairs, known int, floor float64) Distribution {
	if pairs > maxDistribution {
		return nil
	}
	// Every pair takes one turn that matches, so only the misses are counted.
	// row[k] is the chance of getting to k singles, by the misses on the way.
	row, fewer := make([]band, pairs+3), make([]band, pairs+3)
	row[known].add(band{chances: []float64{1}}, 1, 0)
	for n := pairs; n > 0; n-- {
		for k := 0; k <= n; k++ {
			here, p := row[k].above(floor), chancesAt(n, k)
			if k > 0 {
				fewer[k-1].add(here, p.mate, 0)
			}
			fewer[k].add(here, p.lucky, 0)
			fewer[k].add(here, p.late, 1)
			row[k+2].add(here, p.bothNew, 1)
			row[k].chances = row[k].chances[:0]
		}
		row, fewer = fewer, row
	}
	distribution := Distribution{}
	end := row[0].above(floor)
	for i, chance := range end.chances {
		distribution[pairs+end.first+i] = chance
	}
	return distribution
}

// A band is the chances of first misses, first+1 and so on.
type band struct {
	first   int
	chances []float64
}

func (b band) above(floor float64) band {
	for len(b.chances) > 0 && b.chances[0] < floor {
		b.first, b.chances = b.first+1, b.chances[1:]
	}
	for len(b.chances) > 0 && b.chances[len(b.chances)-1] < floor {
		b.chances = b.chances[:len(b.chances)-1]
	}
	return b
}

// add takes in the games of another band that go on with a chance and some more misses.
func (b *band) add(from band, chance float64, misses int) {
	if chance == 0 || len(from.chances) == 0 {
		return
	}
	first := from.first + misses
	if len(b.chances) == 0 {
		b.first = first
	}
	for ; b.first > first; b.first-- {
		b.chances = slices.Insert(b.chances, 0, 0)
	}
	for len(b.chances) < first-b.first+len(from.chances) {
		b.chances = append(b.chances, 0)
	}
	into := b.chances[first-b.first:][:len(from.chances)]
	for i, p := range from.chances {
		into[i] += chance * p
	}
}
