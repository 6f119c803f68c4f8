package parse

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/kballard/go-shellquote"
)

// Command splits a command into words by POSIX quoting. Nothing is expanded.
// On Windows a backslash stands for itself, unless it comes before a quote.
func Command(name, text string) ([]string, error) {
	return command(name, text, runtime.GOOS == "windows")
}

var escapedQuoteOrBackslash = regexp.MustCompile(`\\["']|\\`)

func command(name, text string, keepBackslashes bool) ([]string, error) {
	const standIn = "\x00" // No command can hold it.
	shielded := escapedQuoteOrBackslash.ReplaceAllStringFunc(text, func(found string) string {
		if keepBackslashes && found == `\` {
			return standIn
		}
		return found
	})
	words, err := shellquote.Split(shielded)
	if err != nil {
		return nil, fmt.Errorf("%s %.80q: %s", name, text, strings.ToLower(err.Error()))
	}
	if len(words) == 0 {
		return nil, fmt.Errorf("%s is empty", name)
	}
	for i, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); strings.ContainsRune("“‘„", first) {
			return nil, fmt.Errorf("%s %.80q has curly quotes; use straight ones", name, text)
		}
		words[i] = strings.ReplaceAll(word, standIn, `\`)
	}
	return words, nil
}
