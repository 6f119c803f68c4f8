package checkpoint

import (
	"regexp"

	"example.com/memarena/cmd/internal/files"
)

// Versions 1 and 2 have no mark, and their longest runs no scores, so any of their results may be a checkpoint.
var checkpointStart = regexp.MustCompile(
	`^\s*\{\s*"format_version":\s*(\d+,\s*"checkpoint":\s*true|[12],\s*"complete":)`)

// IsAt reports whether a path holds a checkpoint, or an older result that cannot be told from one.
func IsAt(path string) bool { return checkpointStart.Match(files.Glance(path)) }
