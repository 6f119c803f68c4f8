package main

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	fade  = 0.985 // how much of the next step's cost a choice answers for
	keep  = 0.98  // how much of its equations a critic keeps from batch to batch
	ridge = 0.01  // makes them solvable where two signs always agree
)

// A critic tells what a choice cost: the turns that followed it, less those that
// the position and luck explain. Without luck, the turns of a game vary about a
// tenth as much, so a hundredth of the games teach as much. Its weights are
// fitted by least-squares temporal differences, LSTD(λ), with fade as λ.
type critic struct {
	equations equations
	weights   [allSigns]float64
}

// equations has a row for each sign, which ends with its right-hand side.
type equations [allSigns * (allSigns + 1)]float64

func (e *equations) matrix() *mat.Dense { return mat.NewDense(allSigns, allSigns+1, e[:]) }

// review returns the cost of each step of a trial, and adds what the trial tells of the critic's weights to e.
func (c *critic) review(t *trial, e *equations) []float64 {
	var (
		signs [allSigns]float64
		ahead [allSigns + 1]float64 // over the steps to come, faded: the fall in each sign, and then the turns
	)
	costs, next := make([]float64, len(t.steps)), &step{played: t.played}
	matrix, rows, columns := e.matrix(), mat.NewVecDense(len(signs), signs[:]), mat.NewVecDense(len(ahead), ahead[:])
	for i := range slices.Backward(t.steps) {
		s := &t.steps[i]
		copy(signs[:], s.position[:])
		copy(signs[positionSigns:], s.luck[:])
		floats.Scale(fade, ahead[:])
		floats.Add(ahead[:allSigns], signs[:])
		floats.Sub(ahead[:positionSigns], next.position[:])
		ahead[allSigns] += next.played - s.played
		costs[i] = ahead[allSigns] - floats.Dot(ahead[:allSigns], c.weights[:])
		matrix.RankOne(matrix, 1, rows, columns)
		next = s
	}
	return costs
}

// refit solves the equations, and lets them age.
func (c *critic) refit() error {
	floats.Scale(keep, c.equations[:])
	matrix := c.equations.matrix()
	for i := range allSigns {
		matrix.Set(i, i, matrix.At(i, i)+ridge)
	}
	weights := mat.NewVecDense(allSigns, c.weights[:])
	return weights.SolveVec(matrix.Slice(0, allSigns, 0, allSigns), matrix.ColView(allSigns))
}
