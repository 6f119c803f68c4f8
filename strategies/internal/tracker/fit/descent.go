package main

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/memarena/strategies/internal/tracker"
)

// weightsOf lists a network's weights, in the order of every gradient.
func weightsOf(n *tracker.Network) (weights []*float32) {
	add := func(row []float32) {
		for i := range row {
			weights = append(weights, &row[i])
		}
	}
	add(n.Linear[:])
	for i := range n.Units {
		add(n.Units[i].Features[:])
		add(n.Units[i].Context[:])
		weights = append(weights, &n.Units[i].Output)
	}
	return weights
}

// addSlopes adds to a gradient that of the logarithm of a step's chance, times a scale.
func addSlopes(gradient []float64, scale float64, n *tracker.Network, s *step) {
	for i, chance := range s.chances {
		byScore := indicator(i == s.chosen) - float64(chance)
		if math.Abs(byScore) < 0.002 { // Most candidates have next to no chance, and are not worth the time.
			continue
		}
		rest, x := gradient, &s.choice.Candidates[i]
		add := func(slope float32, inputs ...float32) {
			for j, input := range inputs {
				rest[j] += scale * byScore * float64(slope*input)
			}
			rest = rest[len(inputs):]
		}
		add(1, x[:]...)
		for j := range n.Units {
			activation := n.Units[j].Activation(&s.choice.Context, x)
			if activation == 0 {
				rest = rest[len(x)+len(s.choice.Context)+1:]
				continue
			}
			add(n.Units[j].Output, x[:]...)
			add(n.Units[j].Output, s.choice.Context[:]...)
			add(1, activation)
		}
	}
}

// A descent moves one network's weights along the natural gradient, which measures a
// move by how much it changes the choices. The features differ so little from card
// to card that the plain gradient stalls at about the turns of greedy play.
type descent struct {
	network *tracker.Network
	weights []*float32
	fisher  *mat.SymDense // sums the outer products of recent steps' slopes
	steps   float64       // how many those are
	factor  mat.Cholesky
}

func newDescent(n *tracker.Network) *descent {
	weights := weightsOf(n)
	return &descent{network: n, weights: weights, fisher: mat.NewSymDense(len(weights), nil)}
}

// observe takes a step into the measure.
func (d *descent) observe(s *step) {
	d.steps++
	if s.chances[s.chosen] < 0.9 { // A likelier one adds next to nothing.
		slopes := make([]float64, len(d.weights))
		addSlopes(slopes, 1, d.network, s)
		d.fisher.SymRankOne(d.fisher, 1, mat.NewVecDense(len(slopes), slopes))
	}
}

// remeasure brings the measure up to date with the steps observed, and lets them age.
func (d *descent) remeasure() error {
	var mean mat.SymDense
	mean.ScaleSym(1/d.steps, d.fisher)
	for i := range d.weights {
		mean.SetSym(i, i, mean.At(i, i)+damping)
	}
	d.fisher.ScaleSym(0.8, d.fisher)
	d.steps *= 0.8
	if !d.factor.Factorize(&mean) {
		return errors.New("the weights have diverged; is every feature a number, and scaled to about 1?")
	}
	return nil
}

// move goes against a gradient, so far that the scores change by about a stride.
func (d *descent) move(gradient []float64, stride float64) error {
	var natural mat.VecDense
	if err := d.factor.SolveVecTo(&natural, mat.NewVecDense(len(gradient), gradient)); err != nil {
		return err
	}
	length := math.Sqrt(floats.Dot(natural.RawVector().Data, gradient) + 1e-12)
	for i, weight := range d.weights {
		*weight -= float32(stride * natural.AtVec(i) / length)
	}
	return nil
}
