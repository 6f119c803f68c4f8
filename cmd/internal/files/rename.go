package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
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
		if runtime.GOOS != "windows" || !errors.Is(err, fs.ErrPermission) || time.Since(began) > renamePatience {
			return err
		}
	}
}

// SetAside moves a file's content to a new name beside it, PATH.earlier or
// PATH.earlier-2 and so on, and returns that. It leaves an empty file of the
// same mode. If there is nothing to keep, the name is empty.
func SetAside(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil || IsStream(path) || info.Size() == 0 {
		return "", nil
	}
	actual := Resolve(path)
	if absolute, err := filepath.Abs(path); err == nil && absolute == actual {
		actual = path // as the user knows it
	}
	aside := unusedName(actual + ".earlier")
	if err := rename(actual, aside); err != nil {
		return "", named(path, err)
	}
	return aside, named(path, os.WriteFile(actual, nil, info.Mode().Perm()))
}

// KeptNote tells the user of a file that SetAside has moved.
func KeptNote(path, aside string) string {
	return fmt.Sprintf("the run did not finish, so the earlier %s is kept as %s", path, aside)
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
