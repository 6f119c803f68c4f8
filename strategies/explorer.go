package strategies

import (
	"math/rand/v2"

	"example.com/memarena/strategies/game"
)

// An explorer follows Alex's rule, but explores at random among the cards that
// he does not remember. The families built on him differ in what they forget.
type explorer struct {
	workingMemory
	random  *rand.Rand
	unknown []int32 // the cards on the board that he does not remember, in no order
	learned []card  // what he remembers, oldest first; some have since been matched
}

type card struct{ symbol, location int32 }

func (e *explorer) start(b *game.Board) {
	e.random = b.Rand()
	e.empty(b.Pairs())
	e.unknown = unknownLocations(e.unknown, b)
	e.learned = e.learned[:0]
	for _, known := range b.Known() {
		e.learn(known.Symbol, known.Location)
	}
}

// explore plays one turn, and takes on the next a pair that its second flip finds.
func (e *explorer) explore(b *game.Board) {
	first := e.pick()
	symbol := b.Flip(first)
	if mate, ok := e.release(symbol); ok {
		b.Flip(mate)
		return
	}

	second := e.pick()
	other := b.Flip(second)
	if other == symbol {
		return
	}
	e.learn(symbol, first)
	if mate, ok := e.release(other); ok {
		b.Forget(other) // He knows where the pair lies, which takes no slot.
		takePair(b, mate, second)
	} else {
		e.learn(other, second)
	}
}

// pick takes a card at random from the unknown ones.
func (e *explorer) pick() int {
	i, last := e.random.IntN(len(e.unknown)), len(e.unknown)-1
	location := e.unknown[i]
	e.unknown[i] = e.unknown[last]
	e.unknown = e.unknown[:last]
	return int(location)
}

func (e *explorer) learn(symbol, location int) {
	e.hold(symbol, location)
	e.learned = append(e.learned, card{int32(symbol), int32(location)})
}

// forget makes a remembered card unknown again. One that has been matched is
// passed over, since its label may now be another symbol's.
func (e *explorer) forget(b *game.Board, c card) {
	if location, held := e.memory.find(int(c.symbol)); held && location == int(c.location) {
		e.release(int(c.symbol))
		b.Forget(int(c.symbol))
		e.unknown = append(e.unknown, c.location)
	}
}
