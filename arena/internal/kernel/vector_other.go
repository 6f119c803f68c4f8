//go:build !amd64 || purego

package kernel

// newVector reports that this build has no vector path.
func newVector(int) (path, bool) { return nil, false }
