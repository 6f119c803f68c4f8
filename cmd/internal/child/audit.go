package child

import (
	"cmp"
	"os"
	"slices"
	"time"

	"example.com/memarena/cmd/internal/child/sandbox"
)

const auditEvery = 100 * time.Millisecond

// A LimitError says that a confined program passed a limit of the sandbox.
type LimitError struct{ limit string }

func (e *LimitError) Error() string { return "passed the limit of " + e.limit }

// supervise holds a confined process to its limits until it ends, and then clears up after any process.
func (p *Process) supervise(leader *os.Process, policy *sandbox.Policy, scratch string) {
	ended := make(chan struct{})
	go func() {
		// Not cmd.Wait, which would close stdout before its last lines are read.
		p.state, _ = leader.Wait()
		p.killGroup() // Its children would hold the pipes open.
		close(ended)
	}()
	var excess error
	if policy != nil {
		excess = p.audit(ended, slices.Concat(policy.Write, []string{scratch}))
	}
	<-ended
	p.trouble = cmp.Or(checkRoom(os.TempDir()), excess)
	close(p.exited)
	_ = sandbox.Remove(scratch) // Whoever made the folder above it removes that, and hears of a failure.
}

func (p *Process) audit(ended <-chan struct{}, folders []string) error {
	ticker := time.NewTicker(auditEvery)
	defer ticker.Stop()
	for running := true; running; {
		select {
		case <-ended:
			running = false // Its files may still say why.
		case <-ticker.C:
			p.pauseIfResting()
		}
		limit := excessOf(p.pid, folders)
		if limit != "" {
			p.killGroup()
			return &LimitError{limit}
		}
	}
	return nil
}

// Trouble returns what may explain the failure of a process that was killed: an
// error of the machine's if the disk was short of room, or else a *[LimitError], or nil.
func (p *Process) Trouble() error {
	select {
	case <-p.exited:
		return p.trouble
	default:
		return nil
	}
}

// Rest says that the process has nothing to do until a deadline is next started.
// A confined one is then paused by its next audit, so that it does not slow the
// others. To pause it at once would cost much of a short game.
func (p *Process) Rest() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.resting = true
}

func (p *Process) pauseIfResting() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.resting {
		pauseGroup(p.pid)
		p.paused = true
	}
}

func (p *Process) wake() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.paused {
		resumeGroup(p.pid)
	}
	p.resting, p.paused = false, false
}
