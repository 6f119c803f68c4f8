package files

import (
	"fmt"
	"io"
)

// ReadText returns the whole of an input as [Text]. One that is too long, or endless, is refused at once.
func ReadText(name string, r io.Reader, limitMiB int) (string, error) {
	limited := &io.LimitedReader{R: r, N: int64(limitMiB)<<20 + 1}
	text, err := io.ReadAll(Text(limited))
	if limited.N == 0 {
		return "", fmt.Errorf("%s is over the limit of %d MiB", name, limitMiB)
	}
	return string(text), err
}
