package game

import (
	"math/bits"
	"slices"
)

// none is the label of a symbol that is not held, and the symbol of a free label.
const none = -1

// lowLabels is how many labels fit in one word, which is all that most games need.
const lowLabels = 64

// labels are what a player holds under [Rules.Memory].
type labels struct {
	ofSymbol []int32
	symbols  []int32 // by label, for all that a game can need; empty if memory has no bound
	held     int
	freeLow  uint64      // a bit for each of the low labels that is free
	freeHigh lowestFirst // the others
}

func newLabels(rules Rules) labels {
	most := min(rules.Pairs, max(rules.Memory, rules.Known)+2) // A turn shows two symbols more.
	return labels{ofSymbol: apart(rules.Pairs), symbols: apart(most)}
}

// reset holds the known cards, and nothing else.
func (l *labels) reset(known []Card) {
	for symbol := range l.ofSymbol {
		l.ofSymbol[symbol] = none
	}
	l.held, l.freeLow, l.freeHigh = 0, 1<<lowLabels-1, slices.Grow(l.freeHigh[:0], max(0, len(l.symbols)-lowLabels))
	for label := range l.symbols {
		l.symbols[label] = none
		if label >= lowLabels {
			l.freeHigh = append(l.freeHigh, int32(label))
		}
	}
	for _, card := range known {
		l.hold(int32(card.Symbol))
	}
}

// hold returns a symbol's label, which is the lowest free one unless it has one.
func (l *labels) hold(symbol int32) int {
	if l.freeLow == 0 && l.ofSymbol[symbol] == none {
		label := l.freeHigh.take()
		l.ofSymbol[symbol], l.symbols[label] = label, symbol
		l.held++
	}
	return l.holdLow(symbol)
}

// holdLow is hold where no high label is needed. It is small enough to be inlined.
func (l *labels) holdLow(symbol int32) int {
	label := int(l.ofSymbol[symbol])
	if label == none {
		label = bits.TrailingZeros64(l.freeLow)
		l.freeLow &= l.freeLow - 1
		l.ofSymbol[symbol], l.symbols[label] = int32(label), symbol
		l.held++
	}
	return label
}

func (l *labels) isHeld(label int) bool {
	return uint(label) < uint(len(l.symbols)) && l.symbols[label] != none
}

// free does nothing for a label that is not in use.
func (l *labels) free(label int) {
	if l.isHeld(label) {
		l.freeHeld(label)
		if label >= lowLabels {
			l.freeHigh.add(int32(label))
		}
	}
}

// freeHeld is all of free for a low label that is in use.
func (l *labels) freeHeld(label int) {
	l.ofSymbol[l.symbols[label]], l.symbols[label] = none, none
	l.freeLow |= 1 << uint(label) // That is no bit for a high one.
	l.held--
}

// lowestFirst is a binary heap. That of container/heap would allocate for each label.
type lowestFirst []int32

func (h *lowestFirst) add(label int32) {
	*h = append(*h, label)
	heap := *h
	for i := len(heap) - 1; i > 0 && heap[i] < heap[(i-1)/2]; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (h *lowestFirst) take() int32 {
	heap := *h
	lowest, last := heap[0], len(heap)-1
	heap[0], *h = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1] < heap[child] {
			child++
		}
		if heap[i] <= heap[child] {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return lowest
}
