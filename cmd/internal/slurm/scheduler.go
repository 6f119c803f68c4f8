package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// call runs one of Slurm's commands, and returns its output.
func call(ctx context.Context, words ...string) (string, error) {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	// These would filter what squeue lists, and a hidden job would be submitted twice.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "SQUEUE_") })
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", fmt.Errorf("%s failed (%w): %s", words[0], err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return strings.TrimSpace(string(output)), nil
}

// A queue is what Slurm still has of a folder's jobs, pending or running.
type queue struct {
	shards map[int]bool
	arrays []string // job ids
	merges []string
}

func readQueue(ctx context.Context, name string) (queue, error) {
	q := queue{shards: map[int]bool{}}
	listing, err := call(ctx, "squeue", "--me", "--all", "--array", "--noheader", "--format=%F %K %j")
	for line := range strings.Lines(listing) {
		fields := strings.Fields(line)
		if len(fields) != 3 {
			continue
		}
		id, index, job := fields[0], fields[1], fields[2]
		if job == name+"-merge" {
			q.merges = append(q.merges, id)
		} else if from, ours := strings.CutPrefix(job, name+"+"); ours {
			offset, offsetErr := strconv.Atoi(from)
			task, taskErr := strconv.Atoi(index)
			if offsetErr != nil || taskErr != nil {
				return q, fmt.Errorf("cannot read this line of squeue: %q", line)
			}
			if q.shards[offset+task] = true; !slices.Contains(q.arrays, id) {
				q.arrays = append(q.arrays, id)
			}
		}
	}
	return q, err
}

var arrayLimits = regexp.MustCompile(`(?i)(?:MaxArraySize\s*=\s*|max_array_tasks=)(\d+)`)

// arraySize returns how many indexes, from 0, one job array may use.
func arraySize(ctx context.Context) (int, error) {
	const usual = 1001
	settings, err := call(ctx, "scontrol", "show", "config")
	var limits []int
	for _, match := range arrayLimits.FindAllStringSubmatch(settings, -1) {
		if limit, err := strconv.Atoi(match[1]); err == nil {
			limits = append(limits, limit)
		}
	}
	if err != nil || len(limits) == 0 { // Some sites keep scontrol from users; sbatch will then be the judge.
		return usual, nil
	}
	if slices.Min(limits) == 0 {
		return 0, errors.New("this cluster has job arrays turned off (MaxArraySize is 0)")
	}
	return slices.Min(limits), nil
}

// indexList writes rising numbers as --array takes them: 1-3,7.
func indexList(indexes []int) string {
	var items []string
	for len(indexes) > 0 {
		run := 1
		for run < len(indexes) && indexes[run] == indexes[0]+run {
			run++
		}
		item := strconv.Itoa(indexes[0])
		if run > 1 {
			item += "-" + strconv.Itoa(indexes[run-1])
		}
		items, indexes = append(items, item), indexes[run:]
	}
	return strings.Join(items, ",")
}

// checkArguments refuses the options of sbatch that would undo what submit
// arranges. sbatch takes any unambiguous start of a long option for it.
func checkArguments(arguments []string) error {
	for _, argument := range arguments {
		name, _, _ := strings.Cut(argument, "=")
		for own := range strings.FieldsSeq("-a -d -J -M -Q -W --array --dependency --job-name --clusters --quiet --wait --wrap --test-only") {
			if len(own) == 2 && strings.HasPrefix(name, own) || len(name) > 2 && strings.HasPrefix(own, name) {
				return fmt.Errorf("cannot pass %q to sbatch: submit arranges the jobs itself, and needs their ids at once", argument)
			}
		}
	}
	if len(arguments) > 0 && !strings.HasPrefix(arguments[0], "-") {
		return fmt.Errorf("what follows -- must be options of sbatch, not %q", arguments[0])
	}
	return nil
}
