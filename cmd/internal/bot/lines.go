package bot

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
)

const maxLine = 4 << 10

var errLongLine = errors.New("line too long")

// A lineReader reads a bot's lines in bounded memory.
type lineReader struct{ *bufio.Reader }

func newLineReader(r io.Reader) *lineReader {
	return &lineReader{bufio.NewReaderSize(r, maxLine+len("\r\n"))}
}

// next returns the next line that is not blank, without the spaces round it or
// a byte-order mark. With an error it returns what there was of one. The line
// is valid until the next call.
func (r *lineReader) next() ([]byte, error) {
	for {
		line, err := r.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) || len(bytes.TrimRight(line, "\r\n")) > maxLine {
			err = errLongLine
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		if len(line) > 0 || err != nil {
			return line, err
		}
	}
}

func isReady(line []byte) bool { return bytes.EqualFold(line, []byte("ready")) }

// parseNumber leaves it to the referee to say whether a location is on the board, or a label held.
func parseNumber(word []byte) (number int, ok bool) {
	n, err := strconv.ParseInt(string(word), 10, 32)
	return int(n), err == nil || errors.Is(err, strconv.ErrRange) // It is then the nearest that fits.
}

func parseForget(line []byte) (label int, ok bool) {
	words := bytes.Fields(line)
	if len(words) != 2 || !bytes.EqualFold(words[0], []byte("forget")) {
		return 0, false
	}
	return parseNumber(words[1])
}
