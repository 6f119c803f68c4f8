package child

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A meter adds up what the scheduler has given to a process group. Like all that
// reads /proc here, it passes over a failed read: that thread has ended.
type meter struct {
	group  int
	theirs map[string]share // at the last reading, by the thread's folder
	ours   map[string]share
	total  reading
}

// A share is how long a thread has had a processor, and how long it has waited for one.
type share struct{ ran, waited time.Duration }

func newMeter(group int) *meter {
	return &meter{group: group, theirs: sharesOf(membersOf(group)...), ours: sharesOf(os.Getpid())}
}

// read returns the totals since the meter was made.
func (m *meter) read() reading {
	theirs, ours := sharesOf(membersOf(m.group)...), sharesOf(os.Getpid())
	for thread, now := range theirs {
		m.total.ran += now.ran - m.theirs[thread].ran
		m.total.waited += now.waited - m.theirs[thread].waited
	}
	// The group also waits while the thread that answers it does, which may be any of ours.
	var longest time.Duration
	for thread, now := range ours {
		longest = max(longest, now.waited-m.ours[thread].waited)
	}
	m.total.weWaited += longest
	m.theirs, m.ours = theirs, ours
	return m.total
}

// wantsProcessor reports whether any thread of the group is running, or ready to.
func (m *meter) wantsProcessor() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(m.theirs)), func(thread string) bool {
		stat, _ := os.ReadFile(thread + "/stat")
		afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
		return bytes.HasPrefix(afterName, []byte(" R"))
	})
}

func sharesOf(pids ...int) map[string]share {
	shares := map[string]share{}
	for _, pid := range pids {
		for _, thread := range pathsIn(fmt.Sprintf("/proc/%d/task", pid)) {
			var s share
			text, _ := os.ReadFile(thread + "/schedstat")
			_, _ = fmt.Sscan(string(text), &s.ran, &s.waited)
			if s.ran > 0 { // A kernel that keeps no such figures leaves the plain clock.
				shares[thread] = s
			}
		}
	}
	return shares
}

func pathsIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		paths = append(paths, dir+"/"+entry.Name())
	}
	return paths
}

// census is the machine's processes by group. The kernel lists no one group, so
// the hundreds of bots of a class share each look at them all.
var census struct {
	sync.Mutex
	taken  time.Time
	groups map[int][]int
}

func membersOf(group int) []int {
	census.Lock()
	defer census.Unlock()
	if time.Since(census.taken) > auditEvery/2 {
		census.groups = map[int][]int{}
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			pid, err := strconv.Atoi(entry.Name())
			if err != nil {
				continue
			}
			its, err := syscall.Getpgid(pid)
			if err == nil && its != pid {
				census.groups[its] = append(census.groups[its], pid)
			}
		}
		census.taken = time.Now()
	}
	return append([]int{group}, census.groups[group]...) // The leader may be newer than the census.
}
