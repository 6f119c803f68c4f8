// Speed measures memarena against a plain C++ countSteps, in one run, and prints
// the table of docs/performance.md. It needs g++, and takes over two minutes:
//
//	go run ./arena/internal/speed
package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
)

// It lies in testdata because Go would take a .cpp file here for cgo.
//
//go:embed testdata/baseline.cpp
var baselineSource string

// A shared machine changes speed from second to second, so rounds are many and short.
const rounds = 15

// A work is one row: memarena's games a second over those of its yardstick.
type work struct {
	name        string
	target, aim float64 // the aim is 0 if there is none beyond the target
	ours        timing
	theirs      timing
}

// A timing is one command, sized to take about half a second.
type timing struct {
	pairs, seeds int
	specs        []string // none for the baseline
	workers      int
	refereed     bool
}

func works() []work {
	baseline := func(pairs, seeds int) timing { return timing{pairs: pairs, seeds: seeds} }
	alex := func(pairs, seeds int) timing {
		return timing{pairs: pairs, seeds: seeds, specs: []string{"alex"}, workers: 1}
	}
	counted := timing{pairs: 26, seeds: 25_000_000, specs: []string{"alex", "scan:order=reverse", "scan:order=evens"}, workers: 1}
	refereed := counted
	refereed.seeds, refereed.refereed = 300_000, true
	return []work{
		{"alex, 8 pairs", 8, 30, alex(8, 200_000_000), baseline(8, 4_000_000)},
		{"alex, 26 pairs", 4, 20, alex(26, 50_000_000), baseline(26, 1_200_000)},
		{"alex, 1,000 pairs", 1.5, 4, alex(1000, 300_000), baseline(1000, 40_000)},
		{"alex, 1,000,000 pairs", 1.2, 3, alex(1_000_000, 150), baseline(1_000_000, 30)},
		{"three counted, 26 pairs", 5, 10, counted, baseline(26, 1_200_000)},
		{"three refereed, 26 pairs", 0.5, 0, refereed, baseline(26, 1_200_000)},
		{"two workers over one, counted", 1.8, 0, doubled(counted), counted},
		{"two workers over one, refereed", 1.8, 0, doubled(refereed), refereed},
	}
}

// doubled gives twice the seeds to twice the workers.
func doubled(t timing) timing {
	t.seeds *= 2
	t.workers *= 2
	return t
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func run() error {
	dir, err := os.MkdirTemp("", "memarena-speed")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	p := programs{filepath.Join(dir, "memarena"), filepath.Join(dir, "baseline")}
	if err := p.build(); err != nil {
		return err
	}

	var rows [][]string
	for _, w := range works() {
		fmt.Fprintln(os.Stderr, "measuring", w.name)
		row, err := p.measure(w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		rows = append(rows, row)
	}
	lines, err := display.Columns([]string{"WORK", "NS A GAME", "YARDSTICK", "RATIO", "RANGE", "TARGET", "AIM", ""}, rows, 0, 7)
	fmt.Println(strings.Join(lines, "\n"))
	return err
}

type programs struct{ memarena, baseline string }

func (p programs) build() error {
	compile := exec.Command("g++", "-O3", "-march=native", "-x", "c++", "-o", p.baseline, "-")
	compile.Stdin = strings.NewReader(baselineSource)
	for _, cmd := range []*exec.Cmd{compile, exec.Command("go", "build", "-o", p.memarena, "./cmd/memarena")} {
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", cmd.Args[0], err, output)
		}
	}
	return nil
}

// measure alternates the two commands, so that both meet the same noise.
func (p programs) measure(w work) ([]string, error) {
	if err := p.checkAgreement(w.ours); err != nil {
		return nil, err
	}
	// Processor time leaves out the waits for a busy machine, but cannot show
	// what a second worker gains.
	byClock := w.ours.workers > 1
	var ours, theirs, ratios []float64
	for range rounds {
		our, err := p.time(w.ours, byClock)
		if err != nil {
			return nil, err
		}
		their, err := p.time(w.theirs, byClock)
		if err != nil {
			return nil, err
		}
		ours = append(ours, our)
		theirs = append(theirs, their)
		ratios = append(ratios, their/our)
	}
	aim := ""
	if w.aim > 0 {
		aim = fmt.Sprintf("%gx", w.aim)
	}
	return []string{
		w.name, fmt.Sprintf("%.1f", median(ours)), fmt.Sprintf("%.1f", median(theirs)), fmt.Sprintf("%.2fx", median(ratios)),
		fmt.Sprintf("%.2f-%.2f", slices.Min(ratios), slices.Max(ratios)), fmt.Sprintf("%gx", w.target), aim, w.verdict(median(ratios)),
	}, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (w work) verdict(ratio float64) string {
	switch {
	case ratio < w.target:
		return "missed"
	case ratio < w.aim:
		return "short of the aim"
	}
	return "met"
}

// checkAgreement makes sure that the two programs do the same work.
func (p programs) checkAgreement(t timing) error {
	t.seeds = max(2, t.seeds/100)
	ours, err := p.command(t).Output()
	if err != nil {
		return err
	}
	theirs, err := p.command(timing{pairs: t.pairs, seeds: t.seeds}).Output()
	if err != nil {
		return err
	}
	result, err := arena.ParseResult(ours)
	if err != nil {
		return err
	}
	agrees := func(row arena.Row) bool {
		return row.Strategy == "alex" && fmt.Sprintln(row.TotalTurns) == string(theirs)
	}
	if !slices.ContainsFunc(result.Tables[0].Rows, agrees) {
		return fmt.Errorf("alex's total is not the baseline's, %s", theirs)
	}
	return nil
}

// time returns the nanoseconds that a command takes for each game, start-up included.
func (p programs) time(t timing, byClock bool) (perGame float64, err error) {
	cmd, began := p.command(t), time.Now()
	if err := cmd.Run(); err != nil {
		return 0, err
	}
	took := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	if byClock {
		took = time.Since(began)
	}
	return float64(took) / float64(t.seeds*max(1, len(t.specs))), nil
}

func (p programs) command(t timing) *exec.Cmd {
	pairs, seeds := strconv.Itoa(t.pairs), strconv.Itoa(t.seeds)
	if t.specs == nil {
		return exec.Command(p.baseline, pairs, seeds)
	}
	args := []string{"run", "--isolated", "--format", "json", "--pairs", pairs, "--games", seeds, "--workers", strconv.Itoa(t.workers)}
	if t.refereed {
		// The kernel counts no game that could run out of turns, though none of these does.
		args = append(args, "--max-turns", strconv.Itoa(2*t.pairs-1))
	}
	return exec.Command(p.memarena, append(args, t.specs...)...)
}
