package files

import (
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestARenameWaitsOnlyForAFileThatIsOpen(t *testing.T) {
	for cause, want := range map[error]bool{fs.ErrPermission: true, syscall.Errno(32): true, syscall.ENOENT: false} {
		if got := isHeldOpen(&os.LinkError{Op: "rename", Err: cause}); got != want {
			t.Errorf("%#v: got %v", cause, got)
		}
	}
}
