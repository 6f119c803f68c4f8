package slurm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/checkpoint"
)

// start returns the run's result before any game. Every shard resumes from a copy
// of it, and so takes the drawn salt and checks the fingerprints before it plays.
func (s Submission) start(ctx context.Context) (*arena.Result, error) {
	runner, enough := s.Run.Runner, errors.New("no game is wanted")
	runner.OnProgress = func(arena.Progress) error { return enough }
	result, err := runner.Run(ctx, s.Run.Plan)
	if !errors.Is(err, enough) {
		return nil, err
	}
	return result, nil
}

// checkStart refuses now what every shard would: a bot that has changed since the first submit.
func (s Submission) checkStart(today *arena.Result) error {
	first, err := checkpoint.Read(s.file(startName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	for name, fingerprint := range today.Plan.Fingerprints {
		isBot := slices.ContainsFunc(today.Plan.Bots, func(bot arena.Bot) bool { return bot.Name == name })
		if !isBot && first.Plan.Fingerprints[name] != nil { // The jobs run the folder's copy of the Go program.
			first.Plan.Fingerprints[name] = fingerprint
		}
	}
	s.Run.Runner.Resume = first
	if _, err := s.Run.Runner.Remaining(s.Run.Plan); err != nil {
		return fmt.Errorf("cannot continue %s: %w", s.file(startName), err)
	}
	return nil
}
