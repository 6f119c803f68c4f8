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
	unknown unseen  // the cards on the board that he does not remember, in no order
	learned []int32 // remembered symbols, oldest first; some have since been matched
}

func (e *explorer) start(b *game.Board) {
	e.random = b.Rand()
	e.empty(b.Pairs())
	e.unknown.start(b)
	e.learned = e.learned[:0]
	for _, card := range b.Known() {
		e.learn(card.Symbol, card.Location)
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
		takePair(b, mate, second)
	} else {
		e.learn(other, second)
	}
}

// pick takes a card at random from the unknown ones.
func (e *explorer) pick() int {
	locations := e.unknown.locations
	i, last := e.random.IntN(len(locations)), len(locations)-1
	location := locations[i]
	locations[i] = locations[last]
	e.unknown.locations = locations[:last]
	return int(location)
}

func (e *explorer) learn(symbol, location int) {
	e.hold(symbol, location)
	e.learned = append(e.learned, int32(symbol))
}

// forget makes a remembered card unknown again.
func (e *explorer) forget(symbol int32) {
	if location, ok := e.release(int(symbol)); ok {
		e.unknown.locations = append(e.unknown.locations, int32(location))
	}
}
