package class

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/memarena/cmd/internal/child/build"
)

const maxFiles = 100_000

var errTooMany = errors.New("it holds over 100,000 files")

func isSource(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains([]string{"bot.py", "bot.js", "bot.cpp", "bot.java", "bot"}, name) || name == "bot.exe" && runtime.GOOS == "windows"
}

// filesIn returns a folder's files in order, apart from debris: those named as
// a bot is, and the others. It follows no link to a folder.
func filesIn(folder string) (sources, others []string, err error) {
	seen := 0
	top := folder + string(filepath.Separator) // The folder itself may be a link.
	err = filepath.WalkDir(top, func(path string, file fs.DirEntry, err error) error {
		seen++
		switch {
		case path == top:
			return err
		case seen > maxFiles:
			return errTooMany
		case file.IsDir() && (isDebris(file.Name()) || isVirtualEnvironment(path)):
			return fs.SkipDir
		case err != nil || file.IsDir() || isDebris(file.Name()):
			return nil
		}
		below, err := filepath.Rel(top, path)
		if isSource(file.Name()) {
			sources = append(sources, filepath.ToSlash(below))
		} else {
			others = append(others, filepath.ToSlash(below))
		}
		return err
	})
	return sources, others, err
}

func isVirtualEnvironment(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, "pyvenv.cfg"))
	return err == nil
}

// choose returns the one source among those found, and why it cannot be built if it cannot.
func choose(folder string, sources, others []string, walkErr error) (source, flaw string) {
	if walkErr != nil {
		return "", fmt.Sprintf("its folder cannot be searched: %v", cmp.Or(errors.Unwrap(walkErr), walkErr))
	}
	// Files are opened through the root, so that a link cannot bring in one of the teacher's.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return "", fmt.Sprintf("its folder cannot be read: %v", errors.Unwrap(err))
	}
	defer root.Close()
	if slices.ContainsFunc(sources, func(source string) bool { return build.LanguageOf(source) == build.Cpp }) {
		sources = slices.DeleteFunc(slices.Clone(sources), func(source string) bool { return isCompiled(root, source) })
	}
	switch len(sources) {
	case 0:
		return "", "its folder has no bot.py, bot.js, bot.cpp, Bot.java or executable bot" + nearMisses(others)
	case 1:
		return sources[0], flawOf(root, sources[0])
	}
	return "", fmt.Sprintf("its folder has %d bots, and must have one: %s", len(sources), someOf(sources))
}

// isCompiled reports whether a file is what compiling bot.cpp left behind.
func isCompiled(root *os.Root, source string) bool {
	info, err := root.Stat(source)
	if build.LanguageOf(source) != "" || err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := root.Open(source)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, 64)
	count, _ := file.Read(start) // What cannot be read is not known to be compiled.
	return bytes.IndexByte(start[:count], 0) >= 0
}

func flawOf(root *os.Root, source string) string {
	info, err := root.Stat(source)
	switch {
	case err != nil:
		return source + " is a link that is broken, or leads out of its folder"
	case !info.Mode().IsRegular():
		return source + " is not a plain file"
	case build.LanguageOf(source) == "" && info.Mode()&0o111 == 0 && runtime.GOOS != "windows":
		return source + " is not executable; chmod +x it"
	}
	file, err := root.Open(source)
	if err != nil {
		return fmt.Sprintf("%s cannot be read: %v", source, errors.Unwrap(err))
	}
	file.Close()
	return ""
}

// nearMisses names what a folder with no bot has instead, such as bot.py.txt or an archive.
func nearMisses(files []string) string {
	if len(files) == 0 {
		return "; it is empty"
	}
	return "; it has " + someOf(files)
}
