// Package class makes bots of a class's hand-ins. [Find] turns patterns into
// entries, each with a name and its one source file. A [Workshop] builds them,
// and confines them and any other bot that is to be.
package class

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/child/toolchain"
)

// An Entry is one hand-in.
type Entry struct {
	Name   string
	Dir    string   // relative if it is below the current folder
	Source string   // from Dir, with forward slashes; empty if it has not exactly one
	flaw   string   // why it cannot be built, if that is already known
	files  []string // all that the search for its source found, sources first
}

// Find returns an entry for each folder that the patterns match, and notes for
// the user. No entry gets a name that is taken, nor that of another folder among
// the bots of a saved run. The names do not depend on the order of the patterns.
func Find(patterns, taken []string, saved []arena.Bot) (entries []Entry, notes []string, err error) {
	folders, notes, err := match(patterns)
	if err != nil {
		return nil, nil, err
	}
	names := assignNames(folders, taken, saved)
	for i, folder := range folders {
		entry := Entry{Name: names[i], Dir: folder}
		sources := entry.search()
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
	command := []string{"./" + source}
	if language := toolchain.LanguageOf(source); language != nil {
		command = []string{language.Tools[0], source}
	}
	return arena.Bot{Name: e.Name, Command: command, Dir: asUTF8(e.Dir), Timeout: timeout, Entry: true, Source: source, Sandbox: confined}
}

// asUTF8 lets a name from an old archive come back from JSON as it went in. Each bad byte becomes U+FFFD.
func asUTF8(name string) string { return string([]rune(name)) }
