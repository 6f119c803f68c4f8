package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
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
	err := errors.Join(Write("out", 0o666, []byte("old")), CheckWritable("out"), CheckWritable("other"))
	if err != nil {
		t.Fatal(err)
	}
	err = Replace("out", 0o666, func(w io.Writer) error {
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
		if err := CheckUnlocked("save.json"); err == nil {
			t.Error("a locked file passes for unlocked")
		}
		unlock()
	}
	if err := CheckUnlocked("save.json"); err != nil || folder(t) != "" {
		t.Errorf("got %v, and the files %q", err, folder(t))
	}
}

func TestALockSparesAUsersFileOfItsName(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := Write("yarn.lock", 0o666, []byte("mine")); err != nil {
		t.Fatal(err)
	}
	unlock, err := Lock("yarn")
	if err != nil {
		t.Fatal(err)
	}
	unlock()
	if got := folder(t); got != "yarn.lock=mine" {
		t.Errorf("got %q", got)
	}
}

func TestAFileSystemWithoutLocks(t *testing.T) {
	t.Chdir(t.TempDir())
	for errno, goesOn := range map[syscall.Errno]bool{
		524: true, syscall.ENOLCK: true, syscall.ENOSYS: true, syscall.EIO: false,
	} {
		_, err := lockWith("save.json", func(*flock.Flock) (bool, error) { return false, errno })
		if (err == nil) != goesOn {
			t.Errorf("errno %d: got %v", errno, err)
		}
	}
}

// Only on Windows does a reader stand in the way.
func TestAFileIsReplacedThoughItIsBeingRead(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := Write("save.json", 0o666, []byte("old")); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open("save.json")
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(200*time.Millisecond, func() { reader.Close() })
	if err := Write("save.json", 0o666, []byte("new")); err != nil || folder(t) != "save.json=new" {
		t.Errorf("got %v, and %q", err, folder(t))
	}
}

func TestWhatIsSetAsideReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	var names []string
	for _, content := range []string{"first", "", "second", "third"} {
		name, err := Supersede("out", func(w io.Writer) error {
			_, err := io.WriteString(w, content)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, name)
	}
	want := `["" "out.earlier" "" "out.earlier-2"] out=third out.earlier=first out.earlier-2=second`
	if got := fmt.Sprintf("%q %s", names, folder(t)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestNothingIsSetAsideUntilTheNewFileIsWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := Write("out", 0o666, []byte("old")); err != nil {
		t.Fatal(err)
	}
	earlier, err := Supersede("out", func(io.Writer) error { return errors.New("disk full") })
	if err == nil || earlier != "" || folder(t) != "out=old" {
		t.Errorf("got %q, %v, and %s", earlier, err, folder(t))
	}
}

func TestAHeldLockIsNotReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	unlock, err := Lock("save.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := Write("save.json.lock", 0o666, []byte("new")); err == nil || CheckUnlocked("save.json") == nil {
		t.Errorf("the lock was replaced: %v", err)
	}
	unlock()
	if err := Write("save.json.lock", 0o666, []byte("new")); err != nil {
		t.Error(err)
	}
}
