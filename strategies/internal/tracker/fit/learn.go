package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/internal/tracker"
)

const (
	batchSize = 8    // games
	warmUp    = 20   // batches in which no weight moves, since the critics know nothing yet
	damping   = 1e-4 // keeps a move short where the recent steps say little

	firstStride = 0.02 // falls to 0 in the course of a stage
)

// A lesson is a trial and what it taught. Lessons are added up in order, so the number of cores changes nothing.
type lesson struct {
	trial
	equations equations
	gradients [tracker.Kinds][]float64 // of the turns
}

// A learner fits the networks of one stage.
type learner struct {
	networks tracker.Networks
	descents [tracker.Kinds]*descent
	lessons  [batchSize]lesson
	random   *rand.Rand
}

// learn starts from random weights.
func learn(ctx context.Context, s stage, seed uint64, progress io.Writer) (*tracker.Networks, error) {
	l := &learner{random: rand.New(rand.NewPCG(seed, uint64(s.memories[0])))}
	for kind := range l.descents {
		l.descents[kind] = newDescent(&l.networks[kind])
		for _, weight := range l.descents[kind].weights {
			*weight = 0.6 * (l.random.Float32() - 0.5)
		}
	}
	critics := make([]critic, len(s.memories))
	for batch := range s.batches {
		if batch%1000 == 0 {
			fmt.Fprintf(progress, "memory %v: %d of %d games\n", s.memories, batch*batchSize, s.batches*batchSize)
		}
		i, left := batch%len(s.memories), 1-float64(batch)/float64(s.batches)
		// The salt keeps these deals apart from those on which the weights will be judged.
		rules := game.Rules{Memory: s.memories[i], Dealer: game.Uniform, Salt: fmt.Sprint("fit ", seed)}
		curiosity := left*s.firstCuriosity + (1-left)*s.lastCuriosity
		if err := l.playBatch(ctx, rules, batch, &critics[i], curiosity); err != nil {
			return nil, err
		}
		if err := l.improve(batch, left*firstStride); err != nil {
			return nil, err
		}
	}
	return &l.networks, nil
}

// playBatch plays every second game on 26 pairs, and the others on any size that the networks play.
func (l *learner) playBatch(ctx context.Context, rules game.Rules, batch int, c *critic, curiosity float64) error {
	var group errgroup.Group
	for i := range l.lessons {
		rules, lesson := rules, &l.lessons[i]
		rules.Pairs = 26
		if i%2 == 1 {
			rules.Pairs = 3 + l.random.IntN(30)
		}
		lesson.networks, lesson.equations = &l.networks, equations{}
		for kind, d := range l.descents {
			lesson.gradients[kind] = make([]float64, len(d.weights))
		}
		group.Go(func() error {
			err := lesson.play(ctx, rules, batch*batchSize+i)
			for j, cost := range c.review(&lesson.trial, &lesson.equations) {
				s := &lesson.steps[j]
				cost += curiosity * math.Log(float64(s.chances[s.chosen]))
				addSlopes(lesson.gradients[s.choice.Kind], cost, &l.networks[s.choice.Kind], s)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i := range l.lessons {
		floats.Add(c.equations[:], l.lessons[i].equations[:])
	}
	return c.refit()
}

// improve moves the weights by the lessons of a batch. The measure is costly, so it
// observes only one game of each batch, and is worked out for every tenth.
func (l *learner) improve(batch int, stride float64) error {
	observed := l.lessons[batch%2].steps
	for i := range observed {
		l.descents[observed[i].choice.Kind].observe(&observed[i])
	}
	if batch < warmUp {
		return nil
	}
	for kind, d := range l.descents {
		if (batch-warmUp)%10 == 0 {
			if err := d.remeasure(); err != nil {
				return err
			}
		}
		gradient := make([]float64, len(d.weights))
		for i := range l.lessons {
			floats.Add(gradient, l.lessons[i].gradients[kind])
		}
		if err := d.move(gradient, stride); err != nil {
			return err
		}
	}
	return nil
}
