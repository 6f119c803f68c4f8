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

// drafts are the temporary files of the whole process.
var drafts sync.Map

// DiscardDrafts is for a process that is about to exit, with a write perhaps still under way.
func DiscardDrafts() {
	for draft := range drafts.Range {
		discard(draft.(*os.File))
	}
}

func discard(draft *os.File) {
	draft.Close()
	_ = os.Remove(draft.Name()) // After the rename there is nothing to remove.
	drafts.Delete(draft)
}

// withDraft writes a temporary file beside the one that a path leads to, and once it is whole gives both to use.
func withDraft(path string, perm fs.FileMode, write func(io.Writer) error, use func(draft, target string) error) error {
	target := Resolve(path)
	draft, err := createBeside(target, perm)
	if err != nil {
		return err
	}
	drafts.Store(draft, nil)
	defer discard(draft)
	if err := cmp.Or(writeBuffered(draft, write), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return use(draft.Name(), target)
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

func install(draft, target string) error {
	if err := rename(draft, target); err != nil {
		return err
	}
	// This makes the rename outlast a power cut, on the systems that can do it.
	if dir, err := os.Open(filepath.Dir(target)); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
	return nil
}
