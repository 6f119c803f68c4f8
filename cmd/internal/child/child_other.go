//go:build !linux

package child

import (
	"io"
	"syscall"
)

// Only Linux confines a program, says how long one has waited for a processor, and ends it if we are killed.

type meter struct{}

func newMeter(int) *meter           { return &meter{} }
func (*meter) read() reading        { return reading{} }
func (*meter) wantsProcessor() bool { return false }

func excessOf(int, []string) string { return "" }
func checkRoom(string) error        { return nil }
func isOnNoexec(string) bool        { return false }
func pauseGroup(int)                {}
func resumeGroup(int)               {}

func direct(pipe io.ReadCloser) io.ReadCloser  { return pipe }
func dieWithParent(*syscall.SysProcAttr)       {}
func tieGroup(int) (release func(), err error) { return func() {}, nil }
