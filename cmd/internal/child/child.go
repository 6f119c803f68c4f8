// Package child runs a user's program so that it can always be stopped: in a
// process group of its own, with its stderr drained, and with pipes whose reads
// and writes end when it is killed.
package child

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Program is a command that has been found.
type Program struct {
	path, dir string
	args      []string
	env       []string // added to the user's
}

// WithEnv returns the program with more variables, each as NAME=VALUE.
func (p Program) WithEnv(variables ...string) Program {
	p.env = slices.Concat(p.env, variables)
	return p
}

// Find looks up a command as a shell in the folder dir would.
func Find(command []string, dir string) (Program, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Program{}, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return Program{}, fmt.Errorf("its folder %q does not exist", dir)
	}
	name := command[0]
	onPath := filepath.Base(name) == name
	if !onPath && !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	path, err := exec.LookPath(name)
	if err == nil {
		return Program{path: path, dir: dir, args: command}, nil
	}
	if _, missing := os.Stat(filepath.Join(dir, name)); onPath && missing == nil {
		return Program{}, fmt.Errorf("command %q is not on the PATH; write ./%[1]s, or put its interpreter first", name)
	}
	if errors.Is(err, os.ErrPermission) {
		return Program{}, fmt.Errorf("command %q is not executable; chmod +x it, or put its interpreter first", command[0])
	}
	return Program{}, fmt.Errorf("command %q was not found", command[0])
}

// A Process is a running program. Kill it when you have finished with it.
type Process struct {
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	cmd     *exec.Cmd
	exited  chan struct{}
	stderr  tail
	drained chan struct{}
}

// Start runs the program, without the MEMARENA_ variables: they may hold the
// salt. Its stderr is copied to echo, unless that is nil.
func (p Program) Start(echo io.Writer) (*Process, error) {
	cmd := &exec.Cmd{Path: p.path, Args: p.args, Dir: p.dir, SysProcAttr: ownGroup()}
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(entry string) bool { return strings.HasPrefix(strings.ToUpper(entry), "MEMARENA_") })
	cmd.Env = append(cmd.Env, p.env...)
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	stderr, errErr := cmd.StderrPipe()
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	process := &Process{Stdin: stdin, Stdout: direct(stdout), cmd: cmd, exited: make(chan struct{}), drained: make(chan struct{})}
	process.stderr.echo = echo
	go func() {
		defer close(process.drained)
		_, _ = io.Copy(&process.stderr, stderr) // However it ends, there is no more to read.
		stderr.Close()
	}()
	go func() {
		defer close(process.exited)
		// Not cmd.Wait, which would close stdout before its last lines are read.
		cmd.ProcessState, _ = cmd.Process.Wait()
		killGroup(cmd.Process) // Its children would hold the pipes open.
	}()
	return process, nil
}

// Exit waits up to a limit for the program to end. It returns nil if it has not.
func (p *Process) Exit(limit time.Duration) *os.ProcessState {
	select {
	case <-p.exited:
		return p.cmd.ProcessState
	case <-time.After(limit):
		return nil
	}
}

// Kill ends the program and its children, and any read or write that waits for
// them. It may be called again, and from any goroutine.
func (p *Process) Kill() {
	select {
	case <-p.exited:
	default:
		killGroup(p.cmd.Process)
	}
	p.Stdin.Close()
	p.Stdout.Close()
	p.Exit(time.Second)
}

// Stderr returns the last 4 KiB that the program wrote there. Kill it first.
func (p *Process) Stderr() string {
	select {
	case <-p.drained:
	case <-time.After(200 * time.Millisecond): // A process that left the group still has the pipe.
	}
	return strings.TrimSpace(p.stderr.String())
}
