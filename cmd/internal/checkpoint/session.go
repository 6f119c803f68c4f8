package checkpoint

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/files"
)

// After a save that takes longer than quickSave, the next is put off in
// proportion. So at the usual interval, saving takes a twentieth of a run at most.
const quickSave = Every / 20

// A session is the state of one run's files.
type session struct {
	Keeper
	ctx        context.Context
	onProgress func(arena.Progress) error
	onNote     func(string)

	started bool
	games   *gameFile     // nil without a per-game file
	digest  *arena.Digest // of the per-game file, as the checkpoint that was loaded has it
	saved   stamp         // of the checkpoint on disk
	due     time.Time
	cost    time.Duration // of the last save, or of reading the checkpoint
	failure error         // of a write, after which the checkpoint must stay as it is
}

// A stamp tells two checkpoints of one run apart, without a look at their figures.
type stamp struct {
	plan   string
	games  int64
	scored bool
}

func stampOf(result *arena.Result) stamp {
	settings := result.Plan
	settings.Fingerprints = nil       // They are of what played, so only another game changes them.
	plan, _ := json.Marshal(settings) // If it cannot be written, a save will say so.
	return stamp{string(plan), Games(result), result.Scores != nil}
}

func (s *session) load() (*arena.Result, error) {
	began := time.Now()
	result, err := Read(s.Save)
	if err != nil {
		return nil, err
	}
	s.saved, s.digest, s.cost = stampOf(result), result.PerGame, time.Since(began)
	return result, nil
}

func (s *session) run(runner arena.Runner, plan arena.Plan) (*arena.Result, error) {
	result, err := runner.Run(s.ctx, plan)
	switch {
	case s.started:
		return result, s.finish(result, err)
	case result == nil && runner.Resume != nil:
		return nil, fmt.Errorf("cannot resume %s: %w", s.Save, err)
	}
	return nil, err
}

// tick is the runner's OnProgress.
func (s *session) tick(at arena.Progress) error {
	var err error
	switch {
	case !s.started:
		err = s.start(at)
	case at.Done != s.saved.games && time.Now().After(s.due):
		err = s.save(at.Result)
	}
	if err != nil || s.onProgress == nil {
		return err
	}
	return s.onProgress(at)
}

func (s *session) start(at arena.Progress) error {
	if s.PerGame != "" {
		soFar := at.Result()
		soFar.PerGame = s.digest
		games, err := openGames(s.ctx, s.PerGame, soFar)
		if err != nil {
			return err
		}
		s.games = games
	}
	s.started = true
	s.saved.games = at.Done
	s.due = time.Now().Add(s.interval())
	return nil
}

func (s *session) interval() time.Duration {
	return time.Duration(float64(s.Every) * max(1, float64(s.cost)/float64(quickSave)))
}

// addGame is the runner's OnGame.
func (s *session) addGame(game arena.Game) error {
	if s.failure == nil {
		s.failure = s.games.add(game)
	}
	return s.failure
}

// save does nothing after a failure: a sync that has failed may succeed next
// time, though the rows are lost.
func (s *session) save(soFar func() *arena.Result) error {
	if s.failure != nil {
		return s.failure
	}
	began := time.Now()
	s.failure = s.write(soFar)
	s.cost = time.Since(began)
	s.due = time.Now().Add(s.interval())
	return s.failure
}

// write makes the per-game rows durable first, so that the checkpoint is never ahead of them.
func (s *session) write(soFar func() *arena.Result) error {
	if s.games != nil {
		if err := s.games.sync(); err != nil {
			return err
		}
	}
	if s.Save == "" {
		return nil
	}
	result := *soFar()
	now := stampOf(&result)
	if now == s.saved {
		return nil
	}
	s.saved = now
	result.Checkpoint = true
	if s.games != nil {
		result.PerGame = &s.games.digest
	}
	return files.Replace(s.Save, 0o666, result.WriteJSON)
}

// finish saves the result of a run that ended with runErr, and closes the files.
func (s *session) finish(result *arena.Result, runErr error) error {
	err := s.failure
	if runErr == nil || Games(result) != s.saved.games {
		err = s.save(func() *arena.Result { return result })
	}
	err = cmp.Or(err, runErr)
	switch {
	case s.games == nil:
		return err
	case err == nil:
		return s.games.complete()
	}
	_ = s.games.close() // Its rows have been synced, or err says why not.
	if s.games.earlier != "" && s.onNote != nil {
		s.onNote(files.KeptNote(s.PerGame, s.games.earlier))
	}
	if errors.Is(err, os.ErrDeadlineExceeded) { // The interrupt has cut off a pipe.
		return cmp.Or(s.ctx.Err(), err)
	}
	return err
}
