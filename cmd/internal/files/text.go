package files

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a file as UTF-8 with plain newlines, however an editor or a
// shell saved it. It reads no further ahead than it must, so it suits a pipe.
func Text(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	encoding := unicode.UTF8 // unless there is a byte-order mark
	if start, err := buffered.Peek(2); err == nil && start[1] == 0 {
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if err == nil && start[0] == 0 {
		encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return &newlines{source: transform.NewReader(buffered, unicode.BOMOverride(encoding.NewDecoder()))}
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
