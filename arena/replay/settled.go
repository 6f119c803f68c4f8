package replay

import (
	"cmp"
	"context"
)

// eachSettledRow records a game against a dealer that revises its cards, and
// shows it with the symbols of the deck that it ended with.
func eachSettledRow(ctx context.Context, p *player, show func(number int64, row []turn) error) error {
	turns, err := record(ctx, p)
	if err != nil {
		return err
	}
	deck, symbols := p.referee.Deck(), map[int]int{} // The symbols are by label.
	for _, t := range turns {
		t.before.Symbols = mapped(t.before.Labels, func(label int) int { return symbols[label] })
		t.before.Forgot = mapped(t.before.forgotAt, func(location int) int { return deck[location] })
		for i, card := range t.flips {
			t.flips[i].Symbol, symbols[card.label] = deck[card.Location], deck[card.Location]
		}
		if err := cmp.Or(show(t.number, []turn{t}), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}
