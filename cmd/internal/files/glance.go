package files

import (
	"io"
	"os"

	"example.com/memarena/strategies/parse"
)

// Glance returns the first few words of a regular file, from which its kind can be told. For any other path it is nil.
func Glance(path string) []byte {
	if IsStream(path) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(parse.Text(io.LimitReader(file, 256))) // What cannot be read is of no kind.
	return start
}
