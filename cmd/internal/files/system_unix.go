//go:build unix

package files

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// copyOwners gives a file the group and the owner of another, as far as this user may.
func copyOwners(file *os.File, from fs.FileInfo) {
	ids := from.Sys().(*syscall.Stat_t)
	_ = file.Chown(-1, int(ids.Gid))
	_ = file.Chown(int(ids.Uid), -1)
}

// isPinned reports whether the sticky bit of a folder, such as /tmp, keeps this user from replacing a file.
func isPinned(path string) bool {
	var file, folder unix.Stat_t
	if unix.Stat(path, &file) != nil || unix.Stat(filepath.Dir(path), &folder) != nil {
		return false
	}
	user := uint32(os.Geteuid())
	return folder.Mode&unix.S_ISVTX != 0 && user != 0 && user != file.Uid && user != folder.Uid
}

// IsClosedPipe reports whether a writer is a pipe whose reader has gone.
func IsClosedPipe(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	state := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLOUT}}
	_, err := unix.Poll(state, 0)
	return err == nil && state[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}
