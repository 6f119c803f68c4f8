package slurm

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// call runs one of Slurm's commands, and returns its output even if it fails.
func call(ctx context.Context, words ...string) (string, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(running, words[0], words[1:]...)
	stderr := &retryWatch{stop: stop}
	cmd.Env, cmd.Stderr, cmd.WaitDelay = environment(), stderr, time.Second
	stdout, err := cmd.Output()
	output := strings.TrimSpace(string(stdout))
	said := strings.Join(strings.Fields(stderr.text.String()), " ")
	switch {
	case ctx.Err() != nil:
		return output, ctx.Err()
	case err == nil:
		return output, nil
	case running.Err() != nil || isSubmitLimit(said):
		return output, fmt.Errorf("%w (%s)", errFull, said)
	}
	return output, fmt.Errorf("%s failed (%w): %s", words[0], err, said)
}

// errFull is a limit on the number of jobs. Fewer may fit, and more will later.
var errFull = errors.New("the queue takes no more jobs")

// A retryWatch stops sbatch when it finds the cluster at its MaxJobCount. It
// would go on trying for two minutes, for a job that may never fit.
type retryWatch struct {
	text strings.Builder
	stop func()
}

func (w *retryWatch) Write(data []byte) (int, error) {
	w.text.Write(data)
	if strings.Contains(w.text.String(), "sleeping and retrying") {
		w.stop()
	}
	return len(data), nil
}

var limitName = regexp.MustCompile(`\b(?:Assoc|QOS|Max)[A-Z]\w+`)

// isSubmitLimit reads a refusal of sbatch. It has one sentence for all the limits
// of accounts, and usually gives the name of the limit before it.
func isSubmitLimit(refusal string) bool {
	name := limitName.FindString(refusal)
	return strings.Contains(name, "Submit") || name == "" && strings.Contains(refusal, "job submit limit")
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
