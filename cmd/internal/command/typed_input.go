package command

import (
	"fmt"
	"io"
)

// maxTypedInput is the most that check and numbergame read. It holds the longest list that check prints.
const maxTypedInput = 32 << 20

// readTypedInput reads all of an input before any is parsed, so that an endless one is refused at once.
func readTypedInput(name string, r io.Reader) ([]byte, error) {
	input, err := io.ReadAll(io.LimitReader(r, maxTypedInput+1))
	if len(input) > maxTypedInput {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", name, maxTypedInput>>20)
	}
	return input, err
}
