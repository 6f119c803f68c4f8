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
	case b.isLogged(referee):
		return b.playBack(ctx, referee)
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

func (b *bot) isLogged(referee *game.Referee) bool {
	return b.host.Log != nil && b.host.Log.Has(b.spec.Name, referee)
}

func (b *bot) playBack(ctx context.Context, referee *game.Referee) (int64, error) {
	logged, err := b.host.Log.Take(b.spec.Name, referee)
	if err != nil {
		return 0, err
	}
	turns, err := logged.PlayDeal(ctx, referee)
	if fault, isFault := errors.AsType[*game.Fault](err); isFault && b.spec.Entry {
		fault.Log = logged.Stderr
	}
	return turns, err
}
