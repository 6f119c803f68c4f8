//go:build amd64 || arm64

package sandbox

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const (
	usualStack = 8 << 20
	maxStack   = 256 << 20
	maxOpen    = 1024
)

// ownFiles are where a runtime reads about itself. The rest of /proc/self describes the machine too.
var ownFiles = []string{"/proc/self/stat", "/proc/self/statm", "/proc/self/status", "/proc/self/maps"}

// Init functions run on the main thread and stay there. So it is enough to
// confine that thread, which is the one that becomes the program.
func init() {
	if len(os.Args) != 1 || os.Args[0] != launcherName {
		return
	}
	arena := os.NewFile(3, "arena")
	var r request
	err := gob.NewDecoder(arena).Decode(&r)
	if err != nil {
		os.Exit(1)
	}
	refused := become(r)
	if refused != nil {
		_ = gob.NewEncoder(arena).Encode(refused) // This fails only if nobody is left to tell.
	}
	syscall.Exit(0)
}

// become returns only if the program could not be started, or none was asked for.
func become(r request) *refusal {
	debug.SetGCPercent(-1) // A collection might need memory after the limit is set.
	err := confine(r)
	if err != nil {
		return &refusal{Missing: err.Error()}
	}
	if r.Path == "" {
		return nil
	}
	if errors.Is(unix.Access(r.Path, unix.X_OK), unix.EACCES) { // It could be run when it was found.
		return &refusal{Privileged: true}
	}
	err = syscall.Chdir(r.Dir)
	if err == nil {
		err = syscall.Exec(r.Path, r.Args, r.Env)
	}
	errno, _ := errors.AsType[syscall.Errno](err)
	return &refusal{Errno: errno}
}

func confine(r request) error {
	version, err := landlockVersion()
	if err != nil {
		return fmt.Errorf("it needs Landlock, as in Linux 5.15 or later: "+
			"this kernel has none, or has it turned off (%w)", err)
	}
	version = min(version, r.Landlock)
	for _, step := range []struct {
		needs string
		take  func() error
	}{
		{"to close inherited files", closeInherited},
		{"Landlock", func() error { return restrictFiles(r, version) }},
		{"to give up privileges", dropPrivileges},
		{"seccomp filters", func() error { return filterCalls(version) }},
		{"resource limits", limitResources},
	} {
		err := step.take()
		if err != nil {
			return fmt.Errorf("it needs %s: %w", step.needs, err)
		}
	}
	return nil
}

// These versions of Landlock were the first to control each thing.
const (
	landlockMoves      = 2 // Linux 5.19. Before it, no file may move to another folder.
	landlockTruncation = 3 // Linux 6.2
	landlockSignals    = 6 // Linux 6.12
)

func landlockVersion() (int, error) {
	version, err := ll.LandlockGetABIVersion()
	// The library will not control signals on a kernel that lacks this fix.
	const signalsFix = 1 << 1
	fixes, unknown := ll.LandlockGetErrata()
	if unknown != nil || fixes&signalsFix == 0 {
		version = min(version, landlockSignals-1)
	}
	return version, err
}

// restrictFiles also stops tracing of any process outside and, if the version can, signals to one.
func restrictFiles(r request, version int) error {
	writable := landlock.RWDirs(r.Write...)
	if version >= landlockMoves {
		writable = writable.WithRefer()
	}
	rules := []landlock.Rule{writable, landlock.RWFiles("/dev/null")}
	// A rule holds for an inode. /proc, and a folder that a virtual machine shares by 9p, make
	// a new one for a path that nobody has open. So the program inherits these, as bare paths.
	for _, path := range slices.Concat(ownFiles, r.Read, r.Write) {
		_, _ = unix.Open(path, unix.O_PATH, 0) // What cannot be opened gets no rule.
	}
	for _, path := range slices.Concat(systemFiles(), ownFiles, r.Read) {
		info, err := os.Stat(path)
		switch {
		case err != nil: // What the user cannot reach, the program cannot.
		case info.IsDir():
			rules = append(rules, landlock.RODirs(path))
		default:
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	versions := []landlock.Config{landlock.V1, landlock.V2, landlock.V3, landlock.V4, landlock.V5, landlock.V6}
	ruleset, flags, err := versions[version-1].NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	defer syscall.Close(ruleset)
	err = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	if err != nil {
		return err
	}
	return ll.LandlockRestrictSelf(ruleset, flags)
}

// closeInherited keeps from the program any file that the user's shell left open.
func closeInherited() error { return unix.CloseRange(3, ^uint(0), unix.CLOSE_RANGE_CLOEXEC) }

// dropPrivileges matters only for root, who keeps the right to read a folder that
// belongs to another user. Landlock still decides which folders.
func dropPrivileges() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held [2]unix.CapUserData
	err := unix.Capget(&header, &held[0])
	if err != nil {
		return err
	}
	reading := held[0].Permitted & (1 << unix.CAP_DAC_READ_SEARCH)
	kept := [2]unix.CapUserData{{Permitted: reading, Effective: reading}}
	return unix.Capset(&header, &kept[0])
}

// limitResources caps data, not address space: Node and the JVM reserve far more than they use.
func limitResources() error {
	for resource, most := range map[int]uint64{
		unix.RLIMIT_DATA: MaxMemory, unix.RLIMIT_STACK: maxStack, unix.RLIMIT_FSIZE: MaxDisk,
		unix.RLIMIT_NOFILE: maxOpen, unix.RLIMIT_CORE: 0,
	} {
		var limit unix.Rlimit
		err := unix.Getrlimit(resource, &limit)
		if err != nil {
			return err
		}
		if resource == unix.RLIMIT_STACK { // Every thread gets a stack of this size, which counts as data.
			limit.Cur = min(limit.Cur, usualStack)
		}
		err = unix.Setrlimit(resource, &unix.Rlimit{Cur: min(limit.Cur, most), Max: min(limit.Max, most)})
		if err != nil {
			return err
		}
	}
	return nil
}
