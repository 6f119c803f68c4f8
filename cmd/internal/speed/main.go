// Speed measures memarena against a plain C++ countSteps, in one run, and prints
// the table of docs/performance.md. It needs g++, and takes about three minutes:
//
//	go run ./cmd/internal/speed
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
	"example.com/memarena/cmd/internal/report"
)

// It lies in testdata because Go would take a .cpp file here for cgo.
//
//go:embed testdata/baseline.cpp
var baselineSource string

// A shared machine changes speed from second to second, so rounds are many and short.
const rounds = 21

// A work is one row: memarena's games a second over those of its yardstick.
type work struct {
	name   string
	target float64
	ours   timing
	theirs timing
}

// A timing is one command, sized to take about half a second.
type timing struct {
	pairs, seeds int
	specs        []string // none for the baseline
	workers      int
}

func works() []work {
	alex, refereed := []string{"alex"}, []string{"alex", "scan:order=reverse", "scan:order=evens"}
	return []work{
		{"run alex, 8 pairs", 8, timing{8, 60_000_000, alex, 1}, timing{pairs: 8, seeds: 5_000_000}},
		{"run alex, 26 pairs", 4, timing{26, 20_000_000, alex, 1}, timing{pairs: 26, seeds: 1_200_000}},
		{"run alex, 1,000 pairs", 1.5, timing{1000, 120_000, alex, 1}, timing{pairs: 1000, seeds: 40_000}},
		{"run alex, 1,000,000 pairs", 1.2, timing{1_000_000, 60, alex, 1}, timing{pairs: 1_000_000, seeds: 30}},
		{"refereed, 3 entrants, 26 pairs", 0.5, timing{26, 250_000, refereed, 1}, timing{pairs: 26, seeds: 1_200_000}},
		{"two workers over one, alex", 1.8, timing{26, 30_000_000, alex, 2}, timing{26, 15_000_000, alex, 1}},
		{"two workers over one, refereed", 1.8, timing{26, 500_000, refereed, 2}, timing{26, 250_000, refereed, 1}},
	}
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
	lines, err := report.Columns([]string{"WORK", "NS A GAME", "YARDSTICK", "RATIO", "RANGE", "TARGET", ""}, rows, 0, 6)
	fmt.Println(strings.Join(lines, "\n"))
	return err
}

type programs struct{ memarena, baseline string }

func (p programs) build() error {
	compile := exec.Command("g++", "-O3", "-march=native", "-x", "c++", "-o", p.baseline, "-")
	compile.Stdin = strings.NewReader(baselineSource)
	for _, cmd := range []*exec.Cmd{compile, exec.Command("go", "build", "-o", p.memarena, "example.com/memarena/cmd/memarena")} {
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
	var ours, theirs, ratios []float64
	for range rounds {
		our, _, err := p.time(w.ours)
		if err != nil {
			return nil, err
		}
		their, _, err := p.time(w.theirs)
		if err != nil {
			return nil, err
		}
		ours, theirs, ratios = append(ours, our), append(theirs, their), append(ratios, their/our)
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[rounds/2] }
	verdict := "met"
	if median(ratios) < w.target {
		verdict = "missed"
	}
	return []string{
		w.name, fmt.Sprintf("%.1f", median(ours)), fmt.Sprintf("%.1f", median(theirs)), fmt.Sprintf("%.2fx", median(ratios)),
		fmt.Sprintf("%.2f-%.2f", slices.Min(ratios), slices.Max(ratios)), fmt.Sprintf("%gx", w.target), verdict,
	}, nil
}

// checkAgreement makes sure that the two programs do the same work.
func (p programs) checkAgreement(t timing) error {
	t.seeds = max(2, t.seeds/100)
	_, ours, err := p.time(t)
	if err != nil {
		return err
	}
	_, theirs, err := p.time(timing{pairs: t.pairs, seeds: t.seeds})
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
func (p programs) time(t timing) (perGame float64, output []byte, err error) {
	pairs, seeds := strconv.Itoa(t.pairs), strconv.Itoa(t.seeds)
	cmd := exec.Command(p.baseline, pairs, seeds)
	if t.specs != nil {
		flags := []string{"run", "--isolated", "--format", "json", "--pairs", pairs, "--games", seeds, "--workers", strconv.Itoa(t.workers)}
		cmd = exec.Command(p.memarena, append(flags, t.specs...)...)
	}
	began := time.Now()
	output, err = cmd.Output()
	return float64(time.Since(began)) / float64(t.seeds*max(1, len(t.specs))), output, err
}
