//go:build unix

package child

import (
	"errors"
	"io"
	"sync"
	"syscall"
)

// A drain copies a program's stderr. Its reads never wait, so any goroutine may make one.
type drain struct {
	from io.Reader
	to   io.Writer

	mu     sync.Mutex
	buffer [64 << 10]byte // all that a pipe holds
}

// toTheEnd returns when the pipe is closed.
func (d *drain) toTheEnd() {
	raw, err := d.from.(syscall.Conn).SyscallConn()
	for more := err == nil; more; {
		err = raw.Read(func(fd uintptr) bool {
			n, err := d.copyOnce(fd)
			more = n > 0 || errors.Is(err, syscall.EINTR)
			return !errors.Is(err, syscall.EAGAIN)
		})
		more = more && err == nil
	}
}

// catchUp returns once all that the program has written so far is copied.
func (d *drain) catchUp() {
	raw, err := d.from.(syscall.Conn).SyscallConn()
	if err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = d.copyOnce(fd) }) // A closed pipe has nothing more.
	}
}

func (d *drain) copyOnce(fd uintptr) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	n, err := syscall.Read(int(fd), d.buffer[:])
	if n > 0 {
		_, _ = d.to.Write(d.buffer[:n])
	}
	return n, err
}
