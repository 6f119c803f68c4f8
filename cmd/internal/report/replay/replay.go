// Package replay shows one game turn by turn, as text, as JSON or as a page.
package replay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A Game is one entrant on one deal.
type Game struct {
	Name     string
	Strategy strategies.Strategy
	Rules    game.Rules // resolved
	Seed     int
}

// A turn is two flips, or one if a fault came before the second.
type turn []game.Card

func (t turn) match() bool { return len(t) == 2 && t[0].Symbol == t[1].Symbol }

// An ending is what is known once the game is over.
type ending struct {
	turns  int64
	faceUp turn
	fault  *game.Fault
	deck   []int // -1 where the adversary dealt nothing
}

// A form writes a game as it is played, so that a long one needs no memory.
type form interface {
	begin(g Game, deck []int, known []game.Card) error
	turn(number int64, t turn) error
	end(ending) error
}

// Write plays a game and writes it as text, json or html. It returns the
// game's fault, if it has one.
func Write(ctx context.Context, w io.Writer, format string, g Game) (*game.Fault, error) {
	out := bufio.NewWriter(w)
	f := map[string]form{"text": &textForm{out: out}, "json": &jsonForm{out: out}, "html": &pageForm{out: out}}[format]
	referee, err := game.NewReferee(g.Rules)
	if err != nil {
		return nil, err
	}
	if err := referee.Deal(g.Seed); err != nil {
		return nil, err
	}
	if err := f.begin(g, referee.Deck(), referee.Known()); err != nil {
		return nil, err
	}

	playing, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var e ending
	referee.OnFlip = func(card game.Card) {
		if e.faceUp = append(e.faceUp, card); len(e.faceUp) == 2 {
			e.turns++
			if err := f.turn(e.turns, e.faceUp); err != nil {
				stop(err)
			}
			e.faceUp = e.faceUp[:0]
		}
	}
	_, err = referee.Play(playing, g.Strategy.Play)
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), out.Flush())
	}
	if playing.Err() != nil {
		return nil, context.Cause(playing)
	}
	e.fault, _ = errors.AsType[*game.Fault](err)
	e.deck = referee.Deck()
	if err := f.end(e); err != nil {
		return nil, err
	}
	return e.fault, out.Flush()
}

func (g Game) title() string {
	parts := []string{display.Line(g.Name), display.Count(g.Rules.Pairs, "pair")}
	if g.Rules.Known > 0 {
		parts = append(parts, display.Count(g.Rules.Known, "known card"))
	}
	deal := fmt.Sprintf("%s seed %d", g.Rules.Dealer, g.Seed)
	if g.Rules.Salt != "" {
		deal = "salted " + deal
	}
	return strings.Join(append(parts, deal), ", ")
}
