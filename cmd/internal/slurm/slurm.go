// Package slurm hands a run to a Slurm cluster: a job array of shards, each with
// its checkpoint, and one job that merges them. Slurm does all the scheduling.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/config"
)

// MaxShards keeps the names of all shards within one command line.
const MaxShards = 10_000

// A Submission is one use of submit.
type Submission struct {
	Folder
	Settings  config.Settings
	Run       config.Run // the settings, resolved
	Continued bool       // the settings are those frozen in the folder
	Arguments []string   // for sbatch
	DryRun    bool       // print the scripts and the commands, and change nothing
	Out       io.Writer
}

// Submit freezes the run in its folder, and submits what is neither finished nor queued.
func (s Submission) Submit(ctx context.Context) error {
	if err := checkArguments(s.Arguments); err != nil {
		return err
	}
	if strings.ContainsAny(s.Path, "\\\n") {
		return fmt.Errorf("the folder %q has a backslash or a newline in its path, which Slurm cannot take", s.Path)
	}
	if !s.DryRun {
		if _, err := exec.LookPath("sbatch"); err != nil {
			return errors.New("submit needs Slurm's sbatch on the PATH, as on a cluster's login node; --dry-run works without it")
		}
		if err := os.MkdirAll(s.Path, 0o777); err != nil {
			return err
		}
		unlock, err := files.Lock(s.file(settingsName))
		if err != nil {
			return err
		}
		defer unlock()
	}
	// The queue is read before the checkpoints, so a shard that ends between the two is seen in one.
	q, err := readQueue(ctx, s.jobName())
	if err != nil && !s.DryRun {
		return err
	}
	if err := s.prepare(); err != nil {
		return err
	}

	var due []int
	for shard := 1; shard <= s.Shards; shard++ {
		if q.shards[shard] {
			continue
		}
		finished, err := s.finished(ctx, s.Run, shard)
		if err != nil {
			return err
		}
		if !finished {
			due = append(due, shard)
		}
	}
	s.say("%s: %d finished, %d in the queue, %d to submit.", display.Count(s.Shards, "shard"), s.Shards-len(q.shards)-len(due), len(q.shards), len(due))
	arrays, err := s.submitShards(ctx, due)
	if err != nil {
		return err
	}
	return s.submitMerge(ctx, q, arrays)
}

func (s Submission) prepare() error {
	settings, err := s.settingsText(s.Settings, s.Run.Plan)
	if err != nil {
		return err
	}
	if !s.Continued {
		if err := s.check(settings); err != nil {
			return err
		}
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	scripts, err := s.scripts(program, s.Settings.Workers > 0)
	if err != nil {
		return err
	}
	if !s.DryRun {
		return s.freeze(program, settings, scripts)
	}
	for _, name := range []string{shardScript, mergeScript} {
		if kept, err := os.ReadFile(s.file(name)); err == nil {
			scripts[name] = string(kept)
		}
		fmt.Fprintf(s.Out, "==> %s <==\n%s\n", display.Line(s.file(name)), display.Lines(scripts[name]))
	}
	return nil
}

// submitShards uses as many arrays as the cluster's limit on their size calls for.
func (s Submission) submitShards(ctx context.Context, due []int) (ids []string, err error) {
	size, err := arraySize(ctx)
	for len(due) > 0 && err == nil {
		offset, log := due[0]/size*size, "shard-%a.log"
		if offset > 0 {
			log = fmt.Sprintf("shard-%d+%%a.log", offset)
		}
		var indexes []int
		for ; len(due) > 0 && due[0] < offset+size; due = due[1:] {
			indexes = append(indexes, due[0]-offset)
		}
		var id string
		id, err = s.sbatch(ctx, fmt.Sprint("+", offset), log, "--array="+indexList(indexes), s.file(shardScript), s.Path, strconv.Itoa(offset))
		if ids = append(ids, id); err == nil && !s.DryRun {
			s.say("Submitted %s as job %s.", display.Count(len(indexes), "shard"), id)
		}
	}
	return ids, err
}

func (s Submission) submitMerge(ctx context.Context, q queue, arrays []string) error {
	switch {
	case len(arrays) == 0 && len(q.merges) > 0:
		s.say("Job %s will write %s.", q.merges[0], s.file(resultName))
		return nil
	case len(arrays) == 0 && len(q.arrays) == 0 && s.merged():
		s.say("The run is complete: see %s.", s.file(resultName))
		return nil
	case len(q.merges) > 0 && !s.DryRun:
		// It would not wait for the new shards. If it has just ended, so much the better.
		_, _ = call(ctx, append([]string{"scancel"}, q.merges...)...)
	}
	var arguments []string
	if after := slices.Concat(q.arrays, arrays); len(after) > 0 {
		// Not afterok, which one failed shard would leave pending for ever.
		arguments = []string{"--dependency=afterany:" + strings.Join(after, ":")}
	}
	id, err := s.sbatch(ctx, "-merge", "merge.log", append(arguments, s.file(mergeScript), s.Path)...)
	if err == nil && !s.DryRun {
		s.say("Submitted job %s, which will write %s and %s.", id, s.file(resultName), reportName)
	}
	return err
}

var jobID = regexp.MustCompile(`(?m)^\d+(?:;|$)`)

// sbatch puts the user's options after our defaults, which they may thus override.
func (s Submission) sbatch(ctx context.Context, suffix, log string, rest ...string) (id string, err error) {
	words := slices.Concat([]string{
		"sbatch", "--parsable", "--requeue", "--open-mode=append", "--job-name=" + s.jobName() + suffix,
		"--output=" + strings.ReplaceAll(s.file("logs"), "%", "%%") + "/" + log,
	}, s.Arguments, rest)
	if s.DryRun {
		fmt.Fprintln(s.Out, display.Command(words...))
		return "JOBID", nil
	}
	answer, err := call(ctx, words...)
	if id = strings.TrimSuffix(jobID.FindString(answer), ";"); err == nil && id == "" {
		err = fmt.Errorf("sbatch gave no job id, but %q", answer)
	}
	return id, err
}

func (s Submission) say(format string, args ...any) {
	fmt.Fprintln(s.Out, display.Line(fmt.Sprintf(format, args...)))
}
