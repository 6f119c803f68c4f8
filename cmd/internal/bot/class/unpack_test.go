//go:build unix

package class

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/arena"
)

// A member is a file of a zip, stored as it is.
type member struct {
	name, text string
	mode       fs.FileMode
	flags      uint16
	size       uint64 // that the zip claims, if not the true one
}

func zipOf(t *testing.T, members ...member) string {
	t.Helper()
	var text strings.Builder
	archive := zip.NewWriter(&text)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Flags: m.flags}
		if m.mode != 0 {
			header.SetMode(m.mode)
		}
		create := archive.CreateHeader
		if m.size > 0 {
			create, header.UncompressedSize64, header.CompressedSize64 = archive.CreateRaw, m.size, uint64(len(m.text))
		}
		file, err := create(header)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(file, m.text)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestZipsAreUnpackedAsPeopleMakeThem(t *testing.T) {
	macBot := []member{{name: "bot", text: "\xcf\xfa\xed\xfe\x00"}, {name: "bot.c"}}
	for name, c := range map[string]struct {
		members []member
		want    string // its files, the source first
	}{
		"finder":   {[]member{{name: "hw/"}, {name: "hw/bot.py"}, {name: "__MACOSX/hw/._bot.py"}}, "hw/bot.py"},
		"windows":  {[]member{{name: `hw\`}, {name: `hw\data\a.txt`}, {name: `hw\main.py`}}, "hw/main.py hw/data/a.txt"},
		"explorer": {[]member{{name: "Zo\x89/w\x94rter.txt"}, {name: "Zo\x89/bot.py"}}, "Zoë/bot.py Zoë/wörter.txt"},
		"dropbox":  {[]member{{name: "/"}, {name: "./bot.js"}}, "bot.js"},
		"no modes": {[]member{{name: "bot", text: "#!/bin/sh"}}, "bot"},
		"linked":   {[]member{{name: "bot.py", text: "v2.py", mode: fs.ModeSymlink}, {name: "v2.py"}}, "bot.py v2.py"},
		"venv": {[]member{{name: "env/pyvenv.cfg"}, {name: "env/x.py"}, {name: "mine.py"},
			{name: "env/bin/python", text: "../../../python3", mode: fs.ModeSymlink}}, "mine.py"},
		"built on a mac": {macBot, map[bool]string{true: "bot.c", false: "bot bot.c"}[runtime.GOOS == "linux"]},
	} {
		t.Run(name, func(t *testing.T) {
			inFolderOf(t, map[string]string{"Ada.zip": zipOf(t, c.members...)})
			entries, _ := find(t, "*")
			e := entries[0]
			if e.Name != "Ada" || e.flaw != "" || e.Source != strings.Fields(c.want)[0] || strings.Join(e.files, " ") != c.want {
				t.Errorf("got %+v, want %s", e, c.want)
			}
		})
	}
}

func TestABadZipIsItsEntrysFault(t *testing.T) {
	var many, deep []member
	for i := range maxPacked + 1 {
		many = append(many, member{name: fmt.Sprint(i)})
	}
	for i := range maxPacked / 100 {
		deep = append(deep, member{name: fmt.Sprint(i, strings.Repeat("/a", 100))})
	}
	link := func(name, target string) member { return member{name: name, text: target, mode: fs.ModeSymlink} }
	whole := zipOf(t, member{name: "bot.py", text: "print(1)"})
	for name, c := range map[string]struct{ zip, want string }{
		"up":           {zipOf(t, member{name: "a/../../x.py"}), `Ada.zip cannot be opened: "a/../../x.py" leads out of its folder`},
		"windows up":   {zipOf(t, member{name: `..\x.py`}), `"../x.py" leads out of its folder`},
		"through link": {zipOf(t, link("a", ".."), member{name: "a/x.py"}), `"a/x.py": path escapes from parent`},
		"source link":  {zipOf(t, link("bot.py", "../x.py")), "bot.py is a link that is broken, or leads out of its folder"},
		"many":         {zipOf(t, many...), "over 10,000 files and folders"},
		"deep":         {zipOf(t, deep...), "over 10,000 files and folders"},
		"long":         {zipOf(t, member{name: strings.Repeat("a/", 512) + "b"}), "is over 1 KiB"},
		"big":          {zipOf(t, member{name: "a", size: maxUnpacked}, member{name: "b", text: "1"}), "over 256 MiB"},
		"overflowing":  {zipOf(t, member{name: "a", size: 1 << 63}, member{name: "b", size: 1 << 63}), "over 256 MiB"},
		"understated":  {zipOf(t, member{name: "a", text: "12", size: 1}), `"a": zip: not a valid zip file`},
		"twice":        {zipOf(t, member{name: "bot.py"}, member{name: "./bot.py"}), `"bot.py": file exists`},
		"password":     {zipOf(t, member{name: "bot.py", flags: 1}), "it has a password"},
		"cut short":    {whole[:len(whole)/2], "it is damaged, or is no zip"},
		"altered":      {strings.Replace(whole, "print(1)", "print(2)", 1), "checksum error"},
		"nested":       {zipOf(t, member{name: "hw.zip", text: whole}), "its zip holds another, hw.zip"},
		"empty":        {zipOf(t), "it is empty"},
	} {
		t.Run(name, func(t *testing.T) {
			inFolderOf(t, map[string]string{"Ada.zip": c.zip})
			entries, _ := find(t, "*")
			beside, _ := filepath.Glob(filepath.Join(entries[0].folder, "../x.py"))
			if !strings.Contains(entries[0].flaw, c.want) || len(beside) > 0 {
				t.Errorf("got %q and %q, want %s", entries[0].flaw, beside, c.want)
			}
		})
	}
}

func TestAHandInPastItsSizeIsNotRead(t *testing.T) {
	inFolderOf(t, map[string]string{"Ada.zip": ""})
	if err := os.Truncate("Ada.zip", maxHandIn+1); err != nil {
		t.Fatal(err)
	}
	if entries, _ := find(t, "*"); entries[0].flaw != "Ada.zip cannot be opened: it is over the limit of 64 MiB" {
		t.Errorf("got %+v", entries)
	}
}

func TestAZipsFingerprintIsThatOfItsFiles(t *testing.T) {
	bot, words := member{name: "bot.py", text: "1"}, member{name: "words.txt", text: "2"}
	inFolderOf(t, map[string]string{
		"a/bot.py": "1", "a/words.txt": "2", "b.zip": zipOf(t, bot, words), "c/hw.zip": zipOf(t, words, bot),
		"d.zip": zipOf(t, bot, member{name: "words.txt", text: "3"}),
	})
	entries, _ := find(t, "*")
	var all []arena.Fingerprint
	var same []bool
	for _, entry := range entries {
		fingerprint, err := entry.Fingerprint()
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, fingerprint)
		same = append(same, maps.Equal(fingerprint, all[0]))
	}
	if !slices.Equal(same, []bool{true, true, true, false}) {
		t.Errorf("got %v", all)
	}
}

func TestAZipOfAWholeClassIsPointedOut(t *testing.T) {
	inFolderOf(t, map[string]string{"all.zip": zipOf(t, member{name: "Ada/bot.py"}, member{name: "Bob/bot.py"})})
	if _, notes := find(t, "all.zip"); !slices.Equal(notes, []string{"all.zip is one entry; if it holds a class, unzip it first"}) {
		t.Errorf("got %q", notes)
	}
}
