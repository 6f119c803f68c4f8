package toolchain

import (
	"context"
	"io"
	"math"
	"strings"
	"sync"
	"time"

	"example.com/memarena/cmd/internal/child"
)

const maxOutput = 64 << 10

// An outcome is how a compiler, or a question to an interpreter, ended.
type outcome struct {
	succeeded bool
	late      bool
	output    string // stdout and stderr
	trouble   error  // as of a [child.Process]
}

func run(ctx context.Context, program child.Program, limit time.Duration) (outcome, error) {
	var output head
	process, err := program.Start(&output)
	if err != nil {
		return outcome{}, err
	}
	defer context.AfterFunc(ctx, process.Kill)()
	deadline := process.NewDeadline()
	deadline.Start(limit)

	process.Stdin.Close()
	_, _ = io.Copy(&output, process.Stdout) // A failure shows in the exit status.
	state := process.Exit(math.MaxInt64)    // The deadline bounds this.
	late := deadline.Stop()
	process.Kill()
	return outcome{state.Success(), late, output.String(), process.Trouble()}, ctx.Err()
}

// A head keeps the start of what is written to it: a compiler's first error is the one that counts.
type head struct {
	mu   sync.Mutex
	kept []byte
}

func (h *head) Write(data []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.kept = append(h.kept, data[:min(len(data), maxOutput-len(h.kept))]...)
	return len(data), nil
}

func (h *head) String() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return strings.TrimSpace(string(h.kept))
}
