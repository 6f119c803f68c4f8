package gamelog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
)

// ours is a line of log_version 1, which every later release must read.
const ours = `{"strategy":"b","deck":[0,1,1,0],"flips":[0,1,1,2,0,3],"forgets":[[2,0]],"log_version":1,"seed":5,` +
	`"rules":{"pairs":2,"memory":1,"dealer":"uniform","known":1,"budget":9},"known":[3],"end":"done","turns":3,` +
	`"fingerprint":{"b.py":"00"}}`

const theirs = `{"strategy":"b","deck":["x","x"],"flips":[0,1]}`

func TestBadLinesAreNamed(t *testing.T) {
	for _, c := range []struct{ good, old, new, want string }{
		{theirs, theirs, `[` + theirs + `]`, "it must be a JSON object, not a JSON array"},
		{theirs, `}`, ``, "it is not one whole JSON object"},
		{theirs, `}`, `}{}`, "it is not one whole JSON object"},
		{theirs, `"flips"`, `"moves"`, `a game needs "strategy", "deck" and "flips"`},
		{theirs, `"b"`, `"B"`, `"B" differs only in case from the player "b"`},
		{theirs, `"b"`, `7`, `its "strategy" cannot be a JSON number`},
		{theirs, `"b"`, `"b\u001b[2J"`, "strategy must be 1 to 100 printable characters"},
		{theirs, `[0,1]`, `[0,null]`, `"flips" must be one flat list of whole numbers, but it holds null`},
		{theirs, `[0,1]`, `[[0,1]]`, `"flips" must be one flat list`},
		{theirs, `[0,1]`, `[0,1.5]`, `"flips" must be one flat list`},
		{theirs, `["x","x"]`, `[null,null]`, `"deck" must be one flat list`},
		{theirs, `["x","x"]`, `["x","X"]`, `the card "x" stands once`},
		{theirs, `["x","x"]`, `[]`, "a deck has no cards"},
		{theirs, `["x","x"]`, `[1,1,2,2]`, "this deck has 4 cards, and the first 2"},
		{theirs, theirs, ours, "lines with a log_version and lines without"},
		{ours, ours, theirs, "lines with a log_version and lines without"},
		{ours, `version":1`, `version":2`, "its log_version is 2"},
		{ours, `"budget":9`, `"budget":8`, "it has other rules than the lines before it: its budget is 8, not 9"},
		{ours, `[0,1,1,0]`, `[0,1,0,1]`, "seed 5 has another deal on line 1"},
		{ours, `"seed":5`, `"seed":-5`, "seed must be from 0"},
		{ours, `"seed":5,`, `"seed":6,"deck":[0,0,0,0],`, "a deck must hold each of the symbols"},
		{ours, `"known":[3]`, `"known":[4],"seed":6`, "known card 0 must be a card of the symbol 0"},
		{ours, `[[2,0]]`, `[[7,0]]`, "its forgets must be in order"},
		{ours, `[[2,0]]`, `[]`, `its end is "done" after 3 turns, but its flips give "over-memory" after 1`},
	} {
		text := c.good + "\n\n" + strings.Replace(c.good, c.old, c.new, 1) + "\n"
		_, _, err := parseLog("f", []byte(text), 0)
		if !strings.HasPrefix(fmt.Sprint(err), "f, line 3: "+c.want) {
			t.Errorf("%s for %s: got %v, want %s", c.new, c.old, err, c.want)
		}
	}
}

func TestALogOverTheLimitIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.jsonl")
	if err := os.WriteFile(path, nil, 0o600); err != nil || os.Truncate(path, sizeLimit+1) != nil {
		t.Fatal("cannot make the file")
	}
	if _, err := Read(path, 0); !strings.Contains(fmt.Sprint(err), "over the limit of 256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAFullLogStartsNoGame(t *testing.T) {
	k := &Keeper{log: &Log{path: "f"}, size: sizeLimit - 100}
	if err := k.CheckRoom(); !strings.Contains(fmt.Sprint(err), "near the limit of 256 MiB") {
		t.Errorf("got %v", err)
	}
}

// However a log was left or saved, a run goes on from its whole lines.
func TestARunMendsTheEndOfALog(t *testing.T) {
	utf16LE := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(ours + "\r\n")) {
		utf16LE += string([]byte{byte(unit), byte(unit >> 8)})
	}
	forms := []string{ours, ours + "\n", "\ufeff" + ours + "\r\n", utf16LE}
	for cut := 1; cut < len(ours); cut += 7 {
		forms = append(forms, ours+"\n"+ours[:cut])
	}
	plan := arena.Plan{Dealer: game.Uniform, Known: 1, Budget: 9, Tables: []arena.TablePlan{{Pairs: 2, Memory: 1}}}
	for _, form := range forms {
		path := filepath.Join(t.TempDir(), "log")
		if err := os.WriteFile(path, []byte(form), 0o644); err != nil {
			t.Fatal(err)
		}
		k, err := Open(path)
		if err == nil {
			err = k.Admit(plan, false)
		}
		if err != nil || k.write([]byte("next\n")) != nil || k.Close() != nil {
			t.Fatalf("%q: %v", form, err)
		}
		if text, _ := os.ReadFile(path); string(text) != ours+"\nnext\n" {
			t.Errorf("%q became %q", form, text)
		}
	}
}
