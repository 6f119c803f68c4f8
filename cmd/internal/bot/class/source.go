package class

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/child/toolchain"
)

const (
	maxFiles = 100_000
	maxBytes = 4 << 30 // All are read for the fingerprint.
)

var errTooBig = errors.New("it holds over 100,000 files, or over 4 GiB")

// preferences say which files may be an entry's source. The first that fits any file decides.
var preferences = []func(file string) bool{isBot, hasEntryName, isMain, isSource, isZip}

func isBot(file string) bool {
	if language := toolchain.LanguageOf(file); language != nil {
		return hasEntryName(file) && !language.Yields
	}
	name := strings.ToLower(path.Base(file))
	return name == "bot" || name == "bot.exe" && runtime.GOOS == "windows"
}

func hasEntryName(file string) bool {
	return isSource(file) && strings.EqualFold(path.Base(file), toolchain.LanguageOf(file).Entry)
}

func isMain(file string) bool {
	return isSource(file) && strings.EqualFold(path.Base(file), "main"+path.Ext(file))
}

func isSource(file string) bool { return toolchain.LanguageOf(file) != nil }

// filesIn returns a folder's files in order, apart from debris. It follows no link to a folder.
func filesIn(folder string) (files []string, err error) {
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
		files = append(files, filepath.ToSlash(below))
		return err
	})
	return files, err
}

func isVirtualEnvironment(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, "pyvenv.cfg"))
	return err == nil
}

// search finds the entry's files, and its one source or why it cannot be built.
// It returns all that may be that source.
func (e *Entry) search() []string {
	files, err := filesIn(e.folder)
	if err != nil {
		e.flaw = fmt.Sprintf("its folder cannot be searched: %v", causeOf(err))
		return nil
	}
	// Files are opened through the root, so that a link cannot bring in one of the teacher's.
	root, err := os.OpenRoot(e.folder)
	if err != nil {
		e.flaw = fmt.Sprintf("its folder cannot be read: %v", errors.Unwrap(err))
		return nil
	}
	defer root.Close()
	files = withoutLeftovers(root, files)
	var sources, rest []string
	for _, fits := range preferences {
		if slices.ContainsFunc(files, fits) {
			sources = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !fits(file) })
			rest = slices.DeleteFunc(slices.Clone(files), fits)
			files = slices.Concat(sources, rest)
			break
		}
	}
	e.files = files
	switch {
	case len(files) == 0:
		e.flaw = "it is empty"
	case len(sources) == 0:
		e.flaw = fmt.Sprintf("it has no %s or executable bot, but only %s", entryNames(), display.List(files))
	case len(sources) == 1:
		e.Source, e.flaw = sources[0], flawOf(root, sources[0])
		e.others = slices.DeleteFunc(rest, func(file string) bool {
			language := toolchain.LanguageOf(file)
			return language == nil || language != toolchain.LanguageOf(e.Source) || flawOf(root, file) != ""
		})
	case isBot(sources[0]) || hasEntryName(sources[0]) || isZip(sources[0]):
		e.flaw = fmt.Sprintf("it has %s; hand in only one", display.List(sources))
	default:
		e.flaw = fmt.Sprintf("it has %s; rename the one to run as one of %s", display.List(sources), entryNames())
	}
	return sources
}

func entryNames() string {
	var names []string
	for _, language := range toolchain.Languages {
		names = append(names, language.Entry)
	}
	return strings.Join(names, ", ")
}

// withoutLeftovers drops a compiled bot if a source is to be built in its place: there
// is a bot.cpp, or it is from another system than this Linux.
func withoutLeftovers(root *os.Root, files []string) []string {
	isNativeBot := func(file string) bool { return isBot(file) && isSource(file) && toolchain.LanguageOf(file).Native }
	if !slices.ContainsFunc(files, isSource) {
		return files
	}
	isRebuilt := slices.ContainsFunc(files, isNativeBot)
	return slices.DeleteFunc(files, func(file string) bool {
		if !isBot(file) || isSource(file) {
			return false
		}
		start := startOf(root, file)
		isForeign := runtime.GOOS == "linux" && !bytes.HasPrefix(start, []byte("\x7fELF"))
		return bytes.IndexByte(start, 0) >= 0 && (isRebuilt || isForeign)
	})
}

// startOf returns the first bytes of a plain file, or none if it cannot be read.
func startOf(root *os.Root, name string) []byte {
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := root.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start := make([]byte, 64)
	count, _ := file.Read(start)
	return start[:count]
}

func flawOf(root *os.Root, source string) string {
	info, err := root.Stat(source)
	switch {
	case err != nil:
		return source + " is a link that is broken, or leads out of its folder"
	case !info.Mode().IsRegular():
		return source + " is not a plain file"
	case !isSource(source) && !isZip(source) && info.Mode()&0o111 == 0 && runtime.GOOS != "windows":
		return source + " is not executable; chmod +x it"
	}
	file, err := root.Open(source)
	if err != nil {
		return fmt.Sprintf("%s cannot be read: %v", source, errors.Unwrap(err))
	}
	file.Close()
	return ""
}
