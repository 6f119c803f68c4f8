package bot

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// The reader must agree with a plain split, however the bytes arrive.
func FuzzLineReader(f *testing.F) {
	long := strings.Repeat("7", maxLine)
	for _, text := range []string{"ready\n", "\ufeffReady\r\n 12 \r\n\n-3\n4", long + "\r\n1\n", long + "7\n", long + long, "\x00\xff\n", long + "\r\r\r\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reader := newLineReader(iotest.HalfReader(strings.NewReader(text)))
		for raw := range strings.Lines(text) {
			want := strings.TrimSpace(strings.TrimPrefix(raw, "\ufeff"))
			tooLong := len(strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r")) > maxLine
			if want == "" && !tooLong {
				continue
			}
			got, err := reader.next()
			if tooLong != errors.Is(err, errLongLine) {
				t.Fatalf("a line of %d bytes gave %v", len(raw), err)
			}
			if tooLong {
				return
			}
			if string(got) != want || (err == nil) != strings.HasSuffix(raw, "\n") {
				t.Fatalf("got %q, %v, want %q", got, err, want)
			}
		}
		if got, err := reader.next(); len(got) > 0 || !errors.Is(err, io.EOF) {
			t.Fatalf("at the end: got %q, %v", got, err)
		}
	})
}
