// Package replay shows one deal turn by turn, as one entrant plays it or as two
// do side by side. [Write] gives it as text, as JSON or as a page. [NewAccount]
// plays many deals, and says where the turns went.
package replay

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A Game is one or two entrants on one deal.
type Game struct {
	Entrants []Entrant
	Rules    game.Rules
	Seed     int
	// Deal, if set, lays out the seed in place of [game.Referee.Deal].
	Deal func(referee *game.Referee, seed int) error
	// Live writes each turn of one entrant's text at once, so that it stands in
	// order with what the entrant prints. That costs a write for every turn.
	Live bool
}

// An Entrant is a strategy with its name. One that is an [io.Closer] is closed when its game is over.
type Entrant struct {
	Name     string
	Strategy strategies.Strategy
}

// A replay is a game that has been dealt.
type replay struct {
	Game
	players []*player
	words   []string // by location; nil unless the deck is written in words
	parted  parting
}

// A format may leave the error of a write to a later one, since a bufio.Writer keeps it.
var formats = map[string]func(context.Context, *bufio.Writer, *replay) error{
	"text": writeText, "json": writeJSON, "html": writePage,
}

// Write plays a game and writes it in a format: "text", "json" or "html". It
// returns each entrant's fault, or nil for one that finished.
//
// One entrant's game is written as it is played. Two play one after the other
// before any turn is written, and are refused past 1,000,000 turns each, or
// 10,000,000 symbols held in all of a game's turns. So is one against a dealer that
// revises its cards, which is shown on the deck that it settled. A page takes up to 200 pairs.
func Write(ctx context.Context, w io.Writer, format string, g Game) ([]*game.Fault, error) {
	r := &replay{Game: g}
	for _, entrant := range g.Entrants {
		p := &player{Entrant: entrant}
		defer p.close()
		r.players = append(r.players, p)
	}
	write, found := formats[format]
	if !found {
		return nil, fmt.Errorf("format must be text, json or html, not %.60q", format)
	}
	if err := r.deal(); err != nil {
		return nil, err
	}
	out := bufio.NewWriter(w)
	err := write(ctx, out, r)
	return r.faults(), cmp.Or(err, out.Flush())
}

func (r *replay) deal() (err error) {
	r.Rules, err = r.Rules.Resolve()
	switch {
	case err != nil:
		return err
	case len(r.players) != 1 && len(r.players) != 2:
		return fmt.Errorf("a replay shows one entrant or two, not %d", len(r.players))
	case r.paired() && r.Rules.Facts().Adaptive:
		return fmt.Errorf("the %s deals each card as it is flipped, so two entrants have no deal in common; "+
			"replay each alone, or choose another dealer", r.Rules.Dealer)
	}
	if r.Deal == nil {
		r.Deal = (*game.Referee).Deal
	}
	for _, p := range r.players {
		if err := p.deal(r.Game); err != nil {
			return err
		}
	}
	if r.Rules.Decks != nil {
		r.words = r.Rules.Decks.Words(r.Seed)
	}
	return nil
}

func (r *replay) symbol(location int) int { return r.players[0].symbols[location] }

// face is what the reader sees of a card: its word, its symbol, or ? if it was never dealt.
func (r *replay) face(location int) string {
	switch {
	case r.words != nil:
		return display.Line(r.words[location])
	case r.symbol(location) < 0:
		return "?"
	}
	return strconv.Itoa(r.symbol(location))
}

// name is a card's face as it stands among other text.
func (r *replay) name(location int) string {
	face := r.face(location)
	if strings.Contains(face, " ") {
		return `"` + face + `"`
	}
	return face
}

// everyCard returns some text of each location.
func (r *replay) everyCard(text func(location int) string) []string {
	texts := make([]string, 2*r.Rules.Pairs)
	for location := range texts {
		texts[location] = text(location)
	}
	return texts
}

// deck has -1 for a card that has not been dealt.
func (r *replay) deck() []int { return r.players[0].referee.Deck() }

func (r *replay) known() []game.Card { return r.players[0].referee.Known() }

func (r *replay) faults() []*game.Fault {
	return mapped(r.players, func(p *player) *game.Fault { return p.fault })
}

func (g Game) bounded() bool { return g.Rules.Memory > 0 }

func (g Game) paired() bool { return len(g.Entrants) > 1 }

func (g Game) title() string {
	names := mapped(g.Entrants, func(e Entrant) string { return e.Name })
	decks := ""
	if d := g.Rules.Decks; d != nil {
		decks = fmt.Sprintf("deck %d of %s", g.Seed%d.Count+1, filepath.Base(d.File))
	}
	return title(names, g.Rules, decks, fmt.Sprintf("seed %d", g.Seed))
}

// title has the games, unless that is empty, between the rules and the seeds.
func title(names []string, rules game.Rules, games, seeds string) string {
	parts := []string{strings.Join(names, " and "), display.Count(rules.Pairs, "pair")}
	if rules.Memory > 0 {
		parts = append(parts, "memory "+display.Number(rules.Memory))
	}
	if rules.Known > 0 {
		parts = append(parts, display.Count(rules.Known, "known card"))
	}
	if rules.Budget > 0 {
		parts = append(parts, "budget "+display.Number(rules.Budget))
	}
	if games != "" {
		parts = append(parts, games)
	}
	if rules.Decks == nil {
		seeds = string(rules.Dealer) + " " + seeds
	}
	if rules.Salt != "" {
		seeds = "salted " + seeds
	}
	return display.Line(strings.Join(append(parts, seeds), ", "))
}

func (r *replay) parting() string {
	if r.parted.row == 0 {
		return "They flip the same cards throughout."
	}
	return "They part on turn " + display.Number(r.parted.turn()) + "."
}

func mapped[From, To any](items []From, change func(From) To) []To {
	changed := make([]To, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
