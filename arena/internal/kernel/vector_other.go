//go:build !amd64 || purego

package kernel

func hasVectors() bool { return false }

// Nothing calls these in a build without vectors.

func newLaned(int, []Play) lanedPath { return nil }

func newBlocked(int) singlePath { return nil }
