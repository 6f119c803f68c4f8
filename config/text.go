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
func readText(setting, path string, limitMiB int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limitMiB)<<20+1))
	if len(data) > limitMiB<<20 {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", path, limitMiB)
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, fmt.Errorf("%s: the file has zero bytes in it, so it is not plain text; save it as UTF-8", path)
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(data, []byte("\r"), []byte("\n")), nil
}
