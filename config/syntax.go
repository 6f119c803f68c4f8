package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

const maxKeys = 2000 // room for a bot in every place of a roster

// topKeys returns the keys at the top of a document, as they are spelt. It refuses
// what viper would lose in silence: one of two keys that differ only in case, and the zeros of 10.000.
func topKeys(data []byte) ([]string, error) {
	var s survey
	s.Reset(data)
	top := spellings{}
	for table := top; s.NextExpression(); {
		expression, owner := s.Expression(), table
		if expression.Kind != unstable.KeyValue { // It heads a new table.
			owner, table = top, spellings{}
		}
		if err := s.visit(expression, owner); err != nil {
			return nil, err
		}
	}
	return slices.Sorted(maps.Values(top)), nil
}

// spellings are the keys of one table, by their proper names.
type spellings map[string]string

type survey struct {
	unstable.Parser
	keys int
}

func (s *survey) visit(node *unstable.Node, table spellings) error {
	switch node.Kind {
	case unstable.Key:
		key := string(node.Data)
		if other := cmp.Or(table[properName(key)], key); other != key {
			return fmt.Errorf("%.60s is set twice, as %.60q and as %.60q; keep one", properName(key), other, key)
		}
		table[properName(key)] = key
		if s.keys++; s.keys > maxKeys {
			return fmt.Errorf("the file is over the limit of %d keys", maxKeys)
		}
	case unstable.Float:
		if bytes.HasSuffix(node.Data, []byte(".000")) {
			return fmt.Errorf("line %d: %.60s is unclear; %s", s.Shape(node.Raw).Start.Line, node.Data, numberAdvice)
		}
	case unstable.InlineTable:
		table = spellings{}
	default:
	}
	for children := node.Children(); children.Next(); {
		if err := s.visit(children.Node(), table); err != nil {
			return err
		}
	}
	return nil
}

const numberAdvice = "write a number as 10, 10000, 10_000 or 0.95, and a list as [8, 26]"

// explainSyntax adds the line to a TOML error, and the likely cause.
func explainSyntax(err error, data []byte) error {
	syntax, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	row, _ := syntax.Position()
	lines := strings.Split(string(data), "\n")
	line := strings.TrimSpace(lines[min(row, len(lines))-1])
	message := strings.TrimPrefix(syntax.Error(), "toml: ")
	switch {
	case strings.Contains(message, "already"):
		message += "; keep one, with several values in a list, and head each bot with [[bot]]"
	case strings.ContainsAny(line, "“”‘’„"):
		message = `TOML needs straight quotes ("), not curly ones`
	case strings.ContainsAny(line, "\u00a0\u200b\ufeff"):
		message = "the line has a no-break or invisible space; type it again"
	case strings.Contains(message, "escape"):
		message += "; put a path with backslashes in 'single quotes'"
	case bareDigits.MatchString(line):
		message = numberAdvice
	case bareText.MatchString(line):
		message += `; text needs quotes, as in seeds = "0..99"`
	}
	if strings.HasPrefix(strings.ToLower(line), "salt") { // It is not to be shown.
		line, message = "salt = ...", `write it once, in straight quotes, as in salt = 'a secret'`
	}
	return fmt.Errorf("line %d, %.80q: %s", row, line, message)
}

var (
	bareDigits = regexp.MustCompile(`^[\w-]+\s*=\s*\d[\d, ']*(#|$)`)
	bareText   = regexp.MustCompile(`^[\w-]+\s*=\s*[^\s"'][^"']*$`)
)
