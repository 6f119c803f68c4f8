package slurm

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A queue is what Slurm still has of a folder's jobs.
type queue struct {
	shards map[int]bool // pending or running
	ending map[int]bool // shards that have finished or been stopped, but may still be saving

	arrays, merges []string // the ids of jobs that are pending or running
	blocked        []string // the ids of those that ask for what the cluster will not give
	blockedBy      string   // squeue's reason for one of them
	delays         []string // its reasons for any other unusual wait
}

var (
	// usualWait is a wait for a job's turn.
	usualWait = regexp.MustCompile(`^(None|WaitingForScheduling|Priority|Resources|Dependency)$`)
	// endlessWait is one that the end of other jobs will not cure.
	endlessWait = regexp.MustCompile(`^(Partition(Config|TimeLimit|NodeLimit)|BadConstraints|MaxMemPerLimit|` +
		`DependencyNeverSatisfied|Invalid(Account|QOS)|(Account|QOS)NotAllowed|QOSMin\w+|(Assoc|QOS)Max\w+PerJob\w*)$`)
)

func readQueue(ctx context.Context, name string) (queue, error) {
	q := queue{shards: map[int]bool{}, ending: map[int]bool{}}
	listing, err := call(ctx, "squeue", "--me", "--all", "--array", "--noheader", "--format=%F %K %j %T %P %r")
	for line := range strings.Lines(listing) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 6)
		if len(fields) < 6 {
			continue
		}
		id, index, job, state, partitions, reason := fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]
		from, isShard := strings.CutPrefix(job, name+"+")
		if !isShard && job != name+"-merge" {
			continue
		}
		offset, offsetErr := strconv.Atoi(from)
		task, taskErr := strconv.Atoi(index)
		ending := state == "COMPLETING"
		switch {
		case isShard && (offsetErr != nil || taskErr != nil):
			return q, fmt.Errorf("cannot read this line of squeue: %q", line)
		case isShard && ending:
			q.ending[offset+task] = true
		case isShard:
			q.shards[offset+task] = true
			q.arrays = appendNew(q.arrays, id)
		case !ending:
			q.merges = append(q.merges, id)
		}
		if state == "PENDING" {
			q.addWait(id, partitions, reason)
		}
	}
	return q, err
}

func (q *queue) addWait(id, partitions, reason string) {
	hasChoice := strings.Contains(partitions, ",") // The reason may then hold for only one of them.
	if endlessWait.MatchString(reason) && !hasChoice {
		q.blocked, q.blockedBy = appendNew(q.blocked, id), reason
	} else if !usualWait.MatchString(reason) {
		q.delays = appendNew(q.delays, reason)
	}
}

// checkBlocked names the merges too: they have the same options, and would run once the shards are cancelled.
func (q queue) checkBlocked() error {
	if len(q.blocked) == 0 {
		return nil
	}
	ids := q.blocked
	for _, id := range q.merges {
		ids = appendNew(ids, id)
	}
	return fmt.Errorf("job %s cannot start, and squeue's reason is %s; run \"scancel %s\", "+
		"then submit again with options after -- that the cluster allows, such as a lower --time",
		ids[0], q.blockedBy, strings.Join(ids, " "))
}

// checkEnded refuses to start a shard again while its last job may still write the checkpoint.
func (q queue) checkEnded(due []int) error {
	for _, shard := range due {
		if q.ending[shard] {
			return fmt.Errorf("nothing is submitted: the job of shard %d is still ending; "+
				"submit again when squeue no longer shows it as COMPLETING (CG)", shard)
		}
	}
	return nil
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
