package child

import (
	"errors"
	"syscall"

	"golang.org/x/sys/unix"
)

// These cover the one end that we cannot clean up after: SIGKILL.

// dieWithParent covers the program itself, from its first moment.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// tieGroup has the kernel kill a process group when we end. We hold both ends of
// a pipe, and each is set to signal the group when the other closes.
func tieGroup(group int) (release func(), err error) {
	var ends [2]int
	err = unix.Pipe2(ends[:], unix.O_CLOEXEC)
	if err != nil {
		return nil, err
	}
	release = func() {
		unix.Close(ends[0])
		unix.Close(ends[1])
	}
	for _, end := range ends {
		_, ownerErr := unix.FcntlInt(uintptr(end), unix.F_SETOWN, -group)
		_, signalErr := unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL))
		_, asyncErr := unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
		err = errors.Join(err, ownerErr, signalErr, asyncErr)
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}
