package checkpoint

import (
	"io"
	"os"
	"regexp"

	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/strategies/parse"
)

// glance is how many bytes IsAt reads.
const glance = 256

// Versions 1 and 2 have no mark, and their longest runs no scores, so any of their results may be a checkpoint.
var checkpointStart = regexp.MustCompile(
	`^\s*\{\s*"format_version":\s*(\d+,\s*"checkpoint":\s*true|[12],\s*"complete":)`)

// IsAt reports whether a path holds a checkpoint, or an older result that cannot be told from one.
func IsAt(path string) bool {
	if files.IsStream(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(parse.Text(io.LimitReader(file, glance))) // What cannot be read cannot be resumed either.
	return checkpointStart.Match(start)
}
