package class

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
)

// ownName is that of a folder, or of a file without its extension.
func ownName(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if isFolder(path) {
		return filepath.Base(path)
	}
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// assignNames gives each folder the name that it has in a saved run, or else its
// own if it can, before it numbers the rest.
func assignNames(folders, taken []string, saved []arena.Bot) []string {
	used := map[string]bool{}
	for _, name := range taken {
		used[nameKey(name)] = true
	}
	names := make([]string, len(folders))
	claim := func(i int, name string) {
		if names[i] == "" && !used[nameKey(name)] {
			names[i], used[nameKey(name)] = name, true
		}
	}
	for _, bot := range saved {
		if !bot.Entry {
			continue
		}
		if i := folderOf(bot, folders, saved); i >= 0 {
			claim(i, bot.Name)
		}
		used[nameKey(bot.Name)] = true
	}
	for i, folder := range folders {
		name := printable(ownName(folder))
		family, _, hasParams := strings.Cut(name, ":")
		isFamily := func(other string) bool { return nameKey(other) == nameKey(family) }
		isSpec := hasParams && slices.ContainsFunc(taken, isFamily)
		if !isSpec && !strings.HasSuffix(nameKey(name), arena.SavedSuffix) {
			claim(i, name)
		}
	}
	for i, folder := range folders {
		for number := 2; names[i] == ""; number++ {
			claim(i, fmt.Sprintf("%s%d)", numberedStem(folder), number))
		}
	}
	return names
}

func numberedStem(folder string) string { return fmt.Sprintf("%.94s (", printable(ownName(folder))) }

// folderOf returns which of the folders is that of a saved entry, or -1. If the
// saved one is gone, as when a class has moved, its name alone may tell.
func folderOf(entry arena.Bot, folders []string, saved []arena.Bot) int {
	var namesakes []int
	for i, folder := range folders {
		if !isNamedAfter(entry, folder) {
			continue
		}
		if asUTF8(folder) == entry.Dir || files.Same(folder, entry.Dir) {
			return i
		}
		namesakes = append(namesakes, i)
	}
	if len(namesakes) != 1 || isHandIn(entry.Dir) {
		return -1
	}
	isRival := func(other arena.Bot) bool {
		return other.Name != entry.Name && isNamedAfter(other, folders[namesakes[0]])
	}
	if slices.ContainsFunc(saved, isRival) {
		return -1
	}
	return namesakes[0]
}

func isNamedAfter(entry arena.Bot, folder string) bool {
	isNumbered := strings.HasPrefix(entry.Name, numberedStem(folder))
	return entry.Entry && (entry.Name == printable(ownName(folder)) || isNumbered)
}

// nameKey is equal for names that a spec or a reader could not tell apart.
func nameKey(name string) string {
	return cases.Fold().String(strings.ToLower(norm.NFC.String(strings.TrimSpace(name))))
}

// printable returns a name as any bot's must be: 1 to 100 printable characters, with no spaces at its ends.
func printable(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, asUTF8(name))
	name = strings.TrimSpace(fmt.Sprintf("%.100s", name))
	if name == "" {
		return "entry"
	}
	return name
}
