package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 1 << 20

// readText returns a file as UTF-8 with plain newlines, however an editor saved it.
func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: the file is over the limit of 1 MiB", path)
	}

	encoding := unicode.UTF8 // unless there is a byte-order mark
	if len(data) >= 2 && data[1] == 0 {
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if len(data) >= 2 && data[0] == 0 {
		encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	return oddCount.ReplaceAll(data, []byte(`$1"$2"$3`)), nil
}

// oddCount finds the counts that must reach us as they were typed: TOML refuses
// 010, and would silently read 10.000 as ten.
var oddCount = regexp.MustCompile(`(?im)^([ \t]*(?:pairs|games|seeds|known|workers|max[-_]turns)[ \t]*=[ \t]*)(0\d+|\d+\.000)([ \t]*(?:#.*)?)$`)

// explainSyntax adds the line to a TOML error, and the likely cause.
func explainSyntax(err error, data []byte) error {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	syntax, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return errors.New(message)
	}
	row, _ := syntax.Position()
	lines := strings.Split(string(data), "\n")
	line := strings.TrimSpace(lines[min(row, len(lines))-1])
	switch {
	case strings.ContainsAny(line, "“”‘’„"):
		message = `TOML needs straight quotes ("), not curly ones`
	case strings.ContainsAny(line, "\u00a0\u200b\ufeff"):
		message = "the line has a no-break or invisible space; type it again"
	case strings.Contains(message, "escape"):
		message += "; put a path with backslashes in 'single quotes'"
	case groupedDigits.MatchString(line):
		message = "write a big number as 10000 or 10_000, a fraction as 0.95, and a list as [8, 26]"
	case bareText.MatchString(line):
		message += `; text needs quotes, as in seeds = "0..99"`
	}
	if strings.HasPrefix(strings.ToLower(line), "salt") {
		line = "salt = ..." // It is a secret.
	}
	return fmt.Errorf("line %d, %.80q: %s", row, line, message)
}

var (
	groupedDigits = regexp.MustCompile(`^[\w-]+\s*=\s*\d+[, '] ?\d`)
	bareText      = regexp.MustCompile(`^[\w-]+\s*=\s*[^\s"'][^"']*$`)
)
