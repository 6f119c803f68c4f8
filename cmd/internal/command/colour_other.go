//go:build !windows

package command

import "os"

// enableColour has nothing to do: these terminals act on escape codes unasked.
func enableColour(*os.File) bool { return true }
