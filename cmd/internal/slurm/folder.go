package slurm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/files"
	"example.com/memarena/cmd/internal/settingsfile"
	"example.com/memarena/config"
)

// The files of a run's folder.
const (
	settingsName = "settings.toml"
	programDir   = "bin"
	shardScript  = "shard.sh"
	mergeScript  = "merge.sh"
	resultName   = "result.json"
	reportName   = "report.html"
)

// settingsHeader keeps the number of shards with the settings, of which it is not one.
const settingsHeader = "# Frozen by memarena submit, for %d shards. Do not edit.\n"

// A Folder holds a run on a cluster: its frozen settings and program, the
// scripts of its jobs, and all that they write.
type Folder struct {
	Path   string // absolute
	Shards int
}

// Frozen returns the run that was submitted to a folder, and its settings.
func Frozen(path string) (Folder, config.Settings, error) {
	f := Folder{Path: path}
	text, err := os.ReadFile(f.file(settingsName))
	if err != nil {
		return f, config.Settings{}, err
	}
	if _, err := fmt.Sscanf(string(text), settingsHeader, &f.Shards); err != nil || f.Shards < 1 || f.Shards > MaxShards {
		return f, config.Settings{}, fmt.Errorf("%s was not written by submit", f.file(settingsName))
	}
	settings, err := config.Load(config.Sources{File: f.file(settingsName), Isolated: true})
	return f, settings, err
}

func (f Folder) file(names ...string) string {
	return filepath.Join(append([]string{f.Path}, names...)...)
}

// jobName finds the folder's jobs in the queue, with no list of ids to go stale.
func (f Folder) jobName() string {
	hash := sha256.Sum256([]byte(files.Resolve(f.Path)))
	return fmt.Sprintf("memarena-%x", hash[:4])
}

// settingsText returns the file that gives the shards exactly this run.
func (f Folder) settingsText(settings config.Settings, plan arena.Plan) ([]byte, error) {
	settings.Bots = slices.Clone(plan.Bots)
	for i, bot := range settings.Bots {
		dir, err := filepath.Abs(bot.Dir)
		if err != nil {
			return nil, err
		}
		settings.Bots[i].Dir = dir
	}
	text, err := settingsfile.Encode(settings)
	return append(fmt.Appendf(nil, settingsHeader, f.Shards), text...), err
}

// check refuses a folder that holds another run, or files that this one would overwrite.
func (f Folder) check(settings []byte) error {
	old, err := os.ReadFile(f.file(settingsName))
	if err == nil && !bytes.Equal(old, settings) {
		return fmt.Errorf("%s holds other settings or another number of shards; use a new folder, or give submit only the folder to continue that run", f.file(settingsName))
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, name := range []string{programDir, shardScript, mergeScript, resultName, reportName, "shards"} {
		if _, err := os.Lstat(f.file(name)); err == nil {
			return fmt.Errorf("%s is in the way; give each run a folder of its own", f.file(name))
		}
	}
	return nil
}

// freeze writes whatever of the folder is missing. The program is copied, so
// that a rebuild, or the end of a go run, cannot change a run under way.
func (f Folder) freeze(program string, settings []byte, scripts map[string]string) error {
	binary, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	create := func(name string, perm fs.FileMode, content []byte) {
		if _, missing := os.Stat(f.file(name)); missing != nil && err == nil {
			err = files.Write(f.file(name), perm, content)
		}
	}
	create(settingsName, 0o600, settings) // It may hold the salt.
	for _, dir := range []string{programDir, "shards", "logs"} {
		if err == nil {
			err = os.MkdirAll(f.file(dir), 0o777)
		}
	}
	create(copyOf(program), 0o777, binary)
	for name, script := range scripts {
		create(name, 0o777, []byte(script))
	}
	return err
}

// copyOf keeps the program's name, which the commands in a report show.
func copyOf(program string) string { return programDir + "/" + filepath.Base(program) }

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
		"{program}", display.Words(copyOf(program)), "{here}", display.Words(here),
		"{shards}", fmt.Sprint(f.Shards), "{workers}", workers,
	)
	return map[string]string{shardScript: fill.Replace(shardText), mergeScript: fill.Replace(mergeText)}, nil
}

const shardText = `#!/bin/sh
# Plays one shard, or resumes it. The arguments are the folder, and what to add to the array index.
folder=$1
shard=$(($2 + SLURM_ARRAY_TASK_ID))
cd {here} || exit 2
trap : TERM # Wait for memarena to save when Slurm stops the job.
"$folder"/{program} run --isolated --config "$folder/settings.toml"{workers} \
  --shard "$shard/{shards}" --save "$folder/shards/$shard.json"
status=$?
# Status 1 is an entrant's fault: the shard is finished.
[ "$status" -le 1 ] || exit "$status"
`

const mergeText = `#!/bin/sh
# Merges the shards in a folder. If one did not finish, the result is marked partial.
cd "$1" || exit 2
{program} report shards/*.json --output result.json || [ "$?" -eq 1 ] || exit 2
{program} report result.json --output report.html || [ "$?" -eq 1 ]
`

// finished reports whether a shard's checkpoint holds all its seeds. It asks the
// runner, so that it refuses just the checkpoints that the shard's job would.
func (f Folder) finished(ctx context.Context, run config.Run, shard int) (bool, error) {
	path := f.file("shards", fmt.Sprint(shard, ".json"))
	saved, err := checkpoint.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	done, asked := false, errors.New("only asking")
	run.Runner.Resume, run.Runner.Shard = saved, arena.Shard{Number: shard, Of: f.Shards}
	run.Runner.OnProgress = func(progress arena.Progress) error {
		done = progress.Done == progress.Total
		return asked
	}
	if _, err := run.Runner.Run(ctx, run.Plan); !errors.Is(err, asked) {
		return false, fmt.Errorf("%s: %w", path, err)
	}
	return done, nil
}

// merged reports whether the complete result and its report have been written.
func (f Folder) merged() bool {
	result, err := checkpoint.Read(f.file(resultName))
	resultInfo, resultErr := os.Stat(f.file(resultName))
	reportInfo, reportErr := os.Stat(f.file(reportName))
	return errors.Join(err, resultErr, reportErr) == nil && result.Complete && !reportInfo.ModTime().Before(resultInfo.ModTime())
}
