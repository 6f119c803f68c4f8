package theory

import (
	"fmt"
	"maps"
	"slices"
)

type distribution map[int]float64

// MarshalJSON writes an object whose keys rise as numbers, not as text.
func (d distribution) MarshalJSON() ([]byte, error) {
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

// Distribute returns the chance of each number of turns, for best play with perfect
// memory. It drops the ways to play whose chance is below the cutoff, so a higher
// one is faster. Above 1,000 pairs it returns nil.
func Distribute(pairs, known int, cutoff float64) map[int]float64 {
	if pairs > maxDistribution {
		return nil
	}
	// Every pair takes one turn that matches, so only the misses are counted.
	// row[k] is the chance of getting to k singles, by the misses on the way.
	row, fewer := make([]band, pairs+3), make([]band, pairs+3)
	row[known].add(band{chances: []float64{1}}, 1, 0)
	for n := pairs; n > 0; n-- {
		for k := 0; k <= n; k++ {
			here, p := row[k].above(cutoff), chancesAt(n, k)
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
	byTurns := map[int]float64{}
	end := row[0].above(cutoff)
	for i, chance := range end.chances {
		byTurns[pairs+end.first+i] = chance
	}
	return byTurns
}

// A band is the chances of first misses, first+1 and so on.
type band struct {
	first   int
	chances []float64
}

func (b band) above(cutoff float64) band {
	for len(b.chances) > 0 && b.chances[0] < cutoff {
		b.first, b.chances = b.first+1, b.chances[1:]
	}
	for len(b.chances) > 0 && b.chances[len(b.chances)-1] < cutoff {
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
