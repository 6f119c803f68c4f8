// Package slurm hands a run to a Slurm cluster: a job array of shards, each with
// its checkpoint, and one job that merges them. Slurm does all the scheduling.
package slurm

import (
	"cmp"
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

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/cmd/internal/shell"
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
	// Resolve gives the plan of other settings, as Run.Plan is that of Settings.
	Resolve func(config.Settings) (arena.Plan, error)
}

// Submit freezes the run in its folder, and submits what is neither finished nor queued.
func (s Submission) Submit(ctx context.Context) error {
	if err := checkOptions(s.Arguments); err != nil {
		return err
	}
	if strings.ContainsAny(s.Path, "\\\n") {
		return fmt.Errorf("the folder %q has a backslash or a newline in its path, which Slurm cannot take", s.Path)
	}
	if decks := s.Run.Plan.Decks; decks != nil && files.IsStream(decks.File) {
		return fmt.Errorf("submit copies the decks for its jobs, so they must be in a regular file, not %s", decks.File)
	}
	if err := s.Run.Plan.CheckMergeable(); err != nil && !s.Settings.Runner.NoRecheck && s.Shards > 1 {
		return err
	}
	if !s.DryRun {
		if _, err := exec.LookPath("sbatch"); err != nil {
			return errors.New("submit needs Slurm's sbatch on the PATH, as on a cluster's login node; " +
				"--dry-run works without it")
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
	if err := s.prepare(ctx); err != nil {
		return err
	}

	due, err := s.dueShards(ctx, q)
	if err != nil {
		return err
	}
	if err := cmp.Or(q.checkBlocked(), q.checkEnded(due)); err != nil {
		return err
	}
	if err := s.submitJobs(ctx, q, due); err != nil || s.DryRun {
		return err
	}
	return s.explainWaits(ctx)
}

// explainWaits looks at the queue again, since sbatch accepts jobs that can never start.
func (s Submission) explainWaits(ctx context.Context) error {
	q, err := readQueue(ctx, s.jobName())
	if err != nil {
		return fmt.Errorf("the jobs are submitted, but %w", err)
	}
	if len(q.delays) > 0 {
		s.say("Some jobs are waiting, and squeue's reason is %s.", strings.Join(q.delays, "; "))
	}
	return q.checkBlocked()
}

// submitJobs submits as much of the shards and their merge as the queue takes.
func (s Submission) submitJobs(ctx context.Context, q queue, due []int) error {
	s.say("%s: %d finished, %d in the queue, %d to submit.", display.Count(s.Shards, "shard"),
		s.Shards-len(q.shards)-len(due), len(q.shards), len(due))
	arrays, left, err := s.submitShards(ctx, due)
	if err == nil {
		err = s.submitMerge(ctx, q, arrays)
	}
	if !errors.Is(err, errFull) {
		return err
	}

	rest := "the job that merges"
	if left > 0 {
		rest = display.Count(left, "shard") + " and " + rest
	}
	if len(arrays) == 0 && len(q.arrays) == 0 {
		return fmt.Errorf("nothing is submitted: %w; submit again when it has room", err)
	}
	s.say("Still to submit: %s, since %v.", rest, err)
	s.say("Submit again when some jobs have ended.")
	return nil
}

// dueShards returns those that are neither queued nor finished.
func (s Submission) dueShards(ctx context.Context, q queue) ([]int, error) {
	var due []int
	for shard := 1; shard <= s.Shards && ctx.Err() == nil; shard++ {
		if q.shards[shard] {
			continue
		}
		finished, err := s.finished(s.Run, shard)
		if err != nil {
			return nil, err
		}
		if !finished {
			due = append(due, shard)
		}
	}
	return due, ctx.Err()
}

// prepare freezes the run, or shows its scripts in a dry run.
func (s Submission) prepare(ctx context.Context) error {
	settings, err := s.settingsText(s.Run.Plan, s.Settings.Runner.Workers)
	if err != nil {
		return err
	}
	if !s.Continued {
		if err := s.checkFolder(settings); err != nil {
			return err
		}
	}
	start, err := s.start(ctx)
	if err != nil {
		return err
	}
	if err := s.checkStart(start); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	scripts, err := s.scripts(program, s.Settings.Runner.Workers > 0)
	if err != nil {
		return err
	}
	if !s.DryRun {
		frozen, err := s.frozenFiles(start, settings, program, scripts)
		if err != nil {
			return err
		}
		return s.freeze(frozen)
	}
	for _, name := range []string{shardScript, mergeScript} {
		if kept, err := os.ReadFile(s.file(name)); err == nil {
			scripts[name] = string(kept)
		}
		fmt.Fprintf(s.Out, "==> %s <==\n%s\n", display.Line(s.file(name)), display.Lines(scripts[name]))
	}
	return nil
}

// submitShards returns the ids of its arrays, and how many shards are left. No
// command tells a user how many jobs would fit, so after each refusal it asks for half as many.
func (s Submission) submitShards(ctx context.Context, due []int) (ids []string, left int, err error) {
	size, err := arraySize(ctx)
	if err != nil {
		return nil, len(due), err
	}
	most := size
	for len(due) > 0 {
		next := firstArray(due[:min(most, len(due))], size)
		id, err := s.submitArray(ctx, next)
		switch {
		case err == nil:
			ids, due = append(ids, id), due[next.shards:]
		case errors.Is(err, errFull) && next.shards > 1:
			most = next.shards / 2
		default:
			return ids, len(due), err
		}
	}
	return ids, 0, nil
}

func (s Submission) submitArray(ctx context.Context, a array) (id string, err error) {
	log := "shard-%a.log"
	if a.offset > 0 {
		log = fmt.Sprintf("shard-%d+%%a.log", a.offset)
	}
	id, err = s.sbatch(ctx, fmt.Sprint("+", a.offset), log, "--array="+a.indexes,
		s.file(shardScript), s.Path, strconv.Itoa(a.offset))
	if err == nil && !s.DryRun {
		s.say("Submitted %s as job %s.", display.Count(a.shards, "shard"), id)
	}
	return id, err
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
		"--output=" + strings.ReplaceAll(s.file(logsDir), "%", "%%") + "/" + log,
	}, s.Arguments, rest)
	if s.Settings.Runner.NoRecheck {
		words = append(words, "--recheck=false") // for the script
	}
	if s.DryRun {
		fmt.Fprintln(s.Out, shell.Command(words...))
		return "JOBID", nil
	}
	answer, err := call(ctx, words...)
	id = strings.TrimSuffix(jobID.FindString(answer), ";")
	switch {
	case id != "" && errors.Is(err, errFull): // A retry got through before sbatch was stopped.
		return id, nil
	case id == "" && err == nil:
		return "", fmt.Errorf("sbatch gave no job id, but %q", answer)
	}
	return id, err
}

func (s Submission) say(format string, args ...any) {
	fmt.Fprintln(s.Out, display.Line(fmt.Sprintf(format, args...)))
}
