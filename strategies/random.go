package strategies

import "example.com/memarena/strategies/game"

// random flips two different cards at random, and remembers nothing. On a
// fixed deck it needs pairs*pairs turns on average.
type random struct {
	onBoard unseen
}

func randomFamily() Family {
	return Family{
		Name:    "random",
		Summary: "flips two cards at random and remembers nothing",
		New:     func(Params) (Strategy, error) { return new(random), nil },
	}
}

func (r *random) Play(b *game.Board) error {
	r.onBoard.startWithAll(b)
	left, dice := r.onBoard.locations, b.Rand()
	for len(left) > 0 {
		i, j := dice.IntN(len(left)), dice.IntN(len(left)-1)
		if j >= i {
			j++
		}
		if b.Flip(int(left[i])) == b.Flip(int(left[j])) {
			left[max(i, j)] = left[len(left)-1]
			left[min(i, j)] = left[len(left)-2]
			left = left[:len(left)-2]
		}
	}
	return nil
}
