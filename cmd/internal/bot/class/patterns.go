package class

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies"
)

// match returns the hand-ins of all the patterns, sorted, each once, and the other files that they match.
func match(patterns []string) (handIns, leftOut []string, err error) {
	for _, pattern := range patterns {
		paths, err := glob(pattern)
		if err != nil {
			return nil, nil, fmt.Errorf("bots: %q is not a pattern: a [ is not closed; %s", pattern, bracketHint)
		}
		before := len(handIns)
		for _, path := range paths {
			if isHandIn(path) {
				handIns = append(handIns, spelling(path))
			} else {
				leftOut = append(leftOut, path)
			}
		}
		switch {
		case len(paths) == 0 && strings.Contains(pattern, "["):
			return nil, nil, fmt.Errorf("bots: %q matches nothing; [...] stands for one character, so %s",
				pattern, bracketHint)
		case len(paths) == 0:
			return nil, nil, fmt.Errorf("bots: %q matches nothing", pattern)
		case len(handIns) == before:
			return nil, nil, fmt.Errorf("bots: %q matches no folder, zip or source, but only %s",
				pattern, display.List(paths))
		}
	}
	slices.Sort(handIns)
	handIns = slices.Compact(handIns)
	if len(handIns) > strategies.MaxEntrants {
		return nil, nil, fmt.Errorf("bots matches %s, and a table has at most %d entrants",
			display.Count(len(handIns), "hand-in"), strategies.MaxEntrants)
	}
	return handIns, leftOut, nil
}

const bracketHint = "write [[] for a [ itself"

func isHandIn(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode().IsRegular() && (isZip(path) || isSource(path)))
}

// glob returns what a pattern matches, and the hand-in that has just that path, if there is one.
func glob(pattern string) ([]string, error) {
	paths, err := expand(pattern)
	if strings.HasSuffix(filepath.ToSlash(pattern), "/") { // As in a shell, this asks for folders alone.
		paths = slices.DeleteFunc(paths, func(path string) bool { return !isFolder(path) })
	}
	if isHandIn(pattern) {
		return append(paths, pattern), nil
	}
	return paths, err
}

// expand lets no wildcard match debris.
func expand(pattern string) ([]string, error) {
	rest, fromHome := strings.CutPrefix(pattern, "~/") // The quotes that keep * from a shell keep ~ from it too.
	home, err := os.UserHomeDir()
	if fromHome && err == nil {
		pattern = filepath.Join(home, rest)
	}
	// A result has U+FFFD for each byte of a name that is not UTF-8.
	pattern = filepath.Clean(strings.ReplaceAll(pattern, "\uFFFD", "?"))
	paths, err := filepath.Glob(pattern)
	asked := strings.Split(pattern, string(filepath.Separator))
	return slices.DeleteFunc(paths, func(path string) bool {
		for i, name := range strings.Split(path, string(filepath.Separator)) {
			if isDebris(name) && i < len(asked) && !isDebris(asked[i]) {
				return true
			}
		}
		return false
	}), err
}

// isDebris reports whether an archiver, an editor or a package manager made a file or folder.
func isDebris(name string) bool {
	name = strings.ToLower(name)
	made := []string{
		"__macosx", "__pycache__", "node_modules", "site-packages",
		"$recycle.bin", "thumbs.db", "desktop.ini", "paxheader",
	}
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".dsym") || strings.HasPrefix(name, "paxheaders.") ||
		slices.Contains(made, name)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// spelling gives a folder one path, however it was reached.
func spelling(folder string) string {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return folder
	}
	here, _ := os.Getwd() // Rel fails if there is none.
	relative, err := filepath.Rel(here, absolute)
	if err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return absolute
}
