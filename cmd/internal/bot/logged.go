package bot

import (
	"context"
	"errors"

	"example.com/memarena/cmd/internal/gamelog"
	"example.com/memarena/strategies/game"
)

// PlayDeal plays the deal that a referee has laid out. With a log, it takes the
// game from there if it can, and otherwise adds it.
func (b *bot) PlayDeal(ctx context.Context, referee *game.Referee) (int64, error) {
	switch {
	case b.host.Log == nil:
		return referee.Play(ctx, b.Play)
	case b.host.Log.Has(b.spec.Name, referee):
		return b.host.Log.PlayBack(ctx, b.spec, referee)
	}

	if err := b.host.Log.CheckRoom(); err != nil {
		return 0, err
	}
	*b.moves = gamelog.Moves{Flips: b.moves.Flips[:0], Forgets: b.moves.Forgets[:0]}
	turns, err := referee.Play(ctx, b.Play)
	fault, _ := errors.AsType[*game.Fault](err)
	if err != nil && (fault == nil || fault.Kind == game.FaultBuild || fault.Kind == game.FaultError) {
		return turns, err // The game was cancelled, or never began.
	}
	outcome := gamelog.Outcome{Moves: *b.moves, Turns: turns, Fault: fault}
	if b.session != nil {
		outcome.Stderr = b.session.process.NewStderr()
	}
	if err := b.host.Log.Add(b.spec.Name, referee, outcome); err != nil {
		return turns, err
	}
	return turns, err
}

// willPlay reports whether PlayDeal would need a process.
func (b *bot) willPlay(referee *game.Referee) bool {
	log := b.host.Log
	return log == nil || !log.Has(b.spec.Name, referee) && log.CheckRoom() == nil
}
