//go:build !(linux && (amd64 || arm64))

package sandbox

import (
	"fmt"
	"os/exec"
	"runtime"
)

// Check returns what this system lacks for the sandbox.
func Check() error {
	way := "use memarena for Linux, in a virtual machine"
	switch runtime.GOOS {
	case "linux":
		way = "use memarena for one of those"
	case "windows":
		way += " or WSL2"
	}
	return fmt.Errorf("it needs Linux on amd64 or arm64, and this program is for %s/%s; %s",
		runtime.GOOS, runtime.GOARCH, way)
}

// Start refuses to start anything here.
func Start(*exec.Cmd, Policy, []string) (scratch string, err error) { return "", Check() }
