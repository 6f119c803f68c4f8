package kernel_test

import (
	"fmt"

	"example.com/memarena/arena/internal/kernel"
	"example.com/memarena/strategies/game"
)

func ExampleCounter_Count() {
	turns := [][]int64{{0}}
	kernel.New(game.Rules{Pairs: 7, Dealer: game.LCG}, []kernel.Play{kernel.Alex}).Count(123456, turns)
	fmt.Println(turns)
	// Output: [[12]]
}
