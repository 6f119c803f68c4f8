package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/internal/tracker"
	"example.com/memarena/strategies/mates"
)

// A step is one choice of a game.
type step struct {
	choice   tracker.Choice
	chances  []float32 // of each candidate
	chosen   int
	played   float64 // the turns before it, of which a flip is half
	position [positionSigns]float64
	luck     [luckSigns]float64
}

// A trial plays a game in which each choice is drawn, and keeps its steps. It reuses its buffers.
type trial struct {
	networks *tracker.Networks
	player   tracker.Player
	random   *rand.Rand
	mate     []int // of each location, which only the critic may see
	played   float64
	steps    []step
}

func (t *trial) play(ctx context.Context, rules game.Rules, seed int) error {
	referee, err := game.NewReferee(rules)
	if err != nil {
		return err
	}
	if err := referee.Deal(seed); err != nil {
		return err
	}
	t.mate, t.played, t.steps = matesIn(referee.Deck()), 0, t.steps[:0]
	referee.OnFlip = func(game.Card) { t.played += 0.5 }
	t.player.Choose = t.choose
	_, err = referee.Play(ctx, func(b *game.Board) error {
		t.random = b.Rand()
		return t.player.Play(b)
	})
	return err
}

func matesIn(deck []int) []int {
	mate := make([]int, len(deck))
	for location, symbol := range deck {
		first := slices.Index(deck, symbol)
		mate[first], mate[location] = location, first
	}
	return mate
}

func (t *trial) choose(g *mates.Graph, c *tracker.Choice) int {
	t.steps = slices.Grow(t.steps, 1)[:len(t.steps)+1]
	s := &t.steps[len(t.steps)-1]
	s.choice.Kind, s.choice.Context = c.Kind, c.Context
	s.choice.Candidates = append(s.choice.Candidates[:0], c.Candidates...)
	s.chances = t.networks[c.Kind].AppendScores(s.chances[:0], c)
	softmax(s.chances)
	s.chosen, s.played = draw(s.chances, t.random), t.played
	s.position, s.luck = signsOfPosition(g, c.Kind), signsOfLuck(g, c.Kind, c.Locations[s.chosen], t.mate)
	return s.chosen
}

// softmax turns scores into chances.
func softmax(scores []float32) {
	highest := slices.Max(scores)
	var sum float32
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64(max(score-highest, -30)))) // Tinier numbers are slow.
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}

func draw(chances []float32, random *rand.Rand) int {
	rest := random.Float32()
	for i, chance := range chances {
		if rest -= chance; rest < 0 {
			return i
		}
	}
	return len(chances) - 1
}
