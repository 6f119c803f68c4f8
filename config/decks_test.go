package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

func withDecks(t testing.TB, text string) (config.Run, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "decks.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	settings, err := config.Load(config.Sources{Isolated: true, Flags: flags{"decks": {path}}, Specs: []string{"alex"}})
	if err != nil {
		return config.Run{}, err
	}
	return settings.Resolve(strategies.Builtin())
}

func TestDecksAsPeopleWriteThem(t *testing.T) {
	const clean = "cat,red fox,7,cat,7,red fox\n0,1,2,2,0,1\n"
	want, err := withDecks(t, clean)
	if table := want.Plan.Tables[0]; err != nil || table.Pairs != 3 || table.Seeds.String() != "0..1" || want.Plan.Dealer != "custom" || len(want.Notes) > 0 {
		t.Fatalf("the clean file gives %+v, %v", want, err)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	forms := []string{
		wide, "\ufeff" + clean, strings.TrimSpace(clean), "# my my decks\n###\n#note\n\n" + clean + ",,,\n// the end\n",
		"cat \"red fox\" 7 cat 7 \"red fox\"\n0  1 2\u00a02 0 1\n",
		"a A # a # A\n0 1 2 2 0 1,,\n", "# A a # a A\n0 1 2 2 0 1\n",
		"#f00 #0f0 #00f #f00 #00f #0f0 # one, two\n# a note\n0\t1 2 2 0 1\n",
		"\"a, b\",\"say \"\"hi\"\"\",5\" nail,\"a, b\",5\" nail,\"say \"\"hi\"\"\"\n0, 1, 2, 2, 0, 1\n",
		"Cat,red fox,7,CAT,7,Red Fox\n0,1,2,2,0,1\n",
	}
	for _, change := range [][2]string{{"\n", "\r\n"}, {"\n", "\r"}, {",", ";"}, {",", "\t"}, {",", " , "}, {"\n", ",,\n"}, {"\n", " # a note\n"}, {"7", `"7"`}, {"2", `"2"`}} {
		forms = append(forms, strings.ReplaceAll(clean, change[0], change[1]))
	}
	for _, form := range forms {
		if got, err := withDecks(t, form); err != nil || got.Plan.Decks.Hash != want.Plan.Decks.Hash || len(got.Notes) > 0 {
			t.Errorf("%q: got %+v, %v", form, got.Notes, err)
		}
	}

	const spaced = "cat fox 7 cat 7 fox\n0 1 2 2 0 1\n"
	for title, rest := range map[string]string{
		"Decks for Friday":                "\n\ncard 1,card 2,card 3,card 4,card 5,card 6\n" + clean,
		"Decks for the class of the year": "\n" + spaced,
		"Decks; Friday, room 4":           "\n" + spaced,
	} {
		got, err := withDecks(t, title+rest)
		noted := strings.Contains(fmt.Sprint(got.Notes), fmt.Sprintf("%q is taken for a title", title))
		if err != nil || got.Plan.Decks.Hash != want.Plan.Decks.Hash || !noted {
			t.Errorf("under %q: got %q, %v", title, got.Notes, err)
		}
	}
}

func TestBadDecksNameTheLineAndTheCard(t *testing.T) {
	for text, want := range map[string]string{
		"a b a b\n\na b a c\n":                      `line 3: the card "b" stands once`,
		"a b a c\na b a b\n":                        `line 1: the card "b" stands once`,
		"a b a b\na b c d\n":                        `line 2: the card "a" stands once`,
		"a,a,a,b # one short\n":                     `line 1: the card "a" stands 3 times`,
		"a b a b\na a\n":                            "line 2: this deck has 2 cards, and the first 4",
		"#1 #2 #1 #2\n#1 #2 #2 #3\n":                "line 2 starts as some cards do",
		"dog,Hund\ncat,Katze\ntaxi,Taxi\n":          "give --pairs 3",
		"taxi,Taxi\ndog,Hund\ncat,Katze\n":          "give --pairs 3",
		"dog;Hund\ncat;Katze\n":                     "give --pairs 2",
		"a,b,c,d\ne,f,g,h\nx,X,y,Y\n":               "several lines above line 3",
		"#f00 #0f0 #f00 #0f0\n#f00 #f00 #0f0 0f0\n": "line 2 starts as some cards do",
		"#f00 red red blue\nred #0f0 red #0f0\n":    "line 1 starts as some cards do",
		"* # * #\n# * # +\n":                        "line 2 starts as some cards do",
		"the best of the best\na b a b\n":           "if the line is a title",
		"a b a b\na, b, a,b\n":                      "cards are split at ' ', as on line 1",
		"a," + strings.Repeat(" ", 10_000) + "x" + strings.Repeat(`"`, 10_000): "no line on which",
		strings.Repeat("a ", 4_000_000):                                        "line 1: a deck may have up to 1000000 pairs",
		"a b c d\n":                                                            "no line on which each card stands twice",
		"":                                                                     "no line on which each card stands twice",
		"a\x00 \x00a\x00":                                                      "save it as UTF-8",
	} {
		if _, err := withDecks(t, text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzDecks(f *testing.F) {
	f.Add("title\n\"a, b\";c;c;\"a, b\" # note\n[0 1 0 1]\n")
	f.Fuzz(func(t *testing.T, text string) {
		if run, err := withDecks(t, text); err == nil && run.Plan.Tables[0].Seeds.Count() != int64(run.Plan.Decks.Count) {
			t.Errorf("got %+v", run.Plan)
		}
	})
}
