package child

import (
	"fmt"
	"io"
	"syscall"
	"testing"
	"time"
)

func TestKillEndsAReadThatAnEscapedProcessHoldsOpen(t *testing.T) {
	program, err := Find([]string{"sh", "-c", `setsid sh -c 'echo $$; exec sleep 60' & wait`}, "")
	if _, missing := Find([]string{"setsid"}, ""); missing != nil || err != nil {
		t.Skip(missing, err)
	}
	process, err := program.Start(nil)
	if err != nil {
		t.Fatal(err)
	}
	var escaped int
	if _, err := fmt.Fscanln(process.Stdout, &escaped); err != nil {
		t.Fatal(err)
	}
	process.NewDeadline().Start(100 * time.Millisecond)
	if _, err := io.ReadAll(process.Stdout); err == nil {
		t.Error("the read lasted until the escaped process ended")
	} else if err := syscall.Kill(escaped, syscall.SIGKILL); err != nil {
		t.Error(err)
	}
}
