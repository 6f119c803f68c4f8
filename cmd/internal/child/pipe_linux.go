package child

import (
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"
)

// direct makes a pipe's reads wait in the kernel. A bot answers within
// microseconds, so being woken through Go's poller would be much of a flip's cost.
func direct(pipe io.ReadCloser) io.ReadCloser {
	file, isFile := pipe.(*os.File)
	_, err := os.Stat("/proc/self/fd")
	if !isFile || err != nil {
		return pipe
	}
	path := fmt.Sprint("/proc/self/fd/", file.Fd()) // Fd makes the reads block.
	return directPipe{file, sync.OnceValue(func() error {
		// Closing does not end such a read while any process has the other end,
		// and one that left the group may. So wake the reader with a space.
		writer, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0)
		if err == nil {
			defer writer.Close()
			defer func() { _, _ = writer.WriteString(" ") }() // This fails if nobody is reading.
		}
		return file.Close()
	})}
}

type directPipe struct {
	io.Reader
	close func() error
}

func (p directPipe) Close() error { return p.close() }
