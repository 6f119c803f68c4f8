//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// newVector returns the AVX2 path for a board, if the CPU can run it.
func newVector(pairs int) (path, bool) {
	switch {
	case !cpu.X86.HasAVX2:
		return nil, false
	case pairs <= maxLanedPairs:
		return newLaned(pairs), true
	default:
		return newBlocked(pairs), true
	}
}
