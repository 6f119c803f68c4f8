package checkpoint

import (
	"io"
	"os"
	"regexp"

	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/strategies/parse"
)

// glance is how many bytes IsAt reads at each end of a file.
const glance = 256

var (
	markedStart = regexp.MustCompile(`^\s*\{\s*"format_version":\s*\d+,\s*"checkpoint":\s*true`)
	// Earlier releases wrote no mark, but only their checkpoints end with a list, that of the scores.
	earlierStart = regexp.MustCompile(`^\s*\{\s*"format_version":\s*[12],\s*"complete":`)
	scoredEnd    = regexp.MustCompile(`\]\s*\}\s*$`)
)

// IsAt reports whether a path holds a checkpoint, as opposed to a plain result or anything else.
func IsAt(path string) bool {
	info, err := os.Stat(path)
	if err != nil || files.IsStream(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	// What cannot be read cannot be resumed either.
	start, _ := io.ReadAll(parse.Text(io.NewSectionReader(file, 0, glance)))
	end, _ := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-glance), glance))
	return markedStart.Match(start) || earlierStart.Match(start) && scoredEnd.Match(end)
}
