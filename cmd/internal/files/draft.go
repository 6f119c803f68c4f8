package files

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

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

func createBeside(path string, perm fs.FileMode) (*os.File, error) {
	if isHeldLock(path) {
		return nil, errors.New("it is the lock of another run of memarena")
	}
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
		copyOwners(temporary, info)
		_ = temporary.Chmod(info.Mode().Perm()) // Not every file system has modes.
	}
	return temporary, nil
}

// Commit writes the draft, and puts it in the file's place.
func (d *Draft) Commit(write func(io.Writer) error) error {
	if err := d.fill(write); err != nil {
		return err
	}
	return d.install()
}

func (d *Draft) fill(write func(io.Writer) error) error {
	return named(d.path, cmp.Or(writeBuffered(d.file, write), d.file.Sync(), d.file.Close()))
}

func (d *Draft) install() error {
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
