package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

func folder(t *testing.T) string {
	t.Helper()
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	var listing []string
	for _, entry := range entries {
		content, _ := os.ReadFile(entry.Name())
		listing = append(listing, entry.Name()+"="+string(content))
	}
	return strings.Join(listing, " ")
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(Write("out", 0o666, []byte("old")), CheckWritable("out"), CheckWritable("other")); err != nil {
		t.Fatal(err)
	}
	err := Replace("out", 0o666, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, errors.New("disk full"))
	})
	if fmt.Sprint(err) != "cannot write out: disk full" || folder(t) != "out=old" {
		t.Errorf("got %v, and %.100q", err, folder(t))
	}
}

func TestALinkAndAModeAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("real", "link"); err != nil {
		t.Skip("this system makes no links:", err)
	}
	if !Same("link", "./real") || Same("link", "other") {
		t.Error("Same does not follow a link to a file that is yet to be written")
	}
	if err := errors.Join(Write("link", 0o600, []byte("old")), Write("link", 0o666, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat("real"); err != nil || info.Mode().Perm() != 0o600 || folder(t) != "link=new real=new" {
		t.Errorf("got %v, %v, and %s", info, err, folder(t))
	}
}

func TestOnlyOneHoldsALock(t *testing.T) {
	t.Chdir(t.TempDir())
	for range 2 {
		unlock, err := Lock("save.json")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Lock("./save.json"); !strings.Contains(fmt.Sprint(err), "in use by another run") {
			t.Errorf("the second lock: got %v", err)
		}
		unlock()
	}
}
