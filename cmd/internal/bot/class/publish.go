package class

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const separator = string(filepath.Separator)

var (
	// madeFolder follows the workshop's own in a path.
	madeFolder = regexp.MustCompile(`\.\.\.[/\\](?:built|scratch)-\d+`)
	// pathFolders are those of an absolute path, or of one whose start has been hidden.
	pathFolders = regexp.MustCompile(`(^|file://|[\s"'(\[=:,<‘])(\.\.\.|/[^\s/"']+)(?:[/\\][^\s/\\"']+)*[/\\]`)
)

// publisher returns a function that takes this machine's folders out of what an
// entry or its compiler wrote. The entry's own files keep their paths within it.
func publisher(entry, workshop string) func(string) string {
	here, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	var swaps [][2]string
	for _, spelt := range spellings(entry) {
		swaps = append(swaps, [2]string{spelt + separator, ""}, [2]string{spelt, "."})
		swaps = append(swaps, [2]string{filepath.Dir(spelt), "..."})
	}
	// These are known by name, since they may hold spaces.
	for _, spelt := range slices.Concat(spellings(workshop), spellings(here), spellings(home)) {
		swaps = append(swaps, [2]string{spelt, "..."})
	}
	slices.SortStableFunc(swaps, func(a, b [2]string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	var pairs []string
	for _, swap := range swaps {
		if filepath.Dir(swap[0]) != swap[0] { // The root is in every path.
			pairs = append(pairs, swap[0], swap[1])
		}
	}
	known := strings.NewReplacer(pairs...)
	return func(text string) string {
		text = madeFolder.ReplaceAllString(known.Replace(text), "...")
		return pathFolders.ReplaceAllStringFunc(text, hideFolders)
	}
}

// hideFolders leaves alone what only looks like a path, such as a regular expression.
func hideFolders(found string) string {
	parts := pathFolders.FindStringSubmatch(found)
	before, top := parts[1], parts[2]
	if top != "..." && !isFolder(top) {
		return found
	}
	return before + ".../"
}

// spellings are a folder's absolute path, with its links and without.
func spellings(folder string) []string {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil
	}
	direct, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return []string{absolute}
	}
	return []string{absolute, direct}
}

// firstLines cuts a compiler's message to what a result keeps.
func firstLines(text string) string {
	const most = 4000
	if len(text) <= most {
		return text
	}
	return text[:cmp.Or(strings.LastIndexByte(text[:most], '\n')+1, most)] + "..."
}
