package config

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText returns the file that a setting names, as UTF-8 with plain newlines.
func readText(setting, path string, limitMiB int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file, N: limitMiB<<20 + 1}
	data, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", setting, err)
	case limited.N == 0:
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", path, limitMiB)
	case bytes.IndexByte(data, 0) >= 0:
		return nil, fmt.Errorf("%s: the file has zero bytes in it, so it is not plain text; save it as UTF-8", path)
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), nil
}
