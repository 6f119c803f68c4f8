// Package files reads files as people save them, and writes them whole or not at all.
package files

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Replace writes a file through a temporary one beside it, which is synced and
// then renamed. So after any failure or crash the path holds the old content or
// the new. A new file gets the mode perm; an old one keeps its own. A device or
// a pipe is written in place.
func Replace(path string, perm fs.FileMode, write func(io.Writer) error) error {
	return named(path, replace(path, perm, write))
}

// Write is Replace for content that is at hand.
func Write(path string, perm fs.FileMode, content []byte) error {
	return Replace(path, perm, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func replace(path string, perm fs.FileMode, write func(io.Writer) error) error {
	if IsStream(path) {
		file, err := OpenStream(path)
		if err != nil {
			return err
		}
		return cmp.Or(writeBuffered(file, write), file.Close())
	}
	path = Resolve(path)
	temporary, err := createBeside(path, perm)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }() // After the rename there is nothing to remove.
	if err := cmp.Or(writeBuffered(temporary, write), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	if err := os.Rename(temporary.Name(), path); err != nil {
		return err
	}
	// This makes the rename outlast a power cut, on the systems that can do it.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
	return nil
}

func writeBuffered(file io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// CheckWritable finds now what would make Replace fail later, and changes nothing.
func CheckWritable(path string) error {
	if IsStream(path) {
		return nil
	}
	if os.IsPathSeparator(path[len(path)-1]) {
		return named(path, errors.New("it names a folder"))
	}
	temporary, err := createBeside(Resolve(path), 0o600)
	if err != nil {
		return named(path, err)
	}
	return named(path, cmp.Or(temporary.Close(), os.Remove(temporary.Name())))
}

func createBeside(path string, perm fs.FileMode) (*os.File, error) {
	// A rename would replace even a file that its owner has made read-only.
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		defer old.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	name := filepath.Join(filepath.Dir(path), ".memarena-"+rand.Text()[:10]+".tmp")
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("its folder does not exist")
	}
	if info, missing := os.Stat(path); err == nil && missing == nil {
		_ = temporary.Chmod(info.Mode().Perm()) // Not every file system has modes.
	}
	return temporary, err
}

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
	for range 40 {
		dir, base := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(cmp.Or(dir, ".")); err == nil {
			dir, path = actual, filepath.Join(actual, base)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(dir, target)
		}
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Same reports whether writing one path would overwrite the other.
func Same(a, b string) bool {
	if a == "" || b == "" || IsStream(a) {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return Resolve(a) == Resolve(b) || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// named puts the user's path in an error, in place of the temporary one.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
