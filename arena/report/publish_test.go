package report

import (
	"strings"
	"testing"

	"example.com/memarena/strategies/game"
)

func TestOnlyTheLineOfAnErrorIsPublished(t *testing.T) {
	for _, c := range []struct {
		kind      game.FaultKind
		log, want string
	}{
		{game.FaultBuild, "bot.cpp: In function 'int main()':\nbot.cpp:3:5: error: 'x' was not declared\n    3 | x;\nbot.cpp:9:1: error: more", "bot.cpp:3:5: error: 'x' was not declared"},
		{game.FaultBuild, "/usr/bin/ld: /tmp/cc1.o: in function `main':\nbot.cpp:(.text+0x5): undefined reference to `f()'\ncollect2: error: ld returned 1", "bot.cpp:(.text+0x5): undefined reference to `f()'"},
		{game.FaultCrash, "0 1 1 0\nTraceback (most recent call last):\n  File \"/home/t/bot.py\", line 1\n    raise ValueError(1)\nKeyError: 3", "KeyError: 3"},
		{game.FaultCrash, "FileNotFoundError: No such file: '/home/Jo Li/class/Ada/words.txt'", "FileNotFoundError: No such file: '.../words.txt'"},
		{game.FaultCrash, "    throw new Error('no');\n    ^\n\nError: no\n    at main (/home/t/bot.js:1:1)\n\nNode.js v20.1.0", "Error: no"},
		{game.FaultCrash, "Exception in thread \"main\" java.lang.NullPointerException\r\n\tat Bot.main(Bot.java:3)", `Exception in thread "main" java.lang.NullPointerException`},
		{game.FaultCrash, "ValueError: " + strings.Repeat("0 1 ", 900), "ValueError: " + strings.Repeat("0 1 ", 27)},
		{game.FaultCrash, "0 1 1 0\n1 0 0 1", ""},
		{game.FaultTimeout, "KeyError: 3, which it caught", ""},
	} {
		if got := errorLine(game.Fault{Kind: c.kind, Log: c.log}); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
