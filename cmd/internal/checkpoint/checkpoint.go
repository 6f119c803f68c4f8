// Package checkpoint keeps a run's files on disk as it goes, so that the same
// command can take it up again after any kind of stop.
package checkpoint

import (
	"cmp"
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

// Read opens a saved result. Its errors name the file.
func Read(path string) (*arena.Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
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
	Save, PerGame string // paths, or empty
	Every         time.Duration

	games  *gameFile
	due    time.Time
	broken bool // a write has failed, so the files must be left as they are
}

// Run is runner.Run, resumed from the checkpoint if that exists. It saves at
// intervals and at the end, however the run ends. Nothing is written until the
// files have been found to belong to this plan.
func (k *Keeper) Run(ctx context.Context, runner arena.Runner, plan arena.Plan) (*arena.Result, error) {
	if k.Save != "" {
		unlock, err := k.claim(&runner)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	var refusal error
	started, next := false, runner.OnProgress
	runner.OnProgress = func(progress arena.Progress) error {
		if !started {
			k.due = time.Now().Add(k.Every)
			if k.PerGame != "" {
				if k.games, refusal = openGames(k.PerGame, progress.Result()); refusal != nil {
					return refusal
				}
				context.AfterFunc(ctx, k.games.hurry)
			}
			started = true
		} else if time.Now().After(k.due) {
			if err := k.save(progress.Result()); err != nil {
				return err
			}
		}
		if next == nil {
			return nil
		}
		return next(progress)
	}
	if k.PerGame != "" {
		runner.OnGame = func(g arena.Game) error { return k.check(k.games.add(g)) }
	}

	result, err := runner.Run(ctx, plan)
	switch {
	case refusal != nil:
		return nil, refusal
	case !started && runner.Resume != nil:
		return nil, fmt.Errorf("cannot resume %s: %w", k.Save, err)
	case !started:
		return nil, err
	}
	if err = cmp.Or(k.finish(result, err == nil), err); errors.Is(err, os.ErrDeadlineExceeded) {
		err = cmp.Or(ctx.Err(), err)
	}
	return result, err
}

func (k *Keeper) claim(runner *arena.Runner) (unlock func(), err error) {
	if files.IsStream(k.Save) {
		return nil, fmt.Errorf("save must name a regular file, not %s", k.Save)
	}
	if err := files.CheckWritable(k.Save); err != nil {
		return nil, err
	}
	if unlock, err = files.Lock(k.Save); err != nil {
		return nil, err
	}
	if runner.Resume, err = Read(k.Save); err != nil && !errors.Is(err, fs.ErrNotExist) {
		unlock()
		return nil, fmt.Errorf("cannot resume %w", err)
	}
	runner.KeepScores = true
	return unlock, nil
}

// save makes the per-game rows durable first, so that the checkpoint is never ahead of them.
func (k *Keeper) save(result *arena.Result) error {
	defer func() { k.due = time.Now().Add(k.Every) }()
	if k.games != nil {
		if err := k.check(k.games.sync()); err != nil {
			return err
		}
	}
	if k.Save == "" {
		return nil
	}
	return k.check(files.Replace(k.Save, 0o666, result.WriteJSON))
}

func (k *Keeper) check(err error) error {
	k.broken = k.broken || err != nil
	return err
}

func (k *Keeper) finish(result *arena.Result, whole bool) (err error) {
	if !k.broken {
		err = k.save(result)
	}
	if k.games == nil {
		return err
	}
	if err = cmp.Or(err, k.games.out.Close()); err == nil && whole && k.games.mixed {
		err = regroup(k.PerGame, result)
	}
	return err
}
