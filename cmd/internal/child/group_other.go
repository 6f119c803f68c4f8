//go:build !unix && !windows

package child

import (
	"os"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr { return nil }

// adopt returns a function that, without process groups, kills only the program itself.
func adopt(leader *os.Process) (kill func(), err error) { return func() { _ = leader.Kill() }, nil }

// Terminated reports whether a program ended on SIGTERM, which it cannot here.
func Terminated(*os.ProcessState) bool { return false }
