package main

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/internal/tracker"
	"example.com/memarena/strategies/mates"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// meanTurns plays as tracker does, by the highest score.
func meanTurns(t *testing.T, networks *tracker.Networks, memory int) float64 {
	player := tracker.Player{Choose: func(_ *mates.Graph, c *tracker.Choice) int {
		scores := networks[c.Kind].AppendScores(nil, c)
		return slices.Index(scores, slices.Max(scores))
	}}
	const games = 200
	referee, total := must(game.NewReferee(game.Rules{Pairs: 26, Memory: memory, Dealer: game.Uniform})), int64(0)
	for seed := range games {
		if err := referee.Deal(seed); err != nil {
			t.Fatal(err)
		}
		total += must(referee.Play(t.Context(), player.Play))
	}
	return float64(total) / games
}

// With a memory of 4, greedy play takes 68.8 turns. Under 1% of a stage goes most of the way there.
func TestTheFitterLearns(t *testing.T) {
	t.Parallel()
	before := meanTurns(t, must(learn(t.Context(), stage{memories: []int{4}}, 1, io.Discard)), 4)
	after := meanTurns(t, must(learn(t.Context(), stage{[]int{4}, 200, 0.035, -0.012}, 1, io.Discard)), 4)
	if before < 2*68.8 || after > 1.3*68.8 {
		t.Errorf("it took %.1f turns before, and %.1f after", before, after)
	}
}

func TestTheFileDependsOnTheSeedAlone(t *testing.T) {
	stages := []stage{{memories: []int{12}, batches: warmUp + 2}}
	fit := func(seed uint64, cores int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		var file bytes.Buffer
		if err := run(t.Context(), stages, seed, &file, io.Discard); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	file := fit(1, 4)
	if !bytes.Equal(file, fit(1, 1)) || slices.Equal(numbersIn(file), numbersIn(fit(2, 4))) {
		t.Error("one seed must give one file on any number of cores, and another seed other weights")
	}
	if !bytes.Equal(file, must(format.Source(file))) {
		t.Error("the file is not formatted")
	}
	networks, want := must(learn(t.Context(), stages[0], 1, io.Discard)), []float64{}
	for kind := range networks {
		for _, weight := range weightsOf(&networks[kind]) {
			want = append(want, float64(*weight))
		}
	}
	if !slices.EqualFunc(numbersIn(file), want, func(a, b float64) bool { return math.Abs(a-math.Abs(b)) < 0.001 }) {
		t.Errorf("the file does not hold the weights:\n%s", file)
	}
}

// numbersIn returns the fractions in a Go file, without their signs.
func numbersIn(file []byte) (numbers []float64) {
	for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), "", file, 0))) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.FLOAT {
			numbers = append(numbers, must(strconv.ParseFloat(literal.Value, 64)))
		}
	}
	return numbers
}

func TestTheSlopesAreThoseOfTheChance(t *testing.T) {
	dice, network := rand.New(rand.NewPCG(1, 2)), new(tracker.Network)
	weights := weightsOf(network)
	for _, weight := range weights {
		*weight = dice.Float32() - 0.5
	}
	s := &step{choice: tracker.Choice{Context: tracker.Context{1, 0.5, -1}, Candidates: make([]tracker.Features, 3)}}
	for i := range s.choice.Candidates {
		for j := range s.choice.Candidates[i] {
			s.choice.Candidates[i][j] = dice.Float32()
		}
	}
	logChance := func() float64 {
		s.chances = network.AppendScores(nil, &s.choice)
		softmax(s.chances)
		return math.Log(float64(s.chances[s.chosen]))
	}
	before, slopes := logChance(), make([]float64, len(weights))
	addSlopes(slopes, 1, network, s)
	for i, weight := range weights {
		const nudge = 0.001
		*weight += nudge
		if want := (logChance() - before) / nudge; math.Abs(slopes[i]-want) > 0.002 {
			t.Errorf("weight %d has the slope %.4f, want %.4f", i, slopes[i], want)
		}
		*weight -= nudge
	}
}

// Over every pairing, the luck of a player that draws nothing must cancel exactly.
func TestLuckFavoursNoChoice(t *testing.T) {
	rules := game.Rules{Pairs: 5, Memory: 2, Dealer: game.Exhaustive}
	referee := must(game.NewReferee(rules))
	var sum, size [luckSigns]float64
	player := tracker.Player{Choose: func(g *mates.Graph, c *tracker.Choice) int {
		for i, luck := range signsOfLuck(g, c.Kind, c.Locations[0], matesIn(referee.Deck())) {
			sum[i], size[i] = sum[i]+luck, size[i]+math.Abs(luck)
		}
		return 0
	}}
	for seed := range rules.LastSeed() + 1 {
		if err := referee.Deal(seed); err != nil {
			t.Fatal(err)
		}
		must(referee.Play(t.Context(), player.Play))
	}
	for i := range sum {
		if math.Abs(sum[i]) >= 1e-9*size[i] {
			t.Errorf("sign %d sums to %g, of %g in all", i, sum[i], size[i])
		}
	}
}
