package parse

import (
	"strings"
	"testing"
)

func TestBackslashesInCommands(t *testing.T) {
	for text, want := range map[string][2]string{ // elsewhere, and on Windows
		`.\bot.exe`:                     {`.bot.exe`, `.\bot.exe`},
		`python bots\mine.py`:           {`python|botsmine.py`, `python|bots\mine.py`},
		`"C:\My Bots\a.exe" \\host\b c`: {`C:\My Bots\a.exe|\hostb|c`, `C:\My Bots\a.exe|\\host\b|c`},
		`say 'a\b' "\"hi\"" it\'s`:      {`say|a\b|"hi"|it's`, `say|a\b|"hi"|it's`},
	} {
		for i, windows := range []bool{false, true} {
			if words, err := command("command", text, windows); strings.Join(words, "|") != want[i] || err != nil {
				t.Errorf("%s: got %q, %v, want %s", text, words, err, want[i])
			}
		}
	}
}
