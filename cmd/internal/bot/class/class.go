// Package class makes bots of a class's hand-ins. [Find] turns patterns into
// entries, each with a name and its one source file. A [Workshop] builds them,
// and confines them and any other bot that is to be.
package class

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/child/build"
)

// An Entry is one hand-in.
type Entry struct {
	Name   string
	Dir    string // relative if it is below the current folder
	Source string // from Dir, with forward slashes; empty if it has not exactly one
	flaw   string // why it cannot be built, if that is already known
}

// Find returns an entry for each folder that the patterns match, and notes for
// the user. No entry gets a name that is taken, and the names do not depend on
// the order of the patterns.
func Find(patterns, taken []string) (entries []Entry, notes []string, err error) {
	folders, notes, err := match(patterns)
	if err != nil {
		return nil, nil, err
	}
	names := assignNames(folders, taken)
	for i, folder := range folders {
		entry := Entry{Name: names[i], Dir: folder}
		sources, others, err := filesIn(folder)
		entry.Source, entry.flaw = choose(folder, sources, others, err)
		entries = append(entries, entry)
		if entry.Name != folderName(folder) {
			notes = append(notes, fmt.Sprintf("the folder %s plays as %q, since its own name is taken or cannot be an entrant's", folder, entry.Name))
		}
		if len(folders) == 1 && len(sources) > 1 && topFolder(sources[0]) != topFolder(sources[len(sources)-1]) {
			notes = append(notes, fmt.Sprintf("%s is one entry; to enter each folder in it, write --bots '%s'", folder, filepath.Join(folder, "*")))
		}
	}
	return entries, notes, nil
}

func topFolder(source string) string { return source[:strings.IndexByte(source, '/')+1] }

// Record returns what a result says of an entry, which is the same on every machine.
func (e Entry) Record(timeout time.Duration, confined bool) arena.Bot {
	source := asUTF8(e.Source)
	var command []string
	switch build.LanguageOf(source) {
	case build.Cpp:
		command = []string{"g++", source}
	case build.Java:
		command = []string{"javac", source}
	case build.JavaScript:
		command = []string{"node", source}
	case build.Python:
		command = []string{"python3", source}
	default:
		command = []string{"./" + source}
	}
	return arena.Bot{Name: e.Name, Command: command, Dir: asUTF8(e.Dir), Timeout: timeout, Entry: true, Source: source, Sandbox: confined}
}

// asUTF8 lets a name from an old archive come back from JSON as it went in. Each bad byte becomes U+FFFD.
func asUTF8(name string) string { return string([]rune(name)) }

func folderName(folder string) string {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return folder
	}
	return filepath.Base(absolute)
}

// assignNames lets every folder that can keep its name do so, before it numbers the rest.
func assignNames(folders, taken []string) []string {
	used := map[string]bool{}
	for _, name := range taken {
		used[nameKey(name)] = true
	}
	names := make([]string, len(folders))
	for i, folder := range folders {
		name := printable(folderName(folder))
		family, _, hasParams := strings.Cut(name, ":")
		isSpec := hasParams && slices.ContainsFunc(taken, func(other string) bool { return nameKey(other) == nameKey(family) })
		if !used[nameKey(name)] && !isSpec && !strings.HasSuffix(nameKey(name), arena.SavedSuffix) {
			names[i] = name
			used[nameKey(name)] = true
		}
	}
	for i, folder := range folders {
		for number := 2; names[i] == ""; number++ {
			name := fmt.Sprintf("%.94s (%d)", printable(folderName(folder)), number)
			if !used[nameKey(name)] {
				names[i] = name
				used[nameKey(name)] = true
			}
		}
	}
	return names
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
