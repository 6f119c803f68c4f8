// Package sandbox confines a program by the Linux kernel's own means, with no
// privileges: Landlock for files and signals, seccomp for the system calls that
// Landlock leaves open, and resource limits for memory. On an older Landlock,
// seccomp refuses more, so every guard holds from Landlock 1.
//
// A process can confine only itself, so [Start] runs this executable again as a
// launcher, which does that and then becomes the program. The package's init
// function takes a launcher over, so any main function or test may import it.
package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// MaxMemory is the private, writable memory that each process may have, in bytes.
const MaxMemory = 1 << 30

// MaxDisk is the size of all the files that a program may write, in bytes.
const MaxDisk = 256 << 20

// Scratch stands for a process's scratch folder, in its arguments and variables.
const Scratch = "${scratch}"

// NewestLandlock is the last version that the sandbox has a use for. Only tests
// change it, to be confined as on an older kernel.
var NewestLandlock = 6

// A Policy says what one program may use, beyond the system's programs and libraries.
type Policy struct {
	Read  []string // files and folders that it may read and run; any may be missing
	Write []string // folders that it may change
	Path  []string // folders for its PATH, before the system's
	Temp  string   // the folder in which each process gets a scratch folder
}

// systemFiles are what programs need in order to start. They leave out most of
// /etc, and /usr/src, where containers often keep their users' work.
func systemFiles() []string {
	paths := []string{
		"/bin", "/etc/ld.so.cache", "/etc/localtime",
		"/etc/crypto-policies", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
		"/dev/random", "/dev/urandom", "/dev/zero", "/sys/devices/system/cpu", "/nix/store",
	}
	for _, prefix := range []string{"/usr", "/usr/local"} {
		paths = append(paths, prefix+"/bin", prefix+"/include", prefix+"/share")
	}
	for _, pattern := range []string{"/lib*", "/usr/lib*", "/usr/local/lib*", "/etc/java*", "/etc/python*"} {
		matches, _ := filepath.Glob(pattern) // It fails only on a malformed pattern.
		paths = append(paths, matches...)
	}
	return paths
}

// Exposing returns the file or folder through which a program could read a path, or "".
func (p Policy) Exposing(path string) string {
	path = resolved(path)
	for _, readable := range slices.Concat(systemFiles(), p.Read, p.Write) {
		below, err := filepath.Rel(resolved(readable), path)
		if err == nil && filepath.IsLocal(below) {
			return readable
		}
	}
	return ""
}

// resolved is an absolute path without links, as far as that can be had.
func resolved(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	direct, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return absolute
	}
	return direct
}

// Remove deletes a folder in which a program has written, though the program may
// have locked its owner out of a part, or be writing its last.
func Remove(dir string) error {
	err := os.RemoveAll(dir)
	for tries := 0; err != nil && tries < 5; tries++ {
		if errors.Is(err, fs.ErrPermission) {
			unlock(dir)
		}
		time.Sleep(10 * time.Millisecond)
		err = os.RemoveAll(dir)
	}
	return err
}

// unlock leaves its failures for the next removal to report.
func unlock(dir string) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), ".", func(path string, file fs.DirEntry, err error) error {
		if err == nil && file.IsDir() {
			_ = root.Chmod(path, 0o700)
		}
		return nil
	})
}
