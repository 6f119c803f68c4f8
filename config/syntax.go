package config

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	maxSettingsMiB = 1
	maxKeys        = 2000 // room for a bot in every place of a roster
)

// leadingZero finds a count such as 010, which TOML would refuse.
var leadingZero = regexp.MustCompile(`(?im)^([ \t]*["']?[a-z_-]+["']?[ \t]*=[ \t]*)(0\d+)([ \t]*(?:#.*)?)$`)

// parseTOML reads a document in which odd counts stay text, as they were typed.
// TOML would read 10.000 as ten, in silence.
func parseTOML(data []byte) (document map[string]tomlValue, err error) {
	data = leadingZero.ReplaceAll(data, []byte(`$1"$2"$3`))
	var parser unstable.Parser
	var found survey
	parser.Reset(data)
	for parser.NextExpression() {
		found.visit(parser.Expression())
		if found.keys > maxKeys {
			return nil, fmt.Errorf("the file is over the limit of %d keys", maxKeys)
		}
	}

	var quoted []byte
	var copied uint32
	for _, at := range found.grouped {
		quoted = fmt.Appendf(quoted, `%s"%s"`, data[copied:at.Offset], parser.Raw(at))
		copied = at.Offset + at.Length
	}
	if err := toml.Unmarshal(append(quoted, data[copied:]...), &document); err != nil {
		return nil, explainSyntax(err, data)
	}
	return document, nil
}

// A survey is what must be known of a document before it is decoded.
type survey struct {
	keys    int
	grouped []unstable.Range // the numbers that end in .000
}

func (s *survey) visit(node *unstable.Node) {
	switch {
	case node.Kind == unstable.Key:
		s.keys++
	case node.Kind == unstable.Float && bytes.HasSuffix(node.Data, []byte(".000")):
		s.grouped = append(s.grouped, node.Raw)
	}
	for children := node.Children(); children.Next(); {
		s.visit(children.Node())
	}
}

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
