package child

import "io"

// A drain copies a program's stderr.
type drain struct {
	from io.Reader
	to   io.Writer
}

func (d *drain) toTheEnd() { _, _ = io.Copy(d.to, d.from) } // However it ends, there is no more to read.

// catchUp would need a read that does not wait, which these pipes lack.
func (d *drain) catchUp() {}
