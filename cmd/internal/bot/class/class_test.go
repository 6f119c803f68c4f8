//go:build unix

package class

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"example.com/memarena/arena"
)

// inFolderOf makes files in a new current folder. A name that ends in * is executable.
func inFolderOf(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		path, executable := strings.CutSuffix(name, "*")
		mode := map[bool]os.FileMode{false: 0o666, true: 0o777}[executable]
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), mode))
		if err != nil {
			t.Fatal(err)
		}
	}
}

// find returns the entries of some patterns, and the notes on them.
func find(t *testing.T, patterns ...string) (entries []Entry, notes []string) {
	t.Helper()
	workshop, err := NewWorkshop(func(note string) { notes = append(notes, note) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { workshop.Close() })
	entries, err = workshop.Find(patterns, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return entries, notes
}

func TestAnEntrysOneSourceIsFound(t *testing.T) {
	inFolderOf(t, map[string]string{
		"secret":            "",
		"debris/a/b/Bot.JS": "", "debris/._bot.py": "", "debris/bot.py~": "", "debris/.git/bot": "", "debris/bot.dSYM/bot": "",
		"debris/env/pyvenv.cfg": "", "debris/env/bot.py": "", "debris/.ipynb_checkpoints/bot.py": "",
		"compiled/bot.cpp": "", "compiled/build/bot*": "\x7fELF\x00",
		"binary/bot/bot*": "\x7fELF\x00",
		"wrapped/bot.cpp": "", "wrapped/bot*": "#!/bin/sh",
		"plain/bot":             "#!/bin/sh",
		"renamed/hw/bot.py.txt": "", "renamed/hw/.DS_Store": "",
		"inside/v2.py": "", "outside/x": "", "pipe/x": "",
		"1st/bot.py": "", "1st/bot.c": "", "1st/main.py": "",
		"1st-built/bot*": "\x7fELF\x00", "1st-built/bot.c": "",
		"2nd/bot.c": "", "2nd/main.c": "",
		"3rd/src/MAIN.java": "", "3rd/src/Deck.java": "", "3rd/old.zip": "",
		"4th/mine.cc": "", "4th/mine.h": "", "4th/old.zip": "",
		"5th/hw.ZIP": zipOf(t, member{name: "bot.js"}), "5th/report.pdf": "",
		"mains/main.py": "", "mains/main.js": "",
		"unclear/a.py": "", "unclear/b.py": "",
		"zips/1.zip": "", "zips/2.zip": "",
		"v1.2.py": "", "v1.zip/bot.py": "",
	})
	err := errors.Join(os.Symlink("v2.py", "inside/bot.py"), os.Symlink("../secret", "outside/bot.cpp"), os.Symlink("debris", "linked"),
		syscall.Mkfifo("pipe/bot.py", 0o666))
	if err != nil {
		t.Fatal(err)
	}
	const names = "bot.py, bot.js, bot.cpp, Bot.java, bot.c"
	want := [][4]string{
		{"1st", "1st", "bot.py", ""},
		{"1st-built", "1st-built", "bot", ""},
		{"2nd", "2nd", "bot.c", ""},
		{"3rd", "3rd", "src/MAIN.java", ""},
		{"4th", "4th", "mine.cc", ""},
		{"5th", "5th", "bot.js", ""},
		{"binary", "binary", "bot/bot", ""},
		{"compiled", "compiled", "bot.cpp", ""},
		{"debris", "debris", "a/b/Bot.JS", ""},
		{"inside", "inside", "bot.py", ""},
		{"linked", "linked", "a/b/Bot.JS", ""},
		{"mains", "mains", "", "it has main.js and main.py; rename the one to run as one of " + names},
		{"outside", "outside", "bot.cpp", "bot.cpp is a link that is broken, or leads out of its folder"},
		{"pipe", "pipe", "bot.py", "bot.py is not a plain file"},
		{"plain", "plain", "bot", "bot is not executable; chmod +x it"},
		{"renamed", "renamed", "", "it has no " + names + " or executable bot, but only hw/bot.py.txt"},
		{"unclear", "unclear", "", "it has a.py and b.py; rename the one to run as one of " + names},
		{"v1.2", "v1.2.py", "v1.2.py", ""},
		{"v1.zip", "v1.zip", "bot.py", ""},
		{"wrapped", "wrapped", "", "it has bot and bot.cpp; hand in only one"},
		{"zips", "zips", "", "it has 1.zip and 2.zip; hand in only one"},
	}
	entries, notes := find(t, "*", "./plain")
	var got [][4]string
	for _, e := range entries {
		got = append(got, [4]string{e.Name, e.Dir, e.Source, e.flaw})
	}
	const note = "bots enters only folders, zips and sources, and leaves out 1 file: secret"
	if !slices.Equal(got, want) || !slices.Equal(notes, []string{note}) {
		t.Errorf("got %q, %q", got, notes)
	}
}

func TestPatterns(t *testing.T) {
	inFolderOf(t, map[string]string{"c/a[1]/x": "", "c/a1/x": "", "c/.old/x": "", "c/__MACOSX/a1/x": "", "c/b/hw/x": "", "e/*/x": "", "e/Ada/x": "",
		"f/Ada/x": "", "f/Ada.zip": "", "f/Bob [2].c": "", "f/._Bob.c": "", "f/Cy.rar": "", "g [26]/Ada/x": ""})
	for pattern, want := range map[string]string{
		"c/*":         "c/a1 c/a[1] c/b",
		"c/*/*":       "c/b/hw",
		"c/a[1]":      "c/a1 c/a[1]",
		"e/*":         "e/* e/Ada",
		"c/a[[]1]":    "c/a[1]",
		"c/.o*":       "c/.old",
		"c/\uFFFD1":   "c/a1",
		"f/*":         "f/Ada f/Ada.zip f/Bob [2].c",
		"f/*/":        "f/Ada",
		"f/Bob [2].c": "f/Bob [2].c",
		"g [[]26]/*":  "g [26]/Ada",
		"g [26]/*":    `bots: "g [26]/*" matches nothing; [...] stands for one character, so write [[] for a [ itself`,
		"d/*":         `bots: "d/*" matches nothing`,
		"f/C*":        `bots: "f/C*" matches no folder, zip or source, but only f/Cy.rar`,
		"c/[":         `bots: "c/[" is not a pattern: a [ is not closed; write [[] for a [ itself`,
	} {
		folders, _, err := match([]string{pattern})
		got := strings.Join(folders, " ")
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}

func TestNamesThatClashAreNumbered(t *testing.T) {
	long := strings.Repeat("é", 101)
	var folders, want []string
	for _, pair := range [][2]string{
		{"a/Alex", "Alex (3)"}, {"a/Alex (2)", "Alex (2)"}, {"a/ada", "ada"}, {"b/ADA", "ADA (2)"}, {"b/Zoe\u0308", "Zoe\u0308"}, {"c/Zoë", "Zoë (2)"},
		{"c/alex:x=1", "alex:x=1 (2)"}, {"c/12:30", "12:30"}, {"c/me@saved", "me@saved (2)"}, {"c/ a\nb ", "a b"}, {"c/ ", "entry"},
		{"c/caf\xe9", "caf\uFFFD"}, {"c/" + long, long[:200]}, {"d/" + long, long[:188] + " (2)"},
	} {
		folders, want = append(folders, pair[0]), append(want, pair[1])
	}
	got := assignNames(folders, []string{"alex"}, nil)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEntryKeepsTheNameOfItsOwnFolder(t *testing.T) {
	inFolderOf(t, map[string]string{"A/Sam/x": "", "B/Sam/x": "", "C/Sam/x": "", "A/Sam.zip": "", "B/Sam.py": ""})
	entry := func(name, dir string) arena.Bot { return arena.Bot{Name: name, Dir: dir, Entry: true} }
	for _, c := range []struct {
		saved        []arena.Bot
		folder, want string
	}{
		{[]arena.Bot{entry("Sam", "A/Sam"), entry("Sam (2)", "B/Sam")}, "B/Sam", "Sam (2)"},
		{[]arena.Bot{entry("Sam", "A/Sam"), entry("Sam (2)", "B/Sam")}, "C/Sam", "Sam (3)"},
		{[]arena.Bot{entry("Sam", "A/Sam")}, "B/Sam", "Sam (2)"},
		{[]arena.Bot{entry("Sam", "moved/Sam")}, "B/Sam", "Sam"},
		{[]arena.Bot{entry("Sam", "moved/Sam"), entry("Sam (2)", "gone/Sam")}, "B/Sam", "Sam (3)"},
		{[]arena.Bot{entry("Sam", "A/Sam.zip"), entry("Sam (2)", "B/Sam.py")}, "B/Sam.py", "Sam (2)"},
		{[]arena.Bot{entry("Sam", "A/Sam.zip")}, "B/Sam.py", "Sam (2)"},
		{[]arena.Bot{entry("Sam", "moved/Sam.py")}, "B/Sam.py", "Sam"},
		{[]arena.Bot{entry("Ada", "B/Sam")}, "B/Sam", "Sam"}, // as when both were entered as "."
	} {
		if got := assignNames([]string{c.folder}, nil, c.saved)[0]; got != c.want {
			t.Errorf("%s beside %v: got %s, want %s", c.folder, c.saved, got, c.want)
		}
	}
}

func TestAFingerprintFollowsEveryFileThatIsNotPassedOver(t *testing.T) {
	files := map[string]string{"e/bot": "#!/bin/sh"}
	for i := range mostNamed + 10 {
		files[fmt.Sprintf("e/data/%03d", i)] = ""
	}
	inFolderOf(t, files)
	take := func() arena.Fingerprint {
		entries, _ := find(t, "e")
		fingerprint, err := entries[0].Fingerprint()
		if err != nil || len(fingerprint) != mostNamed+1 {
			t.Fatalf("got %d hashes, %v", len(fingerprint), err)
		}
		return fingerprint
	}
	for i, c := range []struct {
		change func() error
		counts bool
	}{
		{func() error { return os.Chmod("e/bot", 0o777) }, true},
		{func() error { return os.WriteFile("e/data/000", []byte("1"), 0o666) }, true},
		{func() error { return os.WriteFile("e/data/055", []byte("1"), 0o666) }, true},
		{func() error { return os.Rename("e/data/059", "e/data/060") }, true},
		{func() error { return os.Symlink("bot", "e/link") }, true},
		{func() error { return syscall.Mkfifo("e/pipe", 0o666) }, true},
		{func() error { return os.WriteFile("e/.DS_Store", nil, 0o666) }, false},
		{func() error { return os.CopyFS("e/__pycache__", os.DirFS("e/data")) }, false},
	} {
		before := take()
		if err := c.change(); err != nil {
			t.Fatal(err)
		}
		if maps.Equal(before, take()) == c.counts {
			t.Errorf("change %d: want it to count: %v", i, c.counts)
		}
	}
}
