package slurm

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/cmd/internal/shell"
	"example.com/memarena/config"
)

// The files of a run's folder.
const (
	settingsName = "settings.toml"
	startName    = "start.json"
	programDir   = "bin"
	decksDir     = "decks"
	shardsDir    = "shards"
	logsDir      = "logs"
	shardScript  = "shard.sh"
	mergeScript  = "merge.sh"
	resultName   = "result.json"
	reportName   = "report.html"
)

// A Folder holds a run on a cluster: its frozen settings and program, the
// scripts of its jobs, and all that they write.
type Folder struct {
	Path   string // absolute
	Shards int
}

func (f Folder) file(names ...string) string {
	return filepath.Join(append([]string{f.Path}, names...)...)
}

// jobName finds the folder's jobs in the queue, with no list of ids to go stale.
func (f Folder) jobName() string {
	hash := sha256.Sum256([]byte(files.Resolve(f.Path)))
	return fmt.Sprintf("memarena-%x", hash[:4])
}

// scripts returns the two batch scripts, by file name.
func (f Folder) scripts(program string, workersFrozen bool) (map[string]string, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	workers := ` --workers "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"`
	if workersFrozen {
		workers = ""
	}
	fill := strings.NewReplacer(
		"{program}", shell.Words(copyIn(programDir, program)), "{here}", shell.Words(here),
		"{shards}", fmt.Sprint(f.Shards), "{workers}", workers,
	)
	return map[string]string{shardScript: fill.Replace(shardText), mergeScript: fill.Replace(mergeText)}, nil
}

const shardText = `#!/bin/sh
# Plays one shard, or resumes it. The arguments are the folder, what to add to the array index, and any flags.
folder=$1
shard=$(($2 + SLURM_ARRAY_TASK_ID))
shift 2
cd {here} || exit 2
# The start holds the fingerprints, and any salt that was drawn.
save=$folder/shards/$shard.json
[ -e "$save" ] || { cp "$folder/start.json" "$save.new" && mv "$save.new" "$save"; } || exit 2
trap : TERM # Wait for memarena to save when Slurm stops the job.
"$folder"/{program} run --isolated --config "$folder/settings.toml"{workers} \
  --shard "$shard/{shards}" --save "$save" "$@"
status=$?
# Status 1 is an entrant's fault: the shard is finished.
[ "$status" -le 1 ] || exit "$status"
`

const mergeText = `#!/bin/sh
# Merges the shards in a folder. If one did not finish, the result is marked partial.
cd "$1" || exit 2
shift
{program} report shards/*.json --output result.json "$@" || [ "$?" -eq 1 ] || exit 2
{program} report result.json --output report.html || [ "$?" -eq 1 ]
`

// finished reports whether a shard's checkpoint holds all its seeds. It asks the
// runner, so that it refuses the checkpoints of other settings, as the shard's job would.
func (f Folder) finished(run config.Run, shard int) (bool, error) {
	path := f.file(shardsDir, fmt.Sprint(shard, ".json"))
	saved, err := checkpoint.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	run.Runner.Resume, run.Runner.Shard = saved, arena.Shard{Number: shard, Of: f.Shards}
	run.Runner.NoRecheck = true // That is for checkStart, and the jobs.
	remaining, err := run.Runner.Remaining(run.Plan)
	if err != nil {
		return false, fmt.Errorf("%s: %w", path, err)
	}
	return remaining == 0, nil
}

// merged reports whether the complete result and its report have been written.
func (f Folder) merged() bool {
	result, err := checkpoint.Read(f.file(resultName))
	resultInfo, resultErr := os.Stat(f.file(resultName))
	reportInfo, reportErr := os.Stat(f.file(reportName))
	return errors.Join(err, resultErr, reportErr) == nil && result.Complete &&
		!reportInfo.ModTime().Before(resultInfo.ModTime())
}
