//go:build unix

package child

import (
	"os"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

func killGroup(leader *os.Process) {
	// Either fails only if there is nothing left to kill.
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
	_ = leader.Kill()
}

// Terminated reports whether a program ended on SIGTERM, or as a shell or a
// virtual machine does after one.
func Terminated(state *os.ProcessState) bool {
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && (status.Signal() == syscall.SIGTERM || status.ExitStatus() == 128+int(syscall.SIGTERM))
}
