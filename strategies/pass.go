package strategies

import (
	"slices"

	"example.com/memarena/strategies/game"
)

// A pass is Alex's rule on one sweep from the lowest card left, remembering
// only some of the symbols. It ignores known cards.
type pass struct {
	workingMemory
	ahead queue // the cards that this pass has yet to flip
}

func (p *pass) start(b *game.Board) {
	forgetKnown(b)
	p.empty(b.Pairs())
	p.ahead.locations = allLocations(p.ahead.locations, b)
}

// rewind begins the next pass. Which cards are left is there for all to see, so
// the list of them is no use of memory.
func (p *pass) rewind(b *game.Board) {
	p.ahead = queue{locations: slices.DeleteFunc(p.ahead.locations, func(location int32) bool {
		return b.Removed(int(location))
	})}
}

// explore plays one turn, and takes on the next a pair that its second flip
// finds. It asks keep about each symbol that is not in memory, once a turn.
func (p *pass) explore(b *game.Board, keep func(symbol int) bool) {
	first := p.ahead.next()
	symbol := b.Flip(first)
	if mate, ok := p.release(symbol); ok {
		b.Flip(mate)
		return
	}

	second := p.ahead.next()
	other := b.Flip(second)
	kept := keep(symbol)
	if other == symbol {
		return
	}
	if kept {
		p.hold(symbol, first)
	} else {
		b.Forget(symbol)
	}
	mate, found := p.release(other)
	if !found && keep(other) {
		p.hold(other, second)
		return
	}
	b.Forget(other) // Where a pair lies takes no slot.
	if found {
		takePair(b, mate, second)
	}
}
