package child

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/memarena/cmd/internal/child/sandbox"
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

func TestASilentProgramIsLateEvenWhileWeWaitForProcessors(t *testing.T) {
	program, err := Find([]string{"sleep", "60"}, "")
	if err != nil {
		t.Fatal(err)
	}
	process, err := program.Start(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer process.Kill()
	spinners := 4 * runtime.NumCPU()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(spinners + 2))
	for range spinners {
		go func() {
			for t.Context().Err() == nil {
				continue
			}
		}()
	}
	process.NewDeadline().Start(20 * time.Millisecond)
	if process.Exit(20*time.Second) == nil {
		t.Error("it was never late")
	}
}

func TestAConfinedProgramIsPausedWhileItRests(t *testing.T) {
	program, err := Find([]string{"/bin/sh", "-c", "sleep 60 & echo $!; wait"}, "")
	if missing := sandbox.Check(); missing != nil || err != nil {
		t.Skip(missing, err)
	}
	process, err := program.Confined(sandbox.Policy{Temp: t.TempDir()}).Start(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer process.Kill()
	var sleeper int
	if _, err := fmt.Fscanln(process.Stdout, &sleeper); err != nil {
		t.Fatal(err)
	}
	await := func(state string) {
		for began := time.Now(); time.Since(began) < 30*time.Second; time.Sleep(10 * time.Millisecond) {
			stat, _ := os.ReadFile(fmt.Sprint("/proc/", sleeper, "/stat"))
			if strings.Contains(string(stat), ") "+state) {
				return
			}
		}
		t.Fatal("its child never reached the state", state)
	}
	process.Rest()
	await("T")
	process.NewDeadline().Start(time.Minute)
	await("S")
}
