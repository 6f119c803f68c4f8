// Package replay shows one deal turn by turn, as one entrant plays it or as two
// do side by side. [Write] gives it as text, as JSON or as a page.
package replay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A Game is one or two entrants on one deal.
type Game struct {
	Entrants []Entrant
	Rules    game.Rules // resolved
	Seed     int
	// Before turn LiveTurns, each line of text is written as soon as it is known, so
	// that it stands in order with what the entrants print. That costs a system call.
	LiveTurns int64
	// BotStderr is the writer that the bots were given. It is needed if there are any.
	BotStderr *Relay
}

// An Entrant is a strategy with its name. It is closed when its game is over.
type Entrant struct {
	Name     string
	Strategy strategies.Strategy
	Bot      bool // it plays against the clock
}

// A form writes a game as it is played, so that a long one needs no memory.
//
// A bufio.Writer keeps its first error and returns it from every later call,
// so a form checks only the last write of each step.
type form interface {
	begin(deck []int, known []game.Card) error
	row(row) error
	end(outcome) error
}

// A row is the same step of every entrant's game.
type row struct {
	number  int64 // of the turn; 0 is before the first
	settled bool  // it has what is held after the turn
	parting bool  // this is the first turn on which the entrants flip differently
	steps   []step
}

// An outcome is what is known once every game is over.
type outcome struct {
	endings []ending
	parted  int64 // the turn, or 0 if they never did
	deck    []int // -1 where the adversary dealt nothing
}

// Write plays a game and writes it as text, json or html. It returns each
// entrant's fault, or nil for one that finished.
func Write(ctx context.Context, w io.Writer, format string, g Game) ([]*game.Fault, error) {
	var players []*player
	for _, entrant := range g.Entrants {
		p := &player{Entrant: entrant}
		defer p.close()
		players = append(players, p)
	}
	if g.paired() && g.Rules.Dealer == game.Adversary {
		return nil, errors.New("the adversary deals each card as it is flipped, so two entrants have no deal in common; replay each alone, or choose another dealer")
	}
	for _, p := range players {
		if err := p.deal(g.Rules, g.Seed); err != nil {
			return nil, err
		}
	}
	out := bufio.NewWriter(w)
	f := newForm(format, out, g)
	referee := players[0].referee
	if err := f.begin(referee.Deck(), referee.Known()); err != nil {
		return nil, err
	}

	parted, err := playTogether(ctx, players, g.BotStderr, f.row)
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), out.Flush())
	}
	if err != nil {
		return nil, err
	}
	o := outcome{parted: parted, deck: referee.Deck()}
	var faults []*game.Fault
	for _, p := range players {
		o.endings = append(o.endings, p.ending)
		faults = append(faults, p.fault)
	}
	if err := f.end(o); err != nil {
		return nil, err
	}
	return faults, out.Flush()
}

func newForm(format string, out *bufio.Writer, g Game) form {
	switch format {
	case "json":
		return &jsonForm{out: out, Game: g}
	case "html":
		return &pageForm{out: out, Game: g}
	}
	return &textForm{out: out, Game: g}
}

func (g Game) bounded() bool { return g.Rules.Memory > 0 }

func (g Game) paired() bool { return len(g.Entrants) > 1 }

func (g Game) title() string {
	var names []string
	for _, entrant := range g.Entrants {
		names = append(names, display.Line(entrant.Name))
	}
	parts := []string{strings.Join(names, " and "), display.Count(g.Rules.Pairs, "pair")}
	if g.bounded() {
		parts = append(parts, "memory "+display.Number(g.Rules.Memory))
	}
	if g.Rules.Known > 0 {
		parts = append(parts, display.Count(g.Rules.Known, "known card"))
	}
	deal := fmt.Sprintf("%s seed %d", g.Rules.Dealer, g.Seed)
	decks := g.Rules.Decks
	if decks != nil {
		parts = append(parts, fmt.Sprintf("deck %d of %s", g.Seed%decks.Count+1, display.Line(filepath.Base(decks.File))))
		deal = fmt.Sprintf("seed %d", g.Seed)
	}
	if g.Rules.Salt != "" {
		deal = "salted " + deal
	}
	return strings.Join(append(parts, deal), ", ")
}

func (o outcome) parting() string {
	if o.parted == 0 {
		return "They flip the same cards throughout."
	}
	return "They part on turn " + display.Number(o.parted) + "."
}
