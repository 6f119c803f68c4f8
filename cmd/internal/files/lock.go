package files

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// Lock claims a path for this process, through the file path.lock, until it
// calls unlock or ends in any way. Some cluster file systems have no locks;
// there it succeeds without one.
func Lock(path string) (unlock func(), err error) {
	lock := flock.New(Resolve(path) + ".lock")
	held, err := lock.TryLock()
	if err != nil && !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.ENOLCK) {
		return nil, named(path, err)
	}
	if held {
		// The last holder may have removed the file after we opened it.
		ours, errOurs := lock.Stat()
		current, errCurrent := os.Stat(lock.Path())
		held = errOurs == nil && errCurrent == nil && os.SameFile(ours, current)
	}
	if !held && err == nil {
		lock.Close()
		return nil, fmt.Errorf("%s is in use by another run of memarena", path)
	}
	return func() {
		_ = os.Remove(lock.Path()) // One that is left over does no harm.
		lock.Close()
	}, nil
}
