package parse

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestTextGoesByTheMarkAlone(t *testing.T) {
	for saved, want := range map[string]string{
		"":                              "",
		"é\n":                           "é\n",
		"\ufeffa\r\nb\rc\r\r\n":         "a\nb\nc\n\n",
		"\xff\xfe\xe9\x00\r\x00\n\x00":  "é\n",
		"\xfe\xff\x00\xe9\x00\r\x00b":   "é\nb",
		"a\x00b\x00":                    "a\x00b\x00",
		"\x00a\x00b":                    "\x00a\x00b",
		"caf\xe9 is Latin-1, not UTF-8": "caf\ufffd is Latin-1, not UTF-8",
	} {
		got, err := io.ReadAll(Text(iotest.OneByteReader(strings.NewReader(saved))))
		if string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v, want %q", saved, got, err, want)
		}
	}
}
