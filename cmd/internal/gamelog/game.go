// Package gamelog keeps the games of bots in a file of JSON Lines, so that none
// has to be played twice. docs/agents.md gives its fields.
//
// A [Keeper] holds a log for a run. [Read] opens one, which may come from
// another program, so that its games can be ranked or shown.
package gamelog

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/strategies/game"
)

// version marks the lines that hold a record. Any other is from elsewhere.
const version = 1

// A Game is one line.
type Game struct {
	Strategy string `json:"strategy"` // It comes first, and IsAt counts on that.
	Deck     []int  `json:"deck"`
	Moves
	record

	line     int
	budgeted bool
	failed   bool // the referee has found a fault in it
}

// Moves are all that a player sent in a game, legal or not.
type Moves struct {
	Flips   []int32    `json:"flips"`
	Forgets [][2]int32 `json:"forgets,omitempty"` // the number of flips before it, and the label
}

// A record is what memarena adds to a line.
type record struct {
	Version int   `json:"log_version"`
	Seed    int   `json:"seed"`
	Rules   rules `json:"rules"`
	Known   []int `json:"known,omitempty"` // the locations
	Until   bool  `json:"until,omitempty"` // the run could stop early

	End     string `json:"end"` // done, stopped, or the kind of fault
	Turns   int64  `json:"turns"`
	Message string `json:"message,omitempty"`
	Stderr  string `json:"stderr,omitempty"`

	Fingerprint arena.Fingerprint `json:"fingerprint"`
	Vouched     bool              `json:"vouched,omitempty"` // by the user, to be the player of the earlier lines
}

// endOf names the outcome of a game.
func endOf(rules game.Rules, turns int64, fault *game.Fault) string {
	switch {
	case fault != nil:
		return string(fault.Kind)
	case rules.PairsLeft(turns) > 0:
		return "stopped"
	}
	return "done"
}

// isDue reports whether the next run plays the game again.
func (g *Game) isDue() bool { return game.FaultKind(g.End).MayPass() }

// Play makes the game's moves again. The referee finds any fault in them, so only those of the program are added.
func (g *Game) Play(board *game.Board) error {
	forgets := g.Forgets
	for made := 0; made <= len(g.Flips); made++ {
		for len(forgets) > 0 && int(forgets[0][0]) == made {
			board.Forget(int(forgets[0][1]))
			forgets = forgets[1:]
		}
		if made < len(g.Flips) {
			board.Flip(int(g.Flips[made]))
		}
	}
	switch {
	case g.EndedItself():
		return g.fault(game.FaultKind(g.End))
	case board.Done() || g.budgeted:
		return nil
	}
	return &game.Fault{Kind: game.FaultGaveUp, Message: fmt.Sprintf(
		"the flips of line %d run out before the game is done; --budget scores such a game", g.line)}
}

// PlayDeal is Play on a referee that has the game's deal. A fault has the words and the stderr that it first had.
func (g *Game) PlayDeal(ctx context.Context, referee *game.Referee) (int64, error) {
	turns, err := referee.Play(ctx, g.Play)
	fault, isFault := errors.AsType[*game.Fault](err)
	if !isFault || g.Version == 0 {
		return turns, err
	}
	return turns, g.fault(fault.Kind)
}

func (g *Game) fault(kind game.FaultKind) *game.Fault {
	fault := &game.Fault{Kind: kind, Message: g.Message}
	if g.Stderr != "" {
		fault.Detail = "its last stderr:\n" + g.Stderr
	}
	return fault
}

// EndedItself reports whether the program ended the game, by a fault that the referee cannot find in its moves.
func (g *Game) EndedItself() bool { return g.isDue() || game.FaultKind(g.End) == game.FaultProtocol }

// judge referees the game, and refuses one whose record says something else.
func (g *Game) judge(referee *game.Referee) error {
	rules, _ := referee.Dealt()
	g.budgeted = rules.Budget > 0
	turns, err := referee.Play(context.Background(), g.Play)
	fault, _ := errors.AsType[*game.Fault](err)
	g.failed = fault != nil
	if end := endOf(rules, turns, fault); g.Version > 0 && (end != g.End || turns != g.Turns) {
		return fmt.Errorf("its end is %.20q after %d turns, but its flips give %q after %d", g.End, g.Turns, end, turns)
	}
	return nil
}

func (g *Game) sameDeal(deck, known []int) bool {
	return slices.Equal(g.Deck, deck) && slices.Equal(g.Known, known)
}

// deal lays out the game's deck and known cards.
func (g *Game) deal(referee *game.Referee) error {
	var known []game.Card
	for symbol, location := range g.Known {
		known = append(known, game.Card{Location: location, Symbol: symbol})
	}
	return referee.Redeal(g.Seed, g.Deck, known)
}

func knownLocations(referee *game.Referee) (locations []int) {
	for _, card := range referee.Known() {
		locations = append(locations, card.Location)
	}
	return locations
}
