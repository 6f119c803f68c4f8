package child

import (
	"sync"
	"time"
)

// A Deadline kills a process that has used up its time. It counts the time in
// slices, so a run that is suspended for an hour costs the process one slice.
type Deadline struct {
	process *Process
	mu      sync.Mutex
	timer   *time.Timer
	left    time.Duration // after the slice that is running
	due     time.Time     // the end of that slice
	running bool
	passed  bool
}

// NewDeadline returns a deadline that has not been started.
func (p *Process) NewDeadline() *Deadline {
	d := &Deadline{process: p}
	d.timer = time.AfterFunc(time.Hour, d.tick)
	d.timer.Stop()
	return d
}

// Start allows the process so long from now.
func (d *Deadline) Start(limit time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.left, d.running = limit, true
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

func (d *Deadline) nextSlice() {
	slice := min(d.left, 100*time.Millisecond)
	d.left -= slice
	d.due = time.Now().Add(slice)
	d.timer.Reset(slice)
}

func (d *Deadline) tick() {
	d.mu.Lock()
	switch {
	case !d.running || time.Now().Before(d.due): // The timer fired for an earlier slice, just before it was reset.
	case d.left > 0:
		d.nextSlice()
	default:
		d.passed = true
	}
	passed := d.passed
	d.mu.Unlock()
	if passed {
		d.process.Kill()
	}
}
