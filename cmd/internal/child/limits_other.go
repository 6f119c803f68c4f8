//go:build !linux

package child

// Only Linux confines a program, and says how long one has waited for a processor.

type meter struct{}

func newMeter(int) *meter           { return &meter{} }
func (*meter) read() reading        { return reading{} }
func (*meter) wantsProcessor() bool { return false }

func excessOf(int, []string) string { return "" }
func checkRoom(string) error        { return nil }
func isOnNoexec(string) bool        { return false }
func pauseGroup(int)                {}
func resumeGroup(int)               {}
