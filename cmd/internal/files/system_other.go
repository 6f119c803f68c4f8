//go:build !unix

package files

import (
	"io"
	"io/fs"
	"os"
)

func copyOwners(*os.File, fs.FileInfo) {}

func isPinned(string) bool { return false }

// IsClosedPipe is false where a closed pipe sends no signal, and is an error like any other.
func IsClosedPipe(io.Writer) bool { return false }
