package kernel_test

import (
	"fmt"

	"example.com/memarena/arena/internal/kernel"
)

func ExampleCounter_Count() {
	turns := make([]int64, 1)
	kernel.New(7).Count(123456, turns)
	fmt.Println(turns)
	// Output: [12]
}
