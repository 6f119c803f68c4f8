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
	news int // how many of its last bytes takeNew has not returned
}

func (t *tail) Write(data []byte) (int, error) {
	if t.echo != nil {
		_, _ = t.echo.Write(data)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
	t.kept = slices.Delete(t.kept, 0, max(0, len(t.kept)-tailSize))
	t.news = min(t.news+len(data), len(t.kept))
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.kept)
}

func (t *tail) takeNew() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := string(t.kept[len(t.kept)-t.news:])
	t.news = 0
	return text
}
