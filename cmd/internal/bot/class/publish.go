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
	// These folders are known by name, since they may hold spaces.
	var swaps [][2]string
	hide := func(folder, inside, itself string) {
		if filepath.Dir(folder) == folder { // The root is in every path.
			return
		}
		swaps = append(swaps, [2]string{folder + separator, inside})
		for _, end := range "\r\n\"':,) " {
			swaps = append(swaps, [2]string{folder + string(end), itself + string(end)})
		}
	}
	for _, folder := range spellings(entry) {
		hide(folder, "", ".")
		hide(filepath.Dir(folder), ".../", "...")
	}
	for _, folder := range slices.Concat(spellings(workshop), spellings(here), spellings(home)) {
		hide(folder, ".../", "...")
	}
	slices.SortStableFunc(swaps, func(a, b [2]string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	var pairs []string
	for _, swap := range swaps {
		pairs = append(pairs, swap[:]...)
	}
	known := strings.NewReplacer(pairs...)
	return func(text string) string {
		text = strings.TrimSuffix(known.Replace(text+"\n"), "\n")
		text = madeFolder.ReplaceAllString(text, "...")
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
