package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// renamePatience outlasts the reading of a large result.
const renamePatience = 30 * time.Second

// rename waits, on Windows, for whoever has the file open: a report, or a virus scanner.
func rename(from, to string) error {
	began := time.Now()
	for {
		err := robustio.Rename(from, to) // It tries for two seconds.
		if runtime.GOOS != "windows" || !isHeldOpen(err) || time.Since(began) > renamePatience {
			return err
		}
	}
}

// isHeldOpen is true of both errors that Windows gives for renaming a file that is open.
func isHeldOpen(err error) bool {
	const sharingViolation = syscall.Errno(32)
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation)
}

// setAside moves a file to a new name beside it, and returns that. If there is nothing to keep, the name is empty.
func setAside(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return "", nil
	}
	actual := Resolve(path)
	if absolute, err := filepath.Abs(path); err == nil && absolute == actual {
		actual = path // as the user knows it
	}
	aside := unusedName(actual + ".earlier")
	if err := rename(actual, aside); err != nil {
		return "", err
	}
	return aside, nil
}

func unusedName(stem string) string {
	name := stem
	for number := 2; ; number++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprint(stem, "-", number)
	}
}
