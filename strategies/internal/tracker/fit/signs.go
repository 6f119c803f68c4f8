package main

import (
	"math"

	"example.com/memarena/strategies/internal/tracker"
	"example.com/memarena/strategies/mates"
)

// Signs are the figures in which the critic is linear. Unlike features, they are no part of play.
const (
	positionSigns = 20
	luckSigns     = 7
	allSigns      = positionSigns + luckSigns
)

// signsOfPosition tell how many turns are left before a choice.
func signsOfPosition(g *mates.Graph, kind tracker.Kind) [positionSigns]float64 {
	var size, degrees, squares, roots float64
	least := math.MaxInt
	for card := range g.Open().All() {
		degree := float64(g.Degree(card))
		size++
		degrees += degree
		squares += degree * degree
		roots += math.Sqrt(degree)
		least = min(least, g.Degree(card))
	}
	var ruledOut, ruledOutSquares, mostRuledOut float64 // for the cards that are held
	for _, card := range g.Held() {
		gone := size - float64(g.Degree(card.Location))
		ruledOut += gone
		ruledOutSquares += gone * gone
		mostRuledOut = max(mostRuledOut, gone)
	}
	held := float64(len(g.Held()))
	return [...]float64{
		1, indicator(kind == tracker.SecondFlip), indicator(kind == tracker.Forget), float64(len(g.Forced())),
		size, size * size, math.Sqrt(size), 1 / size,
		degrees, degrees / size, degrees * degrees / (size * size), squares / size,
		roots, roots * math.Sqrt(size), float64(least),
		held, held * size, ruledOut, ruledOutSquares / size, mostRuledOut,
	}
}

// signsOfLuck tell how many turns a flip will save by chance. Each has a mean of 0 whichever
// card is flipped, so taking luck out of the turns favours no choice.
func signsOfLuck(g *mates.Graph, kind tracker.Kind, card int, mate []int) (luck [luckSigns]float64) {
	if kind == tracker.Forget {
		return luck
	}
	size, second := 0.0, indicator(kind == tracker.SecondFlip)
	for range g.Open().All() {
		size++
	}
	for i, held := range g.Held() {
		if !g.Mates(card).Has(held.Location) {
			continue
		}
		a, b := float64(g.Degree(held.Location)), float64(g.Degree(card))
		usualSwaps, faceUp := 1+(a-1)*(b-1)/(size-2), second*indicator(i == len(g.Held())-1)
		found := surprise(g, held.Location, card, mate) / usualSwaps
		for j, worth := range [luckSigns]float64{1, second, faceUp, size, a, b, a * b / size} {
			luck[j] += found * worth
		}
	}
	return luck
}

// surprise is high if two possible mates are mates, and yet its mean over the deals that fit the
// graph is exactly 0. A swap turns the pairs ab and xy into ax and by. It counts the swaps that
// lead from this deal to another that fits, less the one that may lead from another to this.
func surprise(g *mates.Graph, a, b int, mate []int) (swaps float64) {
	if mate[a] != b {
		return -indicator(g.Mates(mate[a]).Has(mate[b]))
	}
	for x := range g.Mates(a).All() {
		swaps += indicator(x != b && g.Mates(b).Has(mate[x]))
	}
	return swaps
}

func indicator(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
