// Package child runs a user's program so that it can always be stopped: in a
// process group or a Windows job of its own, with its stderr drained, and with
// pipes whose reads and writes end when it is killed.
package child

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/memarena/cmd/internal/child/sandbox"
)

// A Process is a running program. Kill it when you have finished with it.
type Process struct {
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	pid       int
	confined  bool
	killGroup func()
	stderr    tail
	drain     *drain
	drained   chan struct{}
	heard     atomic.Bool // Stdout has been read since a deadline last looked

	exited  chan struct{} // closed once these two are set
	state   *os.ProcessState
	trouble error

	mu      sync.Mutex
	resting bool
	paused  bool
}

// Start runs the program, without the MEMARENA_ variables: they may hold the
// salt. Its stderr is copied to echo, unless that is nil. If the program's own
// file is at fault, the error is a *[FileError].
func (p Program) Start(echo io.Writer) (*Process, error) {
	err := p.checkLineEnds()
	if err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{Path: p.path, Args: p.args, Dir: p.dir, SysProcAttr: ownGroup()}
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	stderr, errErr := cmd.StderrPipe()
	err = errors.Join(inErr, outErr, errErr)
	if err != nil {
		return nil, err
	}
	scratch, err := p.start(cmd)
	if err != nil {
		return nil, p.explain(err)
	}
	killGroup, err := adopt(cmd.Process)
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // This only closes the pipes.
		return nil, fmt.Errorf("cannot keep hold of its processes: %w", err)
	}

	process := &Process{
		Stdin: stdin, pid: cmd.Process.Pid, confined: p.policy != nil, killGroup: killGroup,
		exited: make(chan struct{}), drained: make(chan struct{}),
	}
	process.Stdout = noticed{direct(stdout), &process.heard}
	process.stderr.echo = echo
	drain := &drain{from: stderr, to: &process.stderr}
	process.drain = drain
	if echo != nil {
		process.Stdout = afterStderr{process.Stdout, drain}
	}
	go func() {
		defer close(process.drained)
		drain.toTheEnd()
		stderr.Close()
	}()
	go process.supervise(cmd.Process, p.policy, scratch)
	return process, nil
}

// noticed is a program's stdout, which notes that a read has ended.
type noticed struct {
	io.ReadCloser
	heard *atomic.Bool
}

func (r noticed) Read(data []byte) (int, error) {
	defer r.heard.Store(true)
	return r.ReadCloser.Read(data)
}

// afterStderr is a program's stdout, which gives nothing before the stderr that preceded it is echoed.
type afterStderr struct {
	io.ReadCloser
	stderr *drain
}

func (r afterStderr) Read(data []byte) (int, error) {
	defer r.stderr.catchUp()
	return r.ReadCloser.Read(data)
}

// start returns the scratch folder of a confined program.
func (p Program) start(cmd *exec.Cmd) (scratch string, err error) {
	if p.policy != nil {
		return sandbox.Start(cmd, *p.policy, p.env)
	}
	users := slices.DeleteFunc(cmd.Environ(), func(entry string) bool {
		return strings.HasPrefix(strings.ToUpper(entry), "MEMARENA_")
	})
	cmd.Env = slices.Concat(users, p.env)
	return "", cmd.Start()
}

// Exit waits up to a limit for the program to end. It returns nil if it has not.
func (p *Process) Exit(limit time.Duration) *os.ProcessState {
	select {
	case <-p.exited:
		return p.state
	case <-time.After(limit):
		return nil
	}
}

// Kill ends the program and its children, and any read or write that waits for
// them. It may be called again, and from any goroutine.
func (p *Process) Kill() {
	p.killGroup()
	p.Stdin.Close()
	p.Stdout.Close()
	p.Exit(10 * time.Second) // Only a process that is stuck in the kernel takes so long.
	select {
	case <-p.drained:
	case <-time.After(200 * time.Millisecond): // A process that left the group still has the pipe.
	}
}

// Stderr returns the last 4 KiB that the program wrote there. Kill it first.
func (p *Process) Stderr() string { return strings.TrimSpace(p.stderr.String()) }

// NewStderr returns the last 4 KiB that the program has written there since the last call.
func (p *Process) NewStderr() string {
	p.drain.catchUp()
	return strings.TrimSpace(p.stderr.takeNew())
}
