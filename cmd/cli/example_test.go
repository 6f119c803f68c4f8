package cli_test

import (
	"example.com/memarena/cmd/cli"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// stubborn tries the lowest card against each of the others.
type stubborn struct{}

func (stubborn) Play(b *game.Board) error {
	for first := 0; !b.Done(); first++ {
		for second := first + 1; !b.Removed(first); second++ {
			if !b.Removed(second) {
				b.Flip(first)
				b.Flip(second)
			}
		}
	}
	return nil
}

// With this as its main function, a program is memarena with one more strategy.
func ExampleMain() {
	cli.Main(strategies.Family{
		Name:    "stubborn",
		Summary: "tries the lowest card against each of the others",
		New:     func(strategies.Params) (strategies.Strategy, error) { return stubborn{}, nil },
	})
}
