package bot

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/child"
)

// Fingerprint hashes the files whose paths are in a bot's command, but for an installed interpreter.
func Fingerprint(spec arena.Bot) (arena.Fingerprint, error) {
	fingerprint := arena.Fingerprint{}
	for name, path := range Files(spec) {
		if interpreter.MatchString(filepath.Base(path)) {
			continue
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("bot %q: %w", spec.Name, err)
		}
		hash := sha256.New()
		_, err = io.Copy(hash, file)
		file.Close()
		if err != nil {
			return nil, fmt.Errorf("bot %q: %w", spec.Name, err)
		}
		fingerprint[name] = hex.EncodeToString(hash.Sum(nil))
	}
	return fingerprint, nil
}

// Files returns the path of each file in a bot's command, by the name that it has
// there. That may be a part of a word, as in --weights=w.bin or sh -c './bot -v'.
func Files(spec arena.Bot) map[string]string {
	endsPath := func(r rune) bool { return strings.ContainsRune(" \t\n=,;'\"", r) || r == filepath.ListSeparator }
	paths := map[string]string{}
	for _, word := range spec.Command {
		_, value, _ := strings.Cut(word, "=")
		for _, name := range append(strings.FieldsFunc(word, endsPath), word, value) {
			path := name
			if !filepath.IsAbs(path) {
				path = filepath.Join(spec.Dir, path)
			}
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				paths[name] = path
			}
		}
	}
	if program, err := child.Find(spec.Command, spec.Dir); err == nil {
		paths[spec.Command[0]] = program.Path()
	}
	return paths
}

// interpreter names the programs that machines and their updates change, while the bot stays the same.
var interpreter = regexp.MustCompile(`(?i)^(python|pypy|py|uv|node|nodejs|deno|bun|java|dotnet|go|cargo|` +
	`ruby|perl|php|lua|julia|rscript|awk|bash|dash|zsh|sh|env)[\d.]*(\.exe)?$`)
