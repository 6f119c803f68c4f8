// Package shell quotes commands, for a person to paste or for a script.
package shell

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"example.com/memarena/arena/display"
)

// Words quotes each word for a POSIX shell, where it needs that, and joins them.
func Words(words ...string) string { return join(words, posixWord) }

// Command is words on one printable line, fit to be pasted into this system's shell.
func Command(words ...string) string {
	if runtime.GOOS == "windows" {
		return join(words, windowsWord)
	}
	return join(words, printablePOSIXWord)
}

// Variable is the word for an environment variable's value, in a POSIX shell or in PowerShell.
func Variable(name string) string {
	if runtime.GOOS == "windows" {
		return `"$env:` + name + `"`
	}
	return `"$` + name + `"`
}

func join(words []string, quote func(string) string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

var (
	barePOSIXWord   = regexp.MustCompile(`^[\w/.,:@%+-][\w/.,:@%+=-]*$`)
	bareWindowsWord = regexp.MustCompile(`^[\w/\\.:+=-]+$`)
)

func posixWord(word string) string {
	if barePOSIXWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func printablePOSIXWord(word string) string {
	if display.Line(word) == word {
		return posixWord(word)
	}
	escaped := []byte("$'")
	for _, b := range []byte(word) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			escaped = fmt.Appendf(escaped, `\%03o`, b)
		} else {
			escaped = append(escaped, b)
		}
	}
	return string(escaped) + "'"
}

// powerShellEscapes keeps what is special between double quotes as text. A name may be a student's.
var powerShellEscapes = strings.NewReplacer(`"`, `""`, "$", "`$", "`", "``", "“", "`“", "”", "`”", "„", "`„")

// windowsWord quotes for PowerShell. It uses double quotes, which cmd knows too.
func windowsWord(word string) string {
	if bareWindowsWord.MatchString(word) {
		return word
	}
	escaped := powerShellEscapes.Replace(display.Line(word))
	lastBackslashes := escaped[len(strings.TrimRight(escaped, `\`)):] // doubled, or they would escape the quote
	return `"` + escaped + lastBackslashes + `"`
}
