package child

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"example.com/memarena/cmd/internal/child/sandbox"
)

// These are for a confined program and its children together. Without root or
// cgroups the kernel has no such limits, so they are audited.
const (
	maxThreads  = 256
	maxResident = 2 * sandbox.MaxMemory
	maxFiles    = 4096
)

// excessOf returns the limit that a group has passed, with the folders that it may write in, or "".
func excessOf(group int, folders []string) string {
	var threads, resident int64
	var disk diskUse
	members := membersOf(group)
	for _, pid := range members {
		threads += int64(len(pathsIn(fmt.Sprintf("/proc/%d/task", pid))))
		if threads > maxThreads {
			return fmt.Sprintf("%d processes and threads", maxThreads)
		}
		var size, pages int64
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
		_, _ = fmt.Sscan(string(text), &size, &pages)
		resident += pages * int64(os.Getpagesize())
	}
	disk.addDeleted(members)
	for _, folder := range folders {
		disk.addFolder(folder)
	}
	switch {
	case resident > maxResident:
		return fmt.Sprintf("%d GiB of memory in all", maxResident>>30)
	case disk.bytes >= sandbox.MaxDisk: // The kernel lets no one file go further.
		return fmt.Sprintf("%d MiB of files", sandbox.MaxDisk>>20)
	case disk.files > maxFiles:
		return fmt.Sprintf("%d files", maxFiles)
	case disk.hidden:
		return "files, by making a folder that cannot be searched"
	}
	return ""
}

type diskUse struct {
	files, bytes int64
	hidden       bool
}

func (u *diskUse) addFolder(folder string) {
	_ = filepath.WalkDir(folder, func(_ string, file fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = file.Info()
		}
		if err == nil {
			u.files++
			u.bytes += info.Size()
		}
		u.hidden = u.hidden || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENAMETOOLONG)
		if u.files > maxFiles {
			return fs.SkipAll
		}
		return nil
	})
}

// addDeleted counts the files that are in no folder, and take room for as long as they are open.
func (u *diskUse) addDeleted(pids []int) {
	seen := map[uint64]bool{}
	for _, pid := range pids {
		for _, path := range pathsIn(fmt.Sprintf("/proc/%d/fd", pid)) {
			var file syscall.Stat_t
			if syscall.Stat(path, &file) == nil && file.Nlink == 0 && !seen[file.Ino] {
				seen[file.Ino] = true
				u.files++
				u.bytes += file.Size
			}
		}
	}
}

// checkRoom returns an error if a program could fill a folder's disk within its
// limits. It does not ask whether the disk is full: a program that fails for want
// of room may free some as it ends.
func checkRoom(dir string) error {
	var disk syscall.Statfs_t
	if syscall.Statfs(dir, &disk) != nil || disk.Blocks == 0 { // Some file systems give no figures.
		return nil
	}
	if disk.Bavail*uint64(disk.Bsize) >= sandbox.MaxDisk && (disk.Files == 0 || disk.Ffree >= maxFiles) {
		return nil
	}
	return fmt.Errorf("the disk of %s is too full: a program needs room for %d MiB and %d files; "+
		"free some, or set TMPDIR to another folder", dir, sandbox.MaxDisk>>20, maxFiles)
}

func isOnNoexec(path string) bool {
	var disk unix.Statfs_t
	return unix.Statfs(path, &disk) == nil && disk.Flags&unix.ST_NOEXEC != 0
}

// Either signal fails only if the group has ended.
func pauseGroup(group int)  { _ = syscall.Kill(-group, syscall.SIGSTOP) }
func resumeGroup(group int) { _ = syscall.Kill(-group, syscall.SIGCONT) }
