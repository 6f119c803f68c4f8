//go:build !(linux && (amd64 || arm64))

package sandbox

import (
	"fmt"
	"os/exec"
	"runtime"
)

// Check returns what this system lacks for the sandbox.
func Check() error {
	return fmt.Errorf("it needs Linux on amd64 or arm64, and this program is for %s/%s", runtime.GOOS, runtime.GOARCH)
}

// Start refuses to start anything here.
func Start(*exec.Cmd, Policy, []string) (scratch string, err error) { return "", Check() }
