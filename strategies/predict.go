package strategies

import (
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/internal/unshuffle"
)

// predict is Alex's rule from the highest location down, but for his one guess:
// the second flip after a new symbol. Once the top cards leave few enough of the
// LCG's seeds, it flips where most of those that fit all it has seen put the mate.
//
// That is always an unseen card, and on a fair deck one is as good as another,
// so a wrong belief costs nothing there.
type predict struct {
	memory memory
	jury   unshuffle.Jury
	alex   alex // for the smallest boards
}

// Below fewestToPredict pairs, the guessing is all but over before the seeds are
// few enough to list, and on the LCG Alex's order is the better one.
const fewestToPredict = 8

func predictFamily() Family {
	return Family{
		Name:    "predict",
		Summary: "works out the seed of TopCoder's shuffle from the first cards; no better than Alex on fair shuffles",
		New:     func(Params) (Strategy, error) { return new(predict), nil },
		fit:     unbounded(remembersAll),
	}
}

func (p *predict) Play(b *game.Board) error {
	if b.Pairs() < fewestToPredict {
		return p.alex.Play(b)
	}
	p.memory.start(b)
	p.jury.Start(b.Pairs())
	for _, card := range b.Known() {
		p.jury.Show(card.Location, card.Symbol)
	}

	for !b.Done() {
		first := p.jury.HighestUnseen()
		symbol := p.explore(b, first)
		if mate, seen := p.memory.find(symbol); seen {
			b.Flip(mate)
			continue
		}

		second := p.jury.Mate(first)
		other := p.explore(b, second)
		if mate, seen := p.memory.find(other); seen {
			takePair(b, mate, second)
		}
		p.memory.put(symbol, first)
		p.memory.put(other, second)
	}
	return nil
}

// explore flips an unseen card.
func (p *predict) explore(b *game.Board, location int) (symbol int) {
	symbol = b.Flip(location)
	p.jury.Show(location, symbol)
	return symbol
}
