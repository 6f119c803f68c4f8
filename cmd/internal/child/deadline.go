package child

import (
	"fmt"
	"sync"
	"time"
)

// A Deadline kills a process that has used up its time. It counts the time in
// slices, so a run that is suspended for an hour costs the process one slice.
// Where the system says so, time spent waiting for a processor is not counted,
// so what else is running does not decide who is late.
type Deadline struct {
	process *Process
	mu      sync.Mutex
	timer   *time.Timer
	limit   time.Duration
	due     time.Time // the end of the slice that is running
	running bool
	passed  bool

	meter   *meter        // nil in the first slice, which most games do not outlast
	elapsed time.Duration // since then
	reading               // the last
	excused time.Duration // how long we had waited when we last heard from it
}

// A reading is how long a group has had a processor and waited for one, and how long we have waited.
type reading struct{ ran, waited, weWaited time.Duration }

// NewDeadline returns a deadline that has not been started.
func (p *Process) NewDeadline() *Deadline {
	d := &Deadline{process: p}
	d.timer = time.AfterFunc(time.Hour, d.tick)
	d.timer.Stop()
	return d
}

// Start allows the process so long from now, and ends its rest.
func (d *Deadline) Start(limit time.Duration) {
	d.process.wake()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.limit, d.running = limit, true
	d.meter, d.elapsed, d.excused = nil, 0, 0
	d.nextSlice()
}

// Stop stops the clock, and reports whether the time had run out.
func (d *Deadline) Stop() (passed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.running = false
	d.timer.Stop()
	return d.passed
}

// Account says where the time went, once Stop has reported that it ran out. It differs from run to run.
func (d *Deadline) Account() string {
	ran, since := d.ran, ""
	isMetered := d.reading != reading{}
	if !isMetered {
		state := d.process.Exit(time.Second)
		if state == nil {
			return ""
		}
		ran, since = state.UserTime()+state.SystemTime(), " since it started"
	}
	had := fmt.Sprintf("It had %.2fs of processor time%s", ran.Seconds(), since)
	switch {
	case ran >= d.limit/2:
		return had + "."
	case isMetered && d.waited+d.excused < d.limit/2:
		return had + ", and spent most of its time asleep or waiting for input."
	}
	return had + ". Unless it was waiting for input, the machine is too busy: try again when it is idle."
}

func (d *Deadline) slice() time.Duration {
	return min(max(d.limit/20, time.Millisecond), 100*time.Millisecond)
}

func (d *Deadline) nextSlice() {
	d.due = time.Now().Add(d.slice())
	d.timer.Reset(d.slice())
}

func (d *Deadline) tick() {
	d.mu.Lock()
	// The timer may have fired for an earlier slice, just before it was reset.
	if d.running && !time.Now().Before(d.due) {
		d.passed = d.isUsedUp()
		if !d.passed {
			d.nextSlice()
		}
	}
	passed := d.passed
	d.mu.Unlock()
	if passed {
		d.process.Kill()
	}
}

// isUsedUp counts the slice that has just ended.
func (d *Deadline) isUsedUp() bool {
	if d.meter == nil {
		d.meter = newMeter(d.process.pid)
		return false
	}
	d.elapsed += d.slice()
	d.reading = d.meter.read()
	// We keep only a process that talks to us waiting. On a busy machine, a silent one would never be late.
	if d.process.heard.Swap(false) {
		d.excused = d.weWaited
	}
	ran := d.ran
	if !d.process.confined {
		ran = min(ran, d.elapsed) // The user's own program may use every core for the whole time.
	}
	// A wait is reported only when it is over, so a process that is in one is judged later.
	return ran >= d.limit || d.elapsed-d.waited-d.excused >= d.limit && !d.meter.wantsProcessor()
}
