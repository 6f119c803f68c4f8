package replay

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"

	"example.com/memarena/arena/display"
)

// maxHeldStderr is how much of a bot's stderr may wait for its turn. The rest is passed on at once.
const maxHeldStderr = 16 << 20

// A Relay passes on bots' stderr, without its escape codes.
type Relay struct {
	To io.Writer

	mu   sync.Mutex
	room int // how many more bytes it may hold back
	held bytes.Buffer
}

// Write may be called from any goroutine.
func (r *Relay) Write(data []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(data) <= r.room {
		r.room -= len(data)
		return r.held.Write(data)
	}
	r.room = 0
	_, err := io.WriteString(r.To, display.Lines(string(data)))
	return len(data), err
}

// hold keeps what is written from now until release.
func (r *Relay) hold() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.room = maxHeldStderr
}

// takeLines returns what is held, once that ends with a whole line.
func (r *Relay) takeLines() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !bytes.HasSuffix(r.held.Bytes(), []byte("\n")) {
		return ""
	}
	return string(r.held.Next(r.held.Len()))
}

// release returns what has not been taken.
func (r *Relay) release() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.room = 0
	return string(r.held.Next(r.held.Len()))
}

// quote passes on text that was held, with its bot's name before each line.
func (r *Relay) quote(name, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintf(r, "%s: %s\n", name, strings.TrimRight(line, "\r\n"))
	}
}
