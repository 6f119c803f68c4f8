//go:build unix

package child

import (
	"os"
	"sync"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

// adopt returns the function that kills a new process and the rest of its group.
func adopt(leader *os.Process) (kill func(), err error) {
	release, err := tieGroup(leader.Pid)
	if err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		// Either fails only if there is nothing left to kill.
		_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
		_ = leader.Kill()
		release()
	}), nil
}

// Terminated reports whether a program ended on SIGTERM, or as a shell or a
// virtual machine does after one.
func Terminated(state *os.ProcessState) bool {
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && (status.Signal() == syscall.SIGTERM || status.ExitStatus() == 128+int(syscall.SIGTERM))
}
