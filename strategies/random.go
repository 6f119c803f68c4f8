package strategies

import (
	"math/bits"

	"example.com/memarena/strategies/game"
)

// random flips two different cards at random, and remembers nothing. On a
// fixed deck it needs pairs*pairs turns on average.
type random struct {
	locations []int32
}

func randomFamily() Family {
	return Family{
		Name:    "random",
		Summary: "flips two cards at random and remembers nothing",
		New:     func(Params) (Strategy, error) { return new(random), nil },
	}
}

func (r *random) Play(b *game.Board) error {
	forgetKnown(b)
	r.locations = allLocations(r.locations, b)
	left, dice, bounded := r.locations, b.Rand(), b.Memory() > 0
	for len(left) > 0 {
		// Drawing is most of the cost, so one draw picks both: read as a
		// fraction, it gives one digit for each card.
		i, rest := bits.Mul64(dice.Uint64(), uint64(len(left)))
		j, _ := bits.Mul64(rest, uint64(len(left)-1))
		j += (i - 1 - j) >> 63 // One more if j >= i, with no branch for the CPU to guess at.
		one, other := b.Flip(int(left[i])), b.Flip(int(left[j]))
		if bounded {
			b.Forget(one)
			b.Forget(other)
		}
		if one == other {
			left[max(i, j)] = left[len(left)-1]
			left[min(i, j)] = left[len(left)-2]
			left = left[:len(left)-2]
		}
	}
	return nil
}
