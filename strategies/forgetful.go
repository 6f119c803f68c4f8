package strategies

import "example.com/memarena/strategies/game"

// forgetful is an explorer whose cards fade: after each turn that explores,
// each one stays in his memory with the chance recall.
type forgetful struct {
	explorer
	// stay[k] is the chance that 2^k cards all stay. Products round alike on
	// every platform, which a logarithm would not.
	stay [20]float64
}

func forgetfulFamily() Family {
	return Family{
		Name:    "forgetful",
		Summary: "Alex's rule, exploring at random, with cards that fade from memory",
		Params:  []Param{{"recall", "0.95", "the chance, 0 to 1, that a card is still remembered after a turn"}},
		New: func(p Params) (Strategy, error) {
			recall, err := p.Float("recall", 0, 1)
			f := new(forgetful)
			for k := range f.stay {
				f.stay[k] = recall
				recall *= recall
			}
			return f, err
		},
		fit: unbounded("its cards fade by chance, so it may hold any number"),
	}
}

func (f *forgetful) Play(b *game.Board) error {
	f.start(b)
	for !b.Done() {
		f.explore(b)
		for i := f.nextToFade(len(f.learned)); i >= 0; i = f.nextToFade(i) {
			f.forget(b, f.learned[i])
			last := len(f.learned) - 1
			f.learned[i] = f.learned[last]
			f.learned = f.learned[:last]
		}
	}
	return nil
}

// nextToFade goes down the learned cards from below index i, and returns the
// first that fades, or -1. One draw decides how many stay before it, so a good
// memory on a big board does not cost a coin for every card on every turn.
func (f *forgetful) nextToFade(i int) int {
	draw, chance := f.random.Float64(), 1.0
	for k := len(f.stay) - 1; k >= 0; k-- {
		if 1<<k <= i && chance*f.stay[k] > draw {
			chance *= f.stay[k]
			i -= 1 << k
		}
	}
	return i - 1
}
