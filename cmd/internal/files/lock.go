package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
)

// errKernelUnsupported is ENOTSUPP, which Linux means to keep to itself. Cray's DVS lets it out.
const errKernelUnsupported = syscall.Errno(524)

const lockSuffix = ".lock"

// LockName returns the file through which Lock claims a path.
func LockName(path string) string { return Resolve(path) + lockSuffix }

// Lock claims a path for this process, until it calls unlock or ends in any
// way. Some cluster file systems have no locks; there it succeeds without one.
func Lock(path string) (unlock func(), err error) {
	return lockWith(path, (*flock.Flock).TryLock)
}

func lockWith(path string, try func(*flock.Flock) (bool, error)) (unlock func(), err error) {
	lock := flock.New(LockName(path), flock.SetPermissions(0o666))
	held, err := try(lock)
	switch {
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK), errors.Is(err, errKernelUnsupported):
	case err != nil:
		return nil, named(path+lockSuffix, err)
	case !held || !stillInPlace(lock):
		lock.Close()
		return nil, inUse(path)
	}
	share(lock.Path())
	return func() { release(lock) }, nil
}

// share lets any user take over a lock that a killed run leaves behind, whatever the umask.
func share(lockName string) {
	info, err := os.Lstat(lockName)
	if err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		_ = os.Chmod(lockName, info.Mode()|0o444) // If it is another user's, that user has done so.
	}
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
	if isHeldLock(LockName(path)) {
		return inUse(path)
	}
	return nil
}

func isHeldLock(name string) bool {
	if !strings.EqualFold(filepath.Ext(name), lockSuffix) {
		return false
	}
	lock := flock.New(name, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}
