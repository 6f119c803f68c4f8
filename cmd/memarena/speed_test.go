//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A timing is one command, sized to take about half a second.
type timing struct {
	command string
	games   int
}

// BenchmarkAgainstCpp gives the ratios of docs/performance.md. A shared machine changes
// speed from second to second, so the two commands of a row alternate, for many short rounds.
func BenchmarkAgainstCpp(b *testing.B) {
	need(b, "g++")
	dir := b.TempDir()
	run(b, ".", 0, "g++", "-O3", "-march=native", "-o", filepath.Join(dir, "baseline"), "testdata/baseline.cpp")
	run(b, ".", 0, "go", "build", "-o", filepath.Join(dir, "memarena"), ".")
	cpp := func(pairs, seeds int) timing { return timing{fmt.Sprint("./baseline ", pairs, seeds), seeds} }
	ours := func(entrants, pairs, seeds int, more string) timing {
		specs := strings.Join([]string{"alex", "scan:order=reverse", "scan:order=evens"}[:entrants], " ")
		const layout = "./memarena run --isolated --format json %s --pairs %d --games %d --workers 1 %s"
		return timing{fmt.Sprintf(layout, specs, pairs, seeds, more), entrants * seeds}
	}
	// The kernel counts no game that could run out of turns, though none of these does.
	const refereed = "--max-turns 51"

	for _, same := range [][2]timing{
		{ours(1, 8, 9000, ""), cpp(8, 9000)}, {ours(1, 1_000_000, 2, ""), cpp(1_000_000, 2)},
		{ours(1, 1000, 900, ""), cpp(1000, 900)}, {ours(1, 26, 9000, refereed), cpp(26, 9000)},
	} {
		total := strings.TrimSpace(run(b, dir, 0, strings.Fields(same[1].command)...))
		if !strings.Contains(run(b, dir, 0, strings.Fields(same[0].command)...), `"total_turns": `+total+",") {
			b.Fatalf("%s does not give the baseline's total, %s", same[0].command, total)
		}
	}
	for _, row := range []struct {
		name            string
		ours, yardstick timing
	}{
		{"alex-8", ours(1, 8, 200_000_000, ""), cpp(8, 4_000_000)},
		{"alex-26", ours(1, 26, 50_000_000, ""), cpp(26, 1_200_000)},
		{"alex-1000", ours(1, 1000, 300_000, ""), cpp(1000, 40_000)},
		{"alex-1000000", ours(1, 1_000_000, 150, ""), cpp(1_000_000, 30)},
		{"three-counted", ours(3, 26, 25_000_000, ""), cpp(26, 1_200_000)},
		{"three-refereed", ours(3, 26, 300_000, refereed), cpp(26, 1_200_000)},
	} {
		b.Run(row.name, func(b *testing.B) {
			reportRatios(b, func() (float64, float64) {
				return row.ours.perGame(b, dir, false), row.yardstick.perGame(b, dir, false)
			})
		})
	}
}

const boundedPair = "./memarena run --isolated limited:slots=4 blocks:slots=4"

// BenchmarkMemoryRule gives what the same flips cost under the rule, against their cost without it.
func BenchmarkMemoryRule(b *testing.B) {
	dir := b.TempDir()
	run(b, ".", 0, "go", "build", "-o", filepath.Join(dir, "memarena"), ".")
	for _, dealer := range []string{"lcg", "uniform"} {
		free := timing{boundedPair + " --games 100000 --workers 1 --dealer " + dealer, 200_000}
		bounded := timing{free.command + " --memory 4", free.games}
		b.Run(dealer, func(b *testing.B) {
			reportRatios(b, func() (float64, float64) { return free.perGame(b, dir, false), bounded.perGame(b, dir, false) })
		})
	}
}

// BenchmarkWorkers gives the speed of two workers against that of two processes, which share nothing.
func BenchmarkWorkers(b *testing.B) {
	dir := b.TempDir()
	run(b, ".", 0, "go", "build", "-o", filepath.Join(dir, "memarena"), ".")
	const three = "./memarena run --isolated alex scan:order=reverse,evens"
	for _, row := range []struct {
		name string
		timing
	}{
		{"memory", timing{boundedPair + " --memory 4 --dealer uniform", 200_000}},
		{"refereed", timing{three + " --max-turns 51", 800_000}},
		{"counted", timing{three, 50_000_000}},
	} {
		whole := fmt.Sprint(row.command, " --games ", row.games)
		script := fmt.Sprintf("%s --workers 1 --shard 1/2 & %[1]s --workers 1 --shard 2/2 && wait $!", whole)
		if err := os.WriteFile(filepath.Join(dir, "halves.sh"), []byte(script), 0o666); err != nil {
			b.Fatal(err)
		}
		b.Run(row.name, func(b *testing.B) {
			reportRatios(b, func() (float64, float64) {
				return timing{whole + " --workers 2", row.games}.perGame(b, dir, true),
					timing{"sh halves.sh", row.games}.perGame(b, dir, true)
			})
		})
	}
}

// reportRatios gives the median, over the rounds, of our speed against the yardstick's.
func reportRatios(b *testing.B, round func() (ours, yardstick float64)) {
	var times, ratios []float64
	for b.Loop() {
		ours, yardstick := round()
		times, ratios = append(times, ours), append(ratios, yardstick/ours)
	}
	slices.Sort(times)
	slices.Sort(ratios)
	b.ReportMetric(times[len(times)/2], "ns/op")
	b.ReportMetric(ratios[len(ratios)/2], "ratio")
	b.ReportMetric(ratios[0], "lowest")
	b.ReportMetric(ratios[len(ratios)-1], "highest")
}

// perGame returns nanoseconds, start-up included. Processor time leaves out the waits
// for a busy machine, but cannot show what a second worker gains.
func (t timing) perGame(b *testing.B, dir string, byClock bool) float64 {
	words := strings.Fields(t.command)
	cmd, began := exec.CommandContext(b.Context(), words[0], words[1:]...), time.Now()
	cmd.Dir = dir
	if err := cmd.Run(); err != nil {
		b.Fatal(err)
	}
	took := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	if byClock {
		took = time.Since(began)
	}
	return float64(took) / float64(t.games)
}
