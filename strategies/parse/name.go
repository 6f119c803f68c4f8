package parse

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Name refuses text that cannot name a player in a table.
func Name(what, text string) error {
	unprintable := !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl)
	if text == "" || unprintable || utf8.RuneCountInString(text) > 100 {
		return fmt.Errorf("%s must be 1 to 100 printable characters, not %.60q", what, text)
	}
	return nil
}
