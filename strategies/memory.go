package strategies

import "example.com/memarena/strategies/game"

// A memory holds at most one location for each symbol. It is indexed by symbol
// only for speed: a player learns from it just whether two symbols are equal.
type memory struct {
	locations []int32 // plus one, so that zero is nowhere
}

// start forgets the last game, and learns the cards shown before this one.
func (m *memory) start(b *game.Board) {
	m.startBlank(b.Pairs())
	for _, card := range b.Known() {
		m.put(card.Symbol, card.Location)
	}
}

func (m *memory) startBlank(symbols int) {
	m.locations = resized(m.locations, symbols)
	clear(m.locations)
}

func (m memory) put(symbol, location int) { m.locations[symbol] = int32(location + 1) }

func (m memory) find(symbol int) (location int, ok bool) {
	location = int(m.locations[symbol]) - 1
	return location, location >= 0
}

// A workingMemory is a memory that symbols also leave.
type workingMemory struct {
	memory memory
	held   int // how many symbols are in it
}

func (w *workingMemory) empty(symbols int) {
	w.memory.startBlank(symbols)
	w.held = 0
}

func (w *workingMemory) hold(symbol, location int) {
	w.memory.put(symbol, location)
	w.held++
}

// release takes a symbol out, if it is there.
func (w *workingMemory) release(symbol int) (location int, ok bool) {
	if location, ok = w.memory.find(symbol); ok {
		w.memory.locations[symbol] = 0
		w.held--
	}
	return location, ok
}
