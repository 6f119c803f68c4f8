//go:build !linux

package child

import "io"

func direct(pipe io.ReadCloser) io.ReadCloser { return pipe }
