package tracker

// The sizes of a network.
const (
	featureCount = 12
	contextCount = 8
	UnitCount    = 8
)

// Features describe one candidate.
type Features [featureCount]float32

// A Context describes the position that all candidates share.
type Context [contextCount]float32

// A Kind is one of a turn's three choices.
type Kind int

// Each kind has a network of its own.
const (
	FirstFlip Kind = iota
	SecondFlip
	Forget
	Kinds // how many there are
)

// A Choice is the cards among which the player must pick one.
type Choice struct {
	Kind       Kind
	Context    Context
	Locations  []int
	Candidates []Features // of each location
}

func (c *Choice) reset(kind Kind) {
	c.Kind, c.Locations, c.Candidates = kind, c.Locations[:0], c.Candidates[:0]
}

// add returns the features of a new candidate, to be filled in.
func (c *Choice) add(location int) *Features {
	c.Locations, c.Candidates = append(c.Locations, location), append(c.Candidates, Features{})
	return &c.Candidates[len(c.Candidates)-1]
}

// Networks has a network for each kind of choice.
type Networks [Kinds]Network

// A Network scores the candidates of one kind of choice. The score is linear in
// the features, plus one layer of rectified units.
type Network struct {
	Linear Features
	Units  [UnitCount]Unit
}

// A Unit has a weight for each of its inputs, and one for its output.
type Unit struct {
	Features Features
	Context  Context
	Output   float32
}

// weights are the networks for a range of memories.
type weights struct {
	fromMemory int
	byKind     Networks
}

func weightsFor(memory int) *weights {
	i := len(fittedWeights) - 1
	for fittedWeights[i].fromMemory > memory {
		i--
	}
	return &fittedWeights[i]
}

// AppendScores appends the score of each candidate.
func (n *Network) AppendScores(scores []float32, c *Choice) []float32 {
	var bias [UnitCount]float32
	for i := range n.Units {
		bias[i] = c.Context.dot(&n.Units[i].Context)
	}
	for candidate := range c.Candidates {
		x := &c.Candidates[candidate]
		score := x.dot(&n.Linear)
		for i := range n.Units {
			u := &n.Units[i]
			score += times(u.Output, max(bias[i]+x.dot(&u.Features), 0))
		}
		scores = append(scores, score)
	}
	return scores
}

// Activation is what a unit gives for a candidate, before the weight of its output.
func (u *Unit) Activation(c *Context, x *Features) float32 {
	return max(c.dot(&u.Context)+x.dot(&u.Features), 0)
}

// times rounds a product. Without that, some platforms would fuse it with the
// next addition, and now and then flip another card.
func times(a, b float32) float32 { return float32(a * b) }

// dot is most of a game's time. Written out, its three sums run side by side.
func (a *Features) dot(b *Features) float32 {
	low := times(a[0], b[0]) + times(a[1], b[1]) + times(a[2], b[2]) + times(a[3], b[3])
	middle := times(a[4], b[4]) + times(a[5], b[5]) + times(a[6], b[6]) + times(a[7], b[7])
	high := times(a[8], b[8]) + times(a[9], b[9]) + times(a[10], b[10]) + times(a[11], b[11])
	for i := 12; i < featureCount; i++ { // So that a feature can be added with no change here.
		high += times(a[i], b[i])
	}
	return low + middle + high
}

func (a *Context) dot(b *Context) float32 {
	low := times(a[0], b[0]) + times(a[1], b[1]) + times(a[2], b[2]) + times(a[3], b[3])
	high := times(a[4], b[4]) + times(a[5], b[5]) + times(a[6], b[6]) + times(a[7], b[7])
	return low + high
}
