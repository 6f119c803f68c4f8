package shuffle

import (
	"fmt"
	"slices"
)

// NumberGame plays The Weekly Challenge 268, task 2: it takes the two smallest
// numbers again and again, and puts them down larger first. The count of
// numbers must be even. The argument is left as it was.
func NumberGame(numbers []int) ([]int, error) {
	if len(numbers)%2 != 0 {
		return nil, fmt.Errorf("the count of numbers must be even, but it is %d", len(numbers))
	}
	played := append([]int{}, numbers...)
	slices.Sort(played)
	for i := 0; i < len(played); i += 2 {
		played[i], played[i+1] = played[i+1], played[i]
	}
	return played, nil
}
