package shell

import "testing"

func TestWordsAreQuotedForEachShell(t *testing.T) {
	for _, c := range []struct{ word, posix, windows string }{
		{"limited:slots=2", "limited:slots=2", "limited:slots=2"},
		{"", "''", `""`},
		{`C:\bin\memarena.exe`, `'C:\bin\memarena.exe'`, `C:\bin\memarena.exe`},
		{`mine='.\bot.exe'`, `'mine='\''.\bot.exe'\'''`, `"mine='.\bot.exe'"`},
		{`my class\`, `'my class\'`, `"my class\\"`},
		{`a"b`, `'a"b'`, `"a""b"`},
		{"$(x)`”", "'$(x)`”'", "\"`$(x)```”\""},
		{"a\x1bb", `$'a\033b'`, `"a\x1bb"`},
	} {
		if got := printablePOSIXWord(c.word); got != c.posix {
			t.Errorf("%q for POSIX: got %s, want %s", c.word, got, c.posix)
		}
		if got := windowsWord(c.word); got != c.windows {
			t.Errorf("%q for Windows: got %s, want %s", c.word, got, c.windows)
		}
	}
}
