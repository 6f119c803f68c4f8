package tracker

import "math"

// The sizes of a network.
const (
	featureCount = 12
	contextCount = 8
	unitCount    = 8
)

// features describe one candidate, and a context the position that all share.
type (
	features [featureCount]float32
	context  [contextCount]float32
)

// A network scores the candidates of one kind of choice. The score is linear in
// the features, plus one layer of rectified units.
type network struct {
	linear features
	units  [unitCount]unit
}

type unit struct {
	features features
	context  context
	output   float32
}

// A contest finds the candidate with the highest score, or the first of several.
type contest struct {
	*network
	bias  [unitCount]float32
	best  int
	score float32
}

func (n *network) contest(shared context) contest {
	c := contest{network: n, best: none}
	for i := range n.units {
		c.bias[i] = shared.dot(&n.units[i].context)
	}
	return c
}

func (c *contest) enter(card int, f *features) {
	score := f.dot(&c.linear)
	for i := range c.units {
		u := &c.units[i]
		score += times(u.output, rectified(c.bias[i]+f.dot(&u.features)))
	}
	if c.best == none || score > c.score {
		c.best, c.score = card, score
	}
}

// times rounds a product. Without that, some platforms would fuse it with the
// next addition, and now and then flip another card.
func times(a, b float32) float32 { return float32(a * b) }

// rectified is max(x, 0), with no branch and no care for NaN.
func rectified(x float32) float32 {
	word := math.Float32bits(x)
	return math.Float32frombits(word &^ uint32(int32(word)>>31))
}

// dot is most of a game's time. Written out, its three sums run side by side.
func (a *features) dot(b *features) float32 {
	low := times(a[0], b[0]) + times(a[1], b[1]) + times(a[2], b[2]) + times(a[3], b[3])
	middle := times(a[4], b[4]) + times(a[5], b[5]) + times(a[6], b[6]) + times(a[7], b[7])
	high := times(a[8], b[8]) + times(a[9], b[9]) + times(a[10], b[10]) + times(a[11], b[11])
	return low + middle + high
}

func (a *context) dot(b *context) float32 {
	low := times(a[0], b[0]) + times(a[1], b[1]) + times(a[2], b[2]) + times(a[3], b[3])
	high := times(a[4], b[4]) + times(a[5], b[5]) + times(a[6], b[6]) + times(a[7], b[7])
	return low + high
}
