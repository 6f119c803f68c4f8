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
	"sync"
)

// Replace writes a file through a temporary one beside it, which is synced and
// then renamed. So after any failure or crash the path holds the old content or
// the new. A new file gets the mode perm; an old one keeps its own. A device or
// a pipe is written in place.
func Replace(path string, perm fs.FileMode, write func(io.Writer) error) error {
	if IsStream(path) {
		stream, err := OpenStream(path)
		if err != nil {
			return named(path, err)
		}
		return named(path, cmp.Or(writeBuffered(stream, write), stream.Close()))
	}
	draft, err := NewDraft(path, perm)
	if err != nil {
		return err
	}
	defer draft.Discard()
	return draft.Commit(write)
}

// Write is Replace for content that is at hand.
func Write(path string, perm fs.FileMode, content []byte) error {
	return Replace(path, perm, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// A Draft is the temporary file of Replace, for a caller that may give it up midway.
type Draft struct {
	path string
	file *os.File
}

// drafts are those of the whole process that have not been discarded.
var drafts sync.Map

// DiscardDrafts is for a process that is about to exit, with a write perhaps still under way.
func DiscardDrafts() {
	for draft := range drafts.Range {
		draft.(*Draft).Discard()
	}
}

// NewDraft starts the next content of a regular file. The caller must Discard it in any case.
func NewDraft(path string, perm fs.FileMode) (*Draft, error) {
	file, err := createBeside(Resolve(path), perm)
	if err != nil {
		return nil, named(path, err)
	}
	draft := &Draft{path, file}
	drafts.Store(draft, nil)
	return draft, nil
}

// Commit writes the draft, and puts it in the file's place.
func (d *Draft) Commit(write func(io.Writer) error) error {
	if err := cmp.Or(writeBuffered(d.file, write), d.file.Sync(), d.file.Close()); err != nil {
		return named(d.path, err)
	}
	if err := rename(d.file.Name(), Resolve(d.path)); err != nil {
		return named(d.path, err)
	}
	// This makes the rename outlast a power cut, on the systems that can do it.
	if dir, err := os.Open(filepath.Dir(d.file.Name())); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
	return nil
}

// Discard removes what has not been committed. From another goroutine, it makes Commit fail.
func (d *Draft) Discard() {
	d.file.Close()
	_ = os.Remove(d.file.Name()) // After the rename there is nothing to remove.
	drafts.Delete(d)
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
	draft, err := NewDraft(path, 0o600)
	if err != nil {
		return err
	}
	draft.Discard()
	return nil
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
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil {
		_ = temporary.Chmod(info.Mode().Perm()) // Not every file system has modes.
	}
	return temporary, nil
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
