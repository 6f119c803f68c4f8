//go:build amd64 || arm64

package sandbox

import (
	"os"
	"slices"
	"strings"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// allowedCalls touch only the process itself, or are checked by Landlock or by
// refusedArguments. A call that is in no list fails as if the kernel lacked it,
// which libraries expect of new calls. Among those are io_uring, System V IPC,
// keyrings, inotify, memfd_create, and clone3 and openat2, whose flags a filter cannot read.
const allowedCalls = `
	read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile splice copy_file_range
	open openat creat close close_range dup dup2 dup3 pipe pipe2 fcntl flock ioctl fsync fdatasync fadvise64
	truncate ftruncate stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2
	readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat
	rename renameat renameat2 link linkat symlink symlinkat mknod mknodat
	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd eventfd2
	socketpair sendto sendmsg recvfrom recvmsg shutdown getsockopt setsockopt getsockname getpeername
	brk mmap munmap mremap mprotect madvise mincore msync membarrier
	clone fork vfork execve execveat exit exit_group wait4 waitid prctl arch_prctl
	set_tid_address set_robust_list rseq futex
	kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
	signalfd4 pause restart_syscall
	alarm getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete
	timerfd_create timerfd_settime timerfd_gettime
	nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
	getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid getgroups capget
	getrlimit setrlimit prlimit64 getrusage getcpu sched_yield sched_getaffinity sched_getparam sched_getscheduler
	sched_get_priority_max sched_get_priority_min getpriority getrandom uname sysinfo`

// forbiddenCalls are those that an honest program may try, and that deserve a
// plain answer: the network, and the changes to a file that Landlock does not see.
const forbiddenCalls = `socket connect bind chmod fchmod fchmodat chown fchown fchownat lchown utime utimes utimensat`

// ignoredCalls succeed and do nothing, so every child stays in the group that is killed at the end.
const ignoredCalls = `setsid setpgid`

// refusedArguments are the uses of allowed calls that are not.
func refusedArguments() []seccomp.NameWithConditions {
	const fionread, fionbio, fionclex, fioclex = 0x541B, 0x5421, 0x5450, 0x5451
	return []seccomp.NameWithConditions{
		// A datagram socket could send to any socket file.
		when("socketpair", has(1, unix.SOCK_DGRAM)),
		when("socketpair", isNot(0, unix.AF_UNIX)...),
		// The cap on memory counts neither of these.
		when("mmap", has(3, unix.MAP_SHARED), has(3, unix.MAP_ANONYMOUS)),
		when("mmap", has(3, unix.MAP_GROWSDOWN)),
		// A user namespace would bring privileges back.
		when("clone", has(0, unix.CLONE_NEWUSER)),
		// These could change another process's limits, or a file's flags.
		when("prlimit64", isNot(0, 0)...),
		when("ioctl", isNot(1, unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, fionread, fionbio, fionclex, fioclex)...),
	}
}

// refusedWithout are the uses that an older Landlock cannot judge. A filter sees neither
// which file a path names nor whose child a process is, so it refuses harmless ones too.
func refusedWithout(version int) (refused []seccomp.NameWithConditions) {
	if version < landlockSignals {
		self := uint64(os.Getpid()) // The program keeps this id, and no other process gets it while the group lasts.
		const ownGroup = 0
		refused = append(refused,
			when("kill", isNot(0, self, ownGroup)...),
			when("tkill", isNot(0, self)...),
			when("tgkill", isNot(0, self)...),
			// This leaves out F_SETOWN and F_SETOWN_EX, which have a file signal any process.
			when("fcntl", isNot(1, unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD,
				unix.F_GETFL, unix.F_SETFL, unix.F_GETPIPE_SZ, unix.F_SETPIPE_SZ,
				unix.F_GETLK, unix.F_SETLK, unix.F_SETLKW, unix.F_OFD_GETLK, unix.F_OFD_SETLK, unix.F_OFD_SETLKW)...))
	}
	if version < landlockTruncation {
		refused = append(refused, when("truncate", isNot(0, 0)...)) // with any path
		for call, flags := range map[string]uint32{"open": 1, "openat": 2} {
			// Either empties a file without opening it for writing: both bits together mean neither.
			refused = append(refused,
				when(call, has(flags, unix.O_TRUNC), lacks(flags, unix.O_ACCMODE)),
				when(call, has(flags, unix.O_TRUNC), has(flags, unix.O_WRONLY), has(flags, unix.O_RDWR)))
		}
	}
	return refused
}

func when(call string, all ...seccomp.Condition) seccomp.NameWithConditions {
	return seccomp.NameWithConditions{Name: call, Conditions: all}
}

func has(argument uint32, bits uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: seccomp.BitsSet, Value: bits}
}

func lacks(argument uint32, bits uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: seccomp.BitsNotSet, Value: bits}
}

// isNot lists what is allowed. A list of what is refused would not hold: a filter
// compares all 64 bits of an argument, of which the kernel may ignore half.
func isNot(argument uint32, values ...uint64) (conditions []seccomp.Condition) {
	for _, value := range values {
		differs := seccomp.Condition{Argument: argument, Operation: seccomp.NotEqual, Value: value}
		conditions = append(conditions, differs)
	}
	return conditions
}

// The library has no action for either of these, so two of its others stand in until load.
const (
	actionMissing = seccomp.ActionTrace
	actionIgnore  = seccomp.ActionTrap
)

func filterCalls(landlock int) error {
	machine, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	isAbsent := func(call string) bool {
		_, exists := machine.SyscallNames[call] // arm64 lacks the oldest.
		return !exists
	}
	// Each has a filter of its own: once the library's code has looked at an
	// argument, it no longer has the call's number for the rules that follow.
	for _, refused := range slices.Concat(refusedArguments(), refusedWithout(landlock)) {
		if isAbsent(refused.Name) {
			continue
		}
		uses := []seccomp.NameWithConditions{refused}
		err := load(seccomp.ActionAllow, seccomp.SyscallGroup{Action: seccomp.ActionErrno, NamesWithCondtions: uses})
		if err != nil {
			return err
		}
	}
	group := func(action seccomp.Action, calls string) seccomp.SyscallGroup {
		return seccomp.SyscallGroup{Action: action, Names: slices.DeleteFunc(strings.Fields(calls), isAbsent)}
	}
	return load(actionMissing, group(seccomp.ActionAllow, allowedCalls), group(seccomp.ActionErrno, forbiddenCalls),
		group(actionIgnore, ignoredCalls))
}

// load adds a filter to this thread. A call must pass every filter.
func load(otherwise seccomp.Action, groups ...seccomp.SyscallGroup) error {
	policy := seccomp.Policy{DefaultAction: otherwise, Syscalls: groups}
	instructions, err := policy.Assemble()
	if err != nil {
		return err
	}
	for i, instruction := range instructions {
		switch instruction {
		case bpf.RetConstant{Val: uint32(actionMissing)}:
			instructions[i] = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}
		case bpf.RetConstant{Val: uint32(actionIgnore)}:
			instructions[i] = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO} // An errno of 0 is success.
		}
	}
	assembled, err := bpf.Assemble(instructions)
	if err != nil {
		return err
	}
	filter := make([]unix.SockFilter, len(assembled))
	for i, raw := range assembled {
		filter[i] = unix.SockFilter{Code: raw.Op, Jt: raw.Jt, Jf: raw.Jf, K: raw.K}
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER,
		uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}
