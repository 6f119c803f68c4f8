package files

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// IsStream reports whether a path is a device, a pipe or an open descriptor.
func IsStream(path string) bool {
	if path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// OpenStream opens a path of which IsStream is true. Stdout and stderr are not
// opened again: if they are files, the two offsets would overwrite each other.
func OpenStream(path string) (io.WriteCloser, error) {
	switch path {
	case "/dev/stdout", "/dev/fd/1":
		return keptOpen{os.Stdout}, nil
	case "/dev/stderr", "/dev/fd/2":
		return keptOpen{os.Stderr}, nil
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

// Resolve returns one name for a file, whether or not it exists yet: absolute,
// and through any links.
func Resolve(path string) string {
	isRooted := filepath.VolumeName(path) != "" || path != "" && os.IsPathSeparator(path[0])
	if here, err := syscall.Getwd(); err == nil && !isRooted { // os.Getwd would keep a link that is in $PWD.
		path = here + string(filepath.Separator) + path
	}
	for range 40 {
		dir, base := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(cmp.Or(dir, ".")); err == nil {
			dir, path = actual, filepath.Join(actual, base)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = target
		if !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Same reports whether writing one path would overwrite the other. Two streams
// take turns, but one such as /dev/stdout may lead to a file that has a name too.
func Same(a, b string) bool {
	if a == "" || b == "" || IsStream(a) && IsStream(b) {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return Resolve(a) == Resolve(b) || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// LeadsTo reports whether a writer, such as a redirected stdout, is the regular file that a path names.
func LeadsTo(w io.Writer, path string) bool {
	file, ok := w.(*os.File)
	if !ok || IsStream(path) {
		return false
	}
	open, errOpen := file.Stat()
	found, errFound := os.Stat(path)
	return errOpen == nil && errFound == nil && os.SameFile(open, found)
}
