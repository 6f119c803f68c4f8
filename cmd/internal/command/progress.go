package command

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
)

const (
	barAfter = 300 * time.Millisecond // A run that is over sooner needs none.
	logEvery = time.Minute
	barSteps = 1000
)

// progress shows a run on stderr: a bar on a terminal, and a line a minute in a log.
type progress struct {
	app        *app
	checkpoint string
	unit       string // what is counted
	now        func() time.Time
	terminal   bool
	columns    func() int

	began, logged time.Time
	reused        arena.Progress // what was done at the start
	bar           *progressbar.ProgressBar
}

func (a *app) newProgress(checkpoint, unit string) *progress {
	return &progress{
		app: a, checkpoint: checkpoint, unit: unit,
		now: time.Now, terminal: isTerminal(a.Err), columns: a.stderrColumns,
	}
}

func (a *app) stderrColumns() int {
	const usual = 80
	file, ok := a.Err.(*os.File)
	if !ok {
		return usual
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width <= 0 {
		return usual
	}
	return width
}

// follow shows a runner's progress and its notes.
func (p *progress) follow(runner *arena.Runner) {
	runner.OnProgress = func(at arena.Progress) error {
		p.update(at)
		return nil
	}
	runner.OnNote = func(note string) {
		p.clear()
		p.app.note(note)
	}
}

// step is update for work that is not an arena's.
func (p *progress) step(done, total int) {
	p.update(arena.Progress{Done: int64(done), Total: int64(total), Fraction: float64(done) / float64(total)})
}

func (p *progress) update(at arena.Progress) {
	now := p.now()
	switch {
	case p.began.IsZero():
		p.began, p.logged, p.reused = now, now, at
		if at.Done > 0 {
			p.app.note(fmt.Sprintf("reusing %s of %s from %s",
				display.Number(at.Done), display.Count(at.Total, p.unit), p.checkpoint))
		}
	case p.terminal && now.Sub(p.began) >= barAfter:
		p.draw(p.status(at, now), at.Fraction)
	case !p.terminal && now.Sub(p.logged) >= logEvery:
		p.logged = now
		p.app.note(p.status(at, now))
	}
}

// draw keeps the end of the status that fits, since a line that wraps cannot be drawn over.
func (p *progress) draw(status string, fraction float64) {
	const barWidth, trimmings = 16, 12
	room := p.columns() - barWidth - trimmings
	if room < 0 {
		return
	}
	if len(status) > room {
		_, status, _ = strings.Cut(status, ", ")
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(p.app.Err), progressbar.OptionSetWidth(barWidth),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	p.bar.Describe(status[:min(len(status), room)])
	_ = p.bar.Set(min(barSteps-1, int(fraction*barSteps))) // A bar that cannot be drawn must not stop the run.
}

func (p *progress) status(at arena.Progress, now time.Time) string {
	status := fmt.Sprintf("%s of %s", display.Number(at.Done), display.Count(at.Total, p.unit))
	if at.Fraction <= p.reused.Fraction {
		return status
	}
	const year = 365 * 24 * time.Hour
	left := float64(now.Sub(p.began)) * (1 - at.Fraction) / (at.Fraction - p.reused.Fraction)
	if left > float64(year) {
		return status + ", over a year left"
	}
	return fmt.Sprintf("%s, %v left", status, time.Duration(left).Round(time.Second))
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
