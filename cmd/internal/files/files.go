// Package files writes files whole or not at all.
package files

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// Replace writes a file through a temporary one beside it, which is synced and
// then renamed. So after any failure or crash the path holds the old content or
// the new. A new file gets the mode perm; an old one keeps its mode and group.
// A device or a pipe is written in place.
func Replace(path string, perm fs.FileMode, write func(io.Writer) error) error {
	if IsStream(path) {
		stream, err := OpenStream(path)
		if err != nil {
			return named(path, err)
		}
		return named(path, cmp.Or(writeBuffered(stream, write), stream.Close()))
	}
	return named(path, withDraft(path, perm, write, install))
}

// Write is Replace for content that is at hand.
func Write(path string, perm fs.FileMode, content []byte) error {
	return Replace(path, perm, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Supersede is Replace for a regular file whose old content must stay too. Once
// the new content is whole, the old moves to PATH.earlier, or PATH.earlier-2 and
// so on. It returns that name, or none if nothing was moved.
func Supersede(path string, write func(io.Writer) error) (earlier string, err error) {
	err = withDraft(path, 0o666, write, func(draft, target string) (err error) {
		earlier, err = setAside(path)
		if err != nil {
			return err
		}
		return install(draft, target)
	})
	return earlier, named(path, err)
}

// KeptNote tells the user of a file that Supersede has moved.
func KeptNote(path, earlier string) string {
	return fmt.Sprintf("the run did not finish, so the earlier %s is kept as %s", path, earlier)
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
	return named(path, withDraft(path, 0o600, func(io.Writer) error { return nil }, checkReplaceable))
}

func checkReplaceable(draft, target string) error {
	switch {
	case isPinned(target):
		return errors.New("it is another user's, in a folder where only its owner may replace it")
	case isMount(target, draft+"-link"):
		return errors.New("it is a mount, which cannot be replaced; mount its folder instead")
	}
	return nil
}

// isMount tries to link a file to an unused name beside it, since no link leads out of a mount.
func isMount(path, unused string) bool {
	err := os.Link(path, unused)
	if err == nil {
		_ = os.Remove(unused) // One that is left over does no harm.
	}
	return errors.Is(err, syscall.EXDEV)
}

// named puts the user's path in an error, in place of the temporary one.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
