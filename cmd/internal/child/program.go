package child

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/memarena/cmd/internal/child/sandbox"
)

// A Program is a command that has been found.
type Program struct {
	path, dir string
	args      []string
	env       []string        // added to the user's, or to the sandbox's
	policy    *sandbox.Policy // nil if it is not confined
}

// Find looks up a command as a shell in the folder dir would. Here and in [Program.Start],
// an error that is [fs.ErrPermission] says that the machine forbids a sound program.
func Find(command []string, dir string) (Program, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Program{}, err
	}
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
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
	_, missing := os.Stat(filepath.Join(dir, name))
	if onPath && missing == nil {
		return Program{}, fmt.Errorf("command %q is not on the PATH; write ./%[1]s, or put its interpreter first", name)
	}
	if errors.Is(err, os.ErrPermission) && isOnNoexec(name) {
		return Program{}, fmt.Errorf("%w: %s is on a file system that is mounted noexec; "+
			"put it elsewhere, or if it is a temporary file, set TMPDIR to another folder", fs.ErrPermission, name)
	}
	if errors.Is(err, os.ErrPermission) {
		return Program{}, fmt.Errorf("command %q is not executable; chmod +x it, or put its interpreter first",
			command[0])
	}
	return Program{}, fmt.Errorf("command %q was not found", command[0])
}

// Path returns the file that the program runs.
func (p Program) Path() string { return p.path }

// Dir returns the folder in which the program runs.
func (p Program) Dir() string { return p.dir }

// WithEnv returns the program with more variables, each as NAME=VALUE.
func (p Program) WithEnv(variables ...string) Program {
	p.env = slices.Concat(p.env, variables)
	return p
}

// Confined returns the program, to be started in the sandbox.
func (p Program) Confined(policy sandbox.Policy) Program {
	p.policy = &policy
	return p
}

// FirstLine returns the start of the program's file, which in a script names its interpreter.
func (p Program) FirstLine() string {
	file, err := os.Open(p.path)
	if err != nil {
		return "" // A program may be run without being readable.
	}
	defer file.Close()
	line, _ := bufio.NewReaderSize(file, 256).ReadSlice('\n')
	return string(line)
}

// A FileError says that a program cannot start because of its own file, and not
// for want of processes or memory. It names no folder.
type FileError struct{ reason string }

func (e *FileError) Error() string { return e.reason }

// checkLineEnds finds a carriage return that would be taken for part of the
// interpreter's name. Through env, such a script would start and then fail.
func (p Program) checkLineEnds() error {
	line, isScript := strings.CutPrefix(p.FirstLine(), "#!")
	words := strings.Fields(line)
	endsInName := len(words) == 1 || len(words) == 2 && filepath.Base(words[0]) == "env" && words[1][0] != '-'
	if isScript && endsInName && strings.HasSuffix(line, "\r\n") {
		return &FileError{"the script has Windows (CRLF) line ends, which break its #! line; save it with LF line ends"}
	}
	return nil
}

// explain turns a failure to start into a FileError, if it is one.
func (p Program) explain(err error) error {
	errno, _ := errors.AsType[syscall.Errno](err)
	isTheFile := errno == syscall.ENOEXEC || errno == errBadProgram ||
		errors.Is(errno, fs.ErrNotExist) || errors.Is(errno, fs.ErrPermission)
	if !isTheFile {
		return err
	}
	if strings.HasPrefix(p.FirstLine(), "\ufeff#!") {
		return &FileError{"the script has a byte-order mark before its #! line; save it without one"}
	}
	return &FileError{fmt.Sprintf("%v; a script needs a #! line that names an installed interpreter", errno)}
}

// errBadProgram is what Windows has for ENOEXEC. No other system has an error of this number.
const errBadProgram = syscall.Errno(193)
