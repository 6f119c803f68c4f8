// Package class makes bots of a class's hand-ins. A [Workshop] turns patterns into
// entries, each with a name and its one source file. It builds them, and confines
// them and any other bot that is to be.
package class

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/child/toolchain"
)

// An Entry is one hand-in.
type Entry struct {
	Name   string
	Dir    string // its folder, zip or loose source; relative if it is below the current folder
	Source string // from its folder or the top of its zip, with forward slashes; empty if it has not exactly one
	File   string // the path of that source, or of the zip, as it was handed in

	folder string   // Dir, or the private folder that it was unpacked in
	flaw   string   // why it cannot be built, if that is already known
	files  []string // all that the search for its source found, sources first
	others []string // those that are sound sources of the same language
}

// Find returns an entry for each hand-in that the patterns match. No entry gets a
// name that is taken, nor that of another hand-in among the bots of a saved run.
// The names do not depend on the order of the patterns.
func (w *Workshop) Find(patterns, taken []string, saved []arena.Bot) (entries []Entry, err error) {
	paths, leftOut, err := match(patterns)
	if err != nil {
		return nil, err
	}
	if len(leftOut) > 0 {
		w.note(fmt.Sprintf("bots enters only folders, zips and sources, and leaves out %s: %s",
			display.Count(len(leftOut), "file"), display.List(leftOut)))
	}
	names := assignNames(paths, taken, saved)
	for i, path := range paths {
		entry := Entry{Name: names[i], Dir: path}
		sources, err := entry.open(w.Dir)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
		if entry.Name != ownName(path) {
			w.note(fmt.Sprintf("%s plays as %q, since its own name is taken or cannot be an entrant's",
				path, entry.Name))
		}
		mayBeClass := len(paths) == 1 && len(sources) > 1
		if mayBeClass && entry.File != "" {
			w.note(entry.File + " is one entry; if it holds a class, unzip it first")
		} else if mayBeClass {
			w.note(fmt.Sprintf("%s is one entry; to enter each hand-in in it, write --bots '%s'",
				path, filepath.Join(path, "*")))
		}
	}
	return entries, nil
}

// Named returns the path of a hand-in that the patterns match, and whose own name is the one given.
func Named(patterns []string, name string) (path string, found bool) {
	paths, _, _ := match(patterns) // A class that cannot be read has no such hand-in.
	for _, path := range paths {
		if strings.EqualFold(ownName(path), name) {
			return path, true
		}
	}
	return "", false
}

// open searches a hand-in, and returns what may be its source. A zip or a loose source first gets
// a folder of its own inside temp, so that it can be given that to read and not its classmates'.
func (e *Entry) open(temp string) ([]string, error) {
	e.File = e.Dir
	if isFolder(e.Dir) {
		e.File, e.folder = "", e.Dir
		sources := e.search()
		if e.Source != "" {
			e.File = filepath.Join(e.Dir, e.Source)
		}
		if !isZip(e.Source) || e.flaw != "" {
			return sources, nil
		}
	}
	folder, err := os.MkdirTemp(temp, "entry-")
	if err != nil {
		return nil, err
	}
	*e = Entry{Name: e.Name, Dir: e.Dir, File: e.File, folder: folder}
	err = unpack(e.File, folder)
	if isDiskTrouble(err) {
		return nil, fmt.Errorf("cannot unpack %s in %s: %w", e.File, temp, err)
	}
	if err != nil {
		e.flaw = fmt.Sprintf("%s cannot be opened: %v", asUTF8(filepath.Base(e.File)), causeOf(err))
		return nil, os.RemoveAll(folder)
	}
	sources := e.search()
	if isZip(e.Source) {
		e.flaw = fmt.Sprintf("its zip holds another, %s; zip the source itself", e.Source)
	}
	return sources, nil
}

// Record returns what a result says of an entry, which is the same on every machine.
func (e Entry) Record(timeout time.Duration, confined bool) arena.Bot {
	source := asUTF8(e.Source)
	command := []string{"./" + source}
	if language := toolchain.LanguageOf(source); language != nil {
		command = []string{language.Tools[0], source}
	}
	return arena.Bot{
		Name: e.Name, Command: command, Dir: asUTF8(e.Dir), Timeout: timeout,
		Entry: true, Source: source, Sandbox: confined,
	}
}

// asUTF8 lets a name from an old archive come back from JSON as it went in. Each bad byte becomes U+FFFD.
func asUTF8(name string) string { return string([]rune(name)) }
