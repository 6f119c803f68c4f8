package unshuffle

import "math"

// A vector has a coordinate for each of the LCG's first states.
type vector [maxTop]int64

// A direction is a vector in floating point.
type direction [maxTop]float64

// A lattice is all the whole-number sums of its basis. The basis and the points
// are exact. Floating point only picks the steps of the reduction and prunes the
// walk, with room to spare, so its rounding cannot change which points are found.
type lattice struct {
	dimension int
	basis     [maxTop]vector
	// Gram-Schmidt: what is left of each basis vector at right angles to the
	// earlier ones, and the square of its length.
	upright [maxTop]direction
	square  [maxTop]float64
}

const (
	// middle is each coordinate of the centre of the cube of states.
	middle = states / 2
	// reach is half the side of the cube that the walk covers. It is 2^20 too
	// long, where rounding a coordinate of up to 2^53 errs by a few units.
	reach = middle + 1<<20
)

// reduce makes the basis short and nearly orthogonal, by the algorithm of
// Lenstra, Lenstra and Lovász. The lattice stays the same.
func (l *lattice) reduce() {
	for row := 0; row < l.dimension; {
		l.shorten(row)
		l.straighten(row)
		if row > 0 && l.belongsEarlier(row) {
			l.basis[row-1], l.basis[row] = l.basis[row], l.basis[row-1]
			row--
		} else {
			row++
		}
	}
}

// shorten takes from a row the nearest whole multiple of each earlier one.
func (l *lattice) shorten(row int) {
	for earlier := row - 1; earlier >= 0; earlier-- {
		times := math.Round(l.along(&l.basis[row], earlier))
		l.add(&l.basis[row], -int64(times), earlier)
	}
}

// straighten works out a row's upright part from those of the earlier rows.
func (l *lattice) straighten(row int) {
	upright := l.upright[row][:l.dimension]
	for i := range upright {
		upright[i] = float64(l.basis[row][i])
	}
	for earlier := range row {
		times := dot(upright, l.upright[earlier][:]) / l.square[earlier]
		for i := range upright {
			upright[i] -= times * l.upright[earlier][i]
		}
	}
	l.square[row] = dot(upright, upright)
}

// belongsEarlier reports whether a row fails Lovász's condition.
func (l *lattice) belongsEarlier(row int) bool {
	lean := l.along(&l.basis[row], row-1)
	return l.square[row] < (0.99-lean*lean)*l.square[row-1]
}

// along returns how many times a row's upright part goes into a vector.
func (l *lattice) along(v *vector, row int) float64 {
	var sum float64
	for i, coordinate := range v[:l.dimension] {
		sum += float64(coordinate) * l.upright[row][i]
	}
	return sum / l.square[row]
}

// add adds a multiple of a row to a vector.
func (l *lattice) add(v *vector, times int64, row int) {
	for i := range v[:l.dimension] {
		v[i] += times * l.basis[row][i]
	}
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// A walk visits the points of a reduced lattice's cosets that lie in the cube
// of states, and collects their first coordinates.
type walk struct {
	lattice
	point vector  // measured from the cube's centre
	found []int32 // never grows past its capacity
}

// coset collects from the coset through a point, and reports whether there was room.
func (w *walk) coset(through *vector) bool {
	for i := range w.dimension {
		w.point[i] = through[i] - middle
	}
	return w.descend(w.dimension-1, &direction{}, 0)
}

// descend tries each multiple of a row that might lead into the cube. The later
// rows have fixed the point's shadow on their upright parts, whatever the
// earlier ones add; square is that of the shadow's length.
func (w *walk) descend(row int, shadow *direction, square float64) bool {
	if row < 0 {
		return w.collect()
	}
	// The point must stay in the ball around the cube.
	spare := max(0, float64(w.dimension)*reach*reach-square)
	width := math.Sqrt(spare / w.square[row])
	start := w.along(&w.point, row)

	var longer direction
	var added int64
	upright := w.upright[row][:w.dimension]
	for times := int64(math.Ceil(-width - start)); start+float64(times) <= width; times++ {
		height := start + float64(times)
		var sum float64
		for i, coordinate := range upright {
			longer[i] = shadow[i] + height*coordinate
			sum += math.Abs(longer[i])
		}
		// A shadow's square is its product with the point, and within the cube that is at most reach*sum.
		longerSquare := square + height*height*w.square[row]
		if longerSquare > reach*sum {
			continue
		}
		w.add(&w.point, times-added, row)
		added = times
		if !w.descend(row-1, &longer, longerSquare) {
			return false
		}
	}
	return true
}

// collect keeps the point if it is in the cube, and reports whether there was room.
func (w *walk) collect() bool {
	for _, coordinate := range w.point[:w.dimension] {
		if coordinate < -middle || coordinate >= middle {
			return true
		}
	}
	if len(w.found) == cap(w.found) {
		return false
	}
	w.found = append(w.found, int32(w.point[0]+middle))
	return true
}
