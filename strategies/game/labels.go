package game

// none is the label of a symbol that is not held, and the symbol of a free label.
const none = -1

// labels are what a player holds under [Rules.Memory].
type labels struct {
	ofSymbol []int32
	symbols  []int32 // by label, up to the highest that has been used
	freed    lowestFirst
}

func newLabels(pairs int) *labels { return &labels{ofSymbol: make([]int32, pairs)} }

// reset holds the known cards, and nothing else.
func (l *labels) reset(known []Card) {
	for symbol := range l.ofSymbol {
		l.ofSymbol[symbol] = none
	}
	l.symbols, l.freed = l.symbols[:0], l.freed[:0]
	for _, card := range known {
		l.hold(int32(card.Symbol))
	}
}

func (l *labels) held() int { return len(l.symbols) - len(l.freed) }

// hold returns a symbol's label, which is the lowest free one unless it has one.
func (l *labels) hold(symbol int32) int32 {
	label := l.ofSymbol[symbol]
	switch {
	case label != none:
		return label
	case len(l.freed) > 0:
		label = l.freed.take()
		l.symbols[label] = symbol
	default:
		label = int32(len(l.symbols))
		l.symbols = append(l.symbols, symbol)
	}
	l.ofSymbol[symbol] = label
	return label
}

// free does nothing for a label that is not in use.
func (l *labels) free(label int) {
	if label < 0 || label >= len(l.symbols) || l.symbols[label] == none {
		return
	}
	l.ofSymbol[l.symbols[label]] = none
	l.symbols[label] = none
	l.freed.add(int32(label))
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
