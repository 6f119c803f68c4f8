package child

import (
	"errors"
	"os"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// ownGroup keeps Ctrl+C from the program, which would otherwise end before the
// run does and be blamed for it. It is suspended until it has joined its job.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
}

// adopt returns the function that kills a new process and all its children. They
// are in a job, which also ends them if this process is killed.
func adopt(leader *os.Process) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = sync.OnceFunc(func() {
		// Either fails only if there is nothing left to kill.
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
	})
	err = join(job, uint32(leader.Pid))
	if err == nil {
		err = resume(uint32(leader.Pid))
	}
	if err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}

func join(job windows.Handle, pid uint32) error {
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pinned runtime.Pinner // The call takes a number, which would not follow a stack that moves.
	pinned.Pin(limits)
	defer pinned.Unpin()
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, pid)
	if err != nil {
		return err
	}
	defer windows.Close(process)
	return windows.AssignProcessToJobObject(job, process)
}

// resume lets a suspended process run. Go keeps no handle of its thread, so that is looked up.
func resume(pid uint32) error {
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer windows.Close(threads)
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	err = windows.Thread32First(threads, &entry)
	for err == nil && entry.OwnerProcessID != pid {
		err = windows.Thread32Next(threads, &entry)
	}
	if err != nil {
		return err
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
	if err != nil {
		return err
	}
	_, err = windows.ResumeThread(thread)
	return errors.Join(err, windows.CloseHandle(thread))
}

// Terminated reports whether a program ended as one does when its console is closed.
func Terminated(state *os.ProcessState) bool {
	return uint32(state.ExitCode()) == uint32(windows.STATUS_CONTROL_C_EXIT)
}
