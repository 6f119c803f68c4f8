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
	})
	err := errors.Join(os.Symlink("v2.py", "inside/bot.py"), os.Symlink("../secret", "outside/bot.cpp"), os.Symlink("debris", "linked"),
		syscall.Mkfifo("pipe/bot.py", 0o666))
	if err != nil {
		t.Fatal(err)
	}
	want := [][4]string{
		{"binary", "binary", "bot/bot", ""},
		{"compiled", "compiled", "bot.cpp", ""},
		{"debris", "debris", "a/b/Bot.JS", ""},
		{"inside", "inside", "bot.py", ""},
		{"linked", "linked", "a/b/Bot.JS", ""},
		{"outside", "outside", "bot.cpp", "bot.cpp is a link that is broken, or leads out of its folder"},
		{"pipe", "pipe", "bot.py", "bot.py is not a plain file"},
		{"plain", "plain", "bot", "bot is not executable; chmod +x it"},
		{"renamed", "renamed", "", "its folder has no bot.py, bot.js, bot.cpp, Bot.java or executable bot; it has hw/bot.py.txt"},
		{"wrapped", "wrapped", "", "its folder has 2 bots, and must have one: bot, bot.cpp"},
	}
	entries, notes, err := Find([]string{"*/", "./plain"}, nil, nil)
	var got [][4]string
	for _, e := range entries {
		got = append(got, [4]string{e.Name, e.Dir, e.Source, e.flaw})
	}
	if err != nil || !slices.Equal(got, want) || !slices.Equal(notes, []string{"bots enters only folders, and leaves out 1 file: secret"}) {
		t.Errorf("got %+v, %q, %v", got, notes, err)
	}
}

func TestPatterns(t *testing.T) {
	inFolderOf(t, map[string]string{"c/a[1]/x": "", "c/a1/x": "", "c/.old/x": "", "c/__MACOSX/a1/x": "", "c/b/hw/x": "", "e/*/x": "", "e/Ada/x": ""})
	for pattern, want := range map[string]string{
		"c/*":       "c/a1 c/a[1] c/b",
		"c/*/*":     "c/b/hw",
		"c/a[1]":    "c/a1 c/a[1]",
		"e/*":       "e/* e/Ada",
		"c/a[[]1]":  "c/a[1]",
		"c/.o*":     "c/.old",
		"c/\uFFFD1": "c/a1",
		"d/*":       `bots: "d/*" matches no folder`,
		"c/a1/x":    `bots: "c/a1/x" matches only files, such as c/a1/x; an entry is the folder that holds a bot, unzipped`,
		"c/[":       `bots: "c/[" is not a pattern: a [ is not closed; write [[] for the character itself`,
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
	inFolderOf(t, map[string]string{"A/Sam/x": "", "B/Sam/x": "", "C/Sam/x": ""})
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
		entries, _, err := Find([]string{"e"}, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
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
