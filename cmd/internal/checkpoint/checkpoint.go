// Package checkpoint keeps a run's files on disk as it goes, so that the same
// command can take it up again after any kind of stop. See [Keeper.Run].
package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
)

// Every is the usual time between two saves.
const Every = 10 * time.Second

// sizeLimit is that of [arena.ReadResult], which learns a size only by reading.
const sizeLimit = 2 << 30

// Read opens a saved result. Its errors name the file.
func Read(path string) (*arena.Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.Size() >= sizeLimit {
		return nil, fmt.Errorf("%s: it is over the limit of 2 GiB for a result", path)
	}
	return Parse(path, file)
}

// Parse is Read for a file that is already open.
func Parse(name string, file io.Reader) (*arena.Result, error) {
	result, err := arena.ReadResult(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

// A Keeper runs a plan with a checkpoint, a per-game file, both or neither.
type Keeper struct {
	Save, PerGame string        // paths, or empty
	Every         time.Duration // between saves, as long as they are quick
}

// Run is runner.Run, resumed from the checkpoint if that exists. It saves at
// intervals and at the end, however the run ends. Nothing is written until the
// files have been found to belong to this plan.
//
// The result is nil if the run did not start.
func (k Keeper) Run(ctx context.Context, runner arena.Runner, plan arena.Plan) (*arena.Result, error) {
	if k.Save != "" && files.IsStream(k.Save) {
		return nil, fmt.Errorf("save must name a regular file, not %s", k.Save)
	}
	for _, path := range k.locked() {
		unlock, err := files.Lock(path)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	s := &session{Keeper: k, ctx: ctx, onProgress: runner.OnProgress, onNote: runner.OnNote}
	if k.Save != "" {
		saved, err := s.load()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot resume %w", err)
		}
		runner.Resume, runner.KeepScores = saved, true
	}
	runner.OnProgress = s.tick
	if k.PerGame != "" {
		runner.OnGame = s.addGame
	}
	return s.run(runner, plan)
}

// locked returns the files that no other run may use meanwhile.
func (k Keeper) locked() []string {
	var paths []string
	for _, path := range []string{k.Save, k.PerGame} {
		if path != "" && !files.IsStream(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// LockFiles returns the files that Run makes beside its own, and then removes.
func (k Keeper) LockFiles() []string {
	var locks []string
	for _, path := range k.locked() {
		locks = append(locks, files.LockName(path))
	}
	return locks
}

// Games returns the seeds that a result has played, over all its tables, as in [arena.Progress.Done].
func Games(result *arena.Result) int64 {
	var games int64
	for _, table := range result.Tables {
		games += table.Games
	}
	return games
}
