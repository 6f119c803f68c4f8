//go:build amd64 || arm64

package sandbox

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

// launcherName is the first argument by which this executable knows that it is a launcher.
const launcherName = "memarena (sandbox launcher)"

// A request is what a launcher is to do. With no Path, it only confines itself.
type request struct {
	Path, Dir   string
	Args, Env   []string
	Read, Write []string
	Landlock    int // the newest version to use
}

// A refusal is why a launcher did not become the program.
type refusal struct {
	Missing    string        // what kept it from confining itself
	Privileged bool          // or only a privilege that it gave up would run the program
	Errno      syscall.Errno // or what was wrong with the program
}

// Check tries the whole sandbox, and returns what this system lacks for it.
func Check() error {
	cmd := &exec.Cmd{}
	err := launch(cmd, request{})
	if err != nil {
		return err
	}
	return cmd.Wait()
}

// Start starts a command in the sandbox. Of variables it gets only those in env,
// and a few that name its scratch folder, which the caller must [Remove]. The
// command must have a process group of its own, which its children cannot leave.
func Start(cmd *exec.Cmd, policy Policy, env []string) (scratch string, err error) {
	scratch, err = os.MkdirTemp(policy.Temp, "scratch-")
	if err != nil {
		//nolint:errorlint // A missing folder must not pass for a missing program.
		return "", fmt.Errorf("no scratch folder: %v", err)
	}
	path := strings.Join(slices.Concat(policy.Path, []string{"/usr/local/bin", "/usr/bin", "/bin"}), ":")
	// Numerical libraries would otherwise set memory aside for every core.
	fixed := []string{"HOME=" + scratch, "TMPDIR=" + scratch, "PATH=" + path, "LANG=C.UTF-8", "OMP_NUM_THREADS=1"}
	err = launch(cmd, request{
		Path: cmd.Path, Dir: cmd.Dir, Args: withScratch(cmd.Args, scratch),
		Env:  slices.Concat(fixed, withScratch(env, scratch)),
		Read: policy.Read, Write: slices.Concat(policy.Write, []string{scratch}),
	})
	if err != nil {
		return "", errors.Join(err, Remove(scratch))
	}
	return scratch, nil
}

func withScratch(words []string, scratch string) (filled []string) {
	for _, word := range words {
		filled = append(filled, strings.ReplaceAll(word, Scratch, scratch))
	}
	return filled
}

// launch starts a launcher in the command's place, and waits until it has become the program.
func launch(cmd *exec.Cmd, r request) error {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	ours, theirs := os.NewFile(uintptr(ends[0]), "launcher"), os.NewFile(uintptr(ends[1]), "arena")
	defer ours.Close()
	// This path holds even after the executable has been replaced on disk.
	cmd.Path, cmd.Args, cmd.Dir, cmd.ExtraFiles = "/proc/self/exe", []string{launcherName}, "", []*os.File{theirs}
	err = cmd.Start()
	theirs.Close()
	if err != nil {
		//nolint:errorlint // This is not the program's failure.
		return fmt.Errorf("cannot start the sandbox's launcher: %v", err)
	}
	r.Landlock = NewestLandlock
	err = ask(ours, r)
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // It has already said what went wrong.
	}
	return err
}

func ask(launcher io.ReadWriter, r request) error {
	err := gob.NewEncoder(launcher).Encode(r)
	if err != nil {
		return fmt.Errorf("the sandbox's launcher ended early: %w", err)
	}
	var refused refusal
	err = gob.NewDecoder(launcher).Decode(&refused)
	switch {
	case errors.Is(err, io.EOF): // Its end closes as the program starts.
		return nil
	case err != nil:
		return fmt.Errorf("the sandbox's launcher ended early: %w", err)
	case refused.Missing != "":
		return errors.New(refused.Missing)
	case refused.Privileged:
		return fmt.Errorf("%w: to run %s takes root's privileges, which the sandbox gives up; chmod a+rx it",
			fs.ErrPermission, r.Path)
	}
	return &fs.PathError{Op: "exec", Path: r.Path, Err: refused.Errno}
}
