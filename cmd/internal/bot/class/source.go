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

	"example.com/memarena/cmd/internal/child/toolchain"
)

const (
	maxFiles = 100_000
	maxBytes = 4 << 30 // All are read for the fingerprint.
)

var errTooBig = errors.New("it holds over 100,000 files, or over 4 GiB")

// sourceNames are what an entry's source may be named, if it is not an executable.
func sourceNames() (names []string) {
	for _, language := range toolchain.Languages {
		names = append(names, language.Entry)
	}
	return names
}

func isSource(name string) bool {
	is := func(source string) bool { return strings.EqualFold(name, source) }
	return slices.ContainsFunc(sourceNames(), is) || is("bot") || is("bot.exe") && runtime.GOOS == "windows"
}

func isNative(source string) bool {
	language := toolchain.LanguageOf(source)
	return language != nil && language.Native
}

// filesIn returns a folder's files in order, apart from debris: those named as
// a bot is, and the others. It follows no link to a folder.
func filesIn(folder string) (sources, others []string, err error) {
	var seen, size int64
	top := folder + string(filepath.Separator) // The folder itself may be a link.
	err = filepath.WalkDir(top, func(path string, file fs.DirEntry, err error) error {
		seen++
		switch {
		case path == top:
			return err
		case seen > maxFiles:
			return errTooBig
		case file.IsDir() && (isDebris(file.Name()) || isVirtualEnvironment(path)):
			return fs.SkipDir
		case err != nil || file.IsDir() || isDebris(file.Name()):
			return nil
		}
		if info, err := file.Info(); err == nil {
			size += info.Size()
		}
		if size > maxBytes {
			return errTooBig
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

// search finds the entry's files, and its one source or why it cannot be built. It returns all the sources.
func (e *Entry) search() []string {
	sources, others, err := filesIn(e.Dir)
	if err != nil {
		e.flaw = fmt.Sprintf("its folder cannot be searched: %v", cmp.Or(errors.Unwrap(err), err))
		return nil
	}
	// Files are opened through the root, so that a link cannot bring in one of the teacher's.
	root, err := os.OpenRoot(e.Dir)
	if err != nil {
		e.flaw = fmt.Sprintf("its folder cannot be read: %v", errors.Unwrap(err))
		return nil
	}
	defer root.Close()
	if slices.ContainsFunc(sources, isNative) {
		sources = slices.DeleteFunc(sources, func(source string) bool { return isCompiled(root, source) })
	}
	e.files = slices.Concat(sources, others)
	switch len(sources) {
	case 0:
		e.flaw = "its folder has no " + strings.Join(sourceNames(), ", ") + " or executable bot" + nearMisses(others)
	case 1:
		e.Source, e.flaw = sources[0], flawOf(root, sources[0])
	default:
		e.flaw = fmt.Sprintf("its folder has %d bots, and must have one: %s", len(sources), someOf(sources))
	}
	return sources
}

// isCompiled reports whether a file is what compiling a source left behind.
func isCompiled(root *os.Root, source string) bool {
	info, err := root.Stat(source)
	if toolchain.LanguageOf(source) != nil || err != nil || !info.Mode().IsRegular() {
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
	case toolchain.LanguageOf(source) == nil && info.Mode()&0o111 == 0 && runtime.GOOS != "windows":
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
