package parse

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a file as UTF-8 with plain newlines. The file is UTF-8, unless a
// byte-order mark says UTF-16. It is read as it arrives, so Text suits a pipe.
func Text(r io.Reader) io.Reader {
	return &newlines{source: transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))}
}

// ReadText returns the whole of an input as [Text]. One that is too long, or endless, is refused at once.
func ReadText(name string, r io.Reader, limitMiB int) (string, error) {
	limited := &io.LimitedReader{R: r, N: int64(limitMiB)<<20 + 1}
	text, err := io.ReadAll(Text(limited))
	if limited.N == 0 {
		return "", fmt.Errorf("%s is over the limit of %d MiB", name, limitMiB)
	}
	return string(text), err
}

// newlines turns CRLF and a lone CR into LF.
type newlines struct {
	source  io.Reader
	afterCR bool
}

func (n *newlines) Read(data []byte) (int, error) {
	count, err := n.source.Read(data)
	kept := data[:0]
	for _, b := range data[:count] {
		if b == '\r' {
			kept = append(kept, '\n')
		} else if b != '\n' || !n.afterCR {
			kept = append(kept, b)
		}
		n.afterCR = b == '\r'
	}
	return len(kept), err
}
