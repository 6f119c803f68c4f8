package child

import (
	"io"
	"slices"
	"sync"
)

const tailSize = 4 << 10

// A tail keeps the end of what is written to it. It never fails, so a program
// never waits for it.
type tail struct {
	echo io.Writer
	mu   sync.Mutex
	kept []byte
	size int64 // of all that was written
}

func (t *tail) Write(data []byte) (int, error) {
	if t.echo != nil {
		_, _ = t.echo.Write(data)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.size += int64(len(data))
	t.kept = append(t.kept, data...)
	t.kept = slices.Delete(t.kept, 0, max(0, len(t.kept)-tailSize))
	return len(data), nil
}

func (t *tail) written() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.size
}

// since returns what is kept of the bytes from an offset on, and whether that is all of them.
func (t *tail) since(offset int64) (text string, whole bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	skipped := offset - (t.size - int64(len(t.kept)))
	return string(t.kept[max(0, skipped):]), skipped >= 0
}
