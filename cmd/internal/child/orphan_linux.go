package child

import "syscall"

// dieWithParent covers the one end that we cannot clean up after: SIGKILL.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
