//go:build !purego

package kernel

import (
	"reflect"
	"testing"

	"golang.org/x/sys/cpu"
)

// Every path gives the same turns, so no other test would notice a slow choice.
func TestNewChoosesVectorPaths(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("the CPU has no AVX2")
	}
	for pairs, want := range map[int]path{
		1:                 &laned{},
		maxLanedPairs:     &laned{},
		maxLanedPairs + 1: &blocked{},
	} {
		if got := New(pairs).path; reflect.TypeOf(got) != reflect.TypeOf(want) {
			t.Errorf("%d pairs: got %T, want %T", pairs, got, want)
		}
	}
}
