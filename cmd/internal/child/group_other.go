//go:build !unix

package child

import (
	"os"
	"syscall"
)

// Without process groups, only the program itself is killed.

func ownGroup() *syscall.SysProcAttr { return nil }

func killGroup(leader *os.Process) { _ = leader.Kill() }

// Terminated reports whether a program ended on SIGTERM, which it cannot here.
func Terminated(*os.ProcessState) bool { return false }
