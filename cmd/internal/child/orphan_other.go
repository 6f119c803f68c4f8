//go:build unix && !linux

package child

import "syscall"

func dieWithParent(*syscall.SysProcAttr) {}

func tieGroup(int) (release func(), err error) { return func() {}, nil }
