package files

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"

	"github.com/gofrs/flock"
)

// errKernelUnsupported is ENOTSUPP, which Linux means to keep to itself. Cray's DVS lets it out.
const errKernelUnsupported = syscall.Errno(524)

// LockName returns the file through which Lock claims a path.
func LockName(path string) string { return Resolve(path) + ".lock" }

// Lock claims a path for this process, until it calls unlock or ends in any
// way. Some cluster file systems have no locks; there it succeeds without one.
func Lock(path string) (unlock func(), err error) {
	return lockWith(path, (*flock.Flock).TryLock)
}

func lockWith(path string, try func(*flock.Flock) (bool, error)) (unlock func(), err error) {
	lock := flock.New(LockName(path))
	held, err := try(lock)
	switch {
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK), errors.Is(err, errKernelUnsupported):
	case err != nil:
		return nil, named(path, err)
	case !held || !stillInPlace(lock):
		lock.Close()
		return nil, inUse(path)
	}
	return func() { release(lock) }, nil
}

func inUse(path string) error { return fmt.Errorf("%s is in use by another run of memarena", path) }

// stillInPlace is false if the last holder removed the file after we opened it.
func stillInPlace(lock *flock.Flock) bool {
	ours, errOurs := lock.Stat()
	current, errCurrent := os.Stat(lock.Path())
	return errOurs == nil && errCurrent == nil && os.SameFile(ours, current)
}

func release(lock *flock.Flock) {
	defer lock.Close()
	if runtime.GOOS == "windows" { // It removes no file that is open, here or in the next holder.
		lock.Close()
	}
	info, err := os.Stat(lock.Path())
	if err == nil && info.Size() == 0 { // Anything else is the user's.
		_ = os.Remove(lock.Path()) // One that is left over does no harm.
	}
}

// CheckUnlocked refuses a path that a run has claimed, and changes nothing.
func CheckUnlocked(path string) error {
	lock := flock.New(LockName(path), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	if err == nil && !free {
		return inUse(path)
	}
	return nil
}
