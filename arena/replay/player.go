package replay

import (
	"context"
	"errors"
	"io"
	"slices"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// A flip is a card, and the label that it showed under a bound on memory.
type flip struct {
	game.Card
	label int
}

// A turn is two flips, or fewer if the game ended before the second.
type turn struct {
	flips [2]flip
	count int
}

func (t turn) whole() bool { return t.count == 2 }

func (t turn) match() bool { return t.whole() && t.flips[0].Symbol == t.flips[1].Symbol }

// flipsAs ignores labels: two players may hold one symbol under different ones.
func (t turn) flipsAs(other turn) bool {
	return t.count == other.count && t.flips[0].Card == other.flips[0].Card && t.flips[1].Card == other.flips[1].Card
}

// A holding is what a player takes into its next turn.
type holding struct {
	labels, symbols []int // in the order of the labels
	forgot          []int // symbols, since the last holding
}

// A step is a turn just played. Under a bound on memory each whole turn comes a
// second time, with its holding: that is settled only by the next turn's first
// flip, as the player may forget until then. Turn 0 has nothing but a holding.
// The zero step is that of a game that is over.
type step struct {
	turn
	number int64
	after  *holding
}

// An ending is how one entrant's game ended.
type ending struct {
	turns  int64
	faceUp turn // the turn that a fault cut short
	fault  *game.Fault
}

func (e ending) summary() string {
	if e.fault != nil {
		return "Fault: " + display.Line(e.fault.Error())
	}
	return "Done in " + display.Count(e.turns, "turn") + "."
}

// A player follows one entrant's game, and tells it as steps.
type player struct {
	Entrant
	ending
	referee *game.Referee
	last    turn
	memory  *memory // nil if it has no bound
	closed  bool
}

func (p *player) deal(rules game.Rules, seed int) error {
	referee, err := game.NewReferee(rules)
	if err != nil {
		return err
	}
	if err := referee.Deal(seed); err != nil {
		return err
	}
	p.referee = referee
	if rules.Memory > 0 {
		p.memory = new(memory)
		for _, card := range referee.Known() {
			p.memory.held = append(p.memory.held, card.Symbol)
		}
	}
	return nil
}

func (p *player) close() {
	closer, ok := p.Strategy.(io.Closer)
	if ok && !p.closed {
		p.closed = true
		closer.Close()
	}
}

func (p *player) play(ctx context.Context, tell func(step)) {
	p.referee.OnFlip = func(card game.Card) { p.flip(card, tell) }
	_, err := p.referee.Play(ctx, p.Strategy.Play)
	p.close() // Now, so that a bot's last words come before its fault.
	if ctx.Err() != nil {
		return
	}
	p.fault, _ = errors.AsType[*game.Fault](err)
	if p.faceUp.count > 0 {
		tell(step{turn: p.faceUp, number: p.turns + 1})
		return
	}
	p.reviewMemory(tell)
}

func (p *player) flip(card game.Card, tell func(step)) {
	p.reviewMemory(tell)
	shown := flip{Card: card}
	if p.memory != nil {
		shown.label = p.memory.show(card.Symbol)
	}
	p.faceUp.flips[p.faceUp.count] = shown
	p.faceUp.count++
	if !p.faceUp.whole() {
		return
	}
	if p.memory != nil && p.faceUp.match() {
		p.memory.held[shown.label] = free
	}
	p.turns++
	p.last, p.faceUp = p.faceUp, turn{}
	tell(step{turn: p.last, number: p.turns})
}

// reviewMemory finds what has been forgotten since the last flip. Between turns,
// that settles the last one.
func (p *player) reviewMemory(tell func(step)) {
	if p.memory == nil {
		return
	}
	p.memory.keepOnly(p.referee.Held())
	if p.faceUp.count == 0 {
		tell(step{turn: p.last, number: p.turns, after: p.memory.settle()})
	}
}

// free is the symbol of a label that is not in use, as Referee.Held gives it.
const free = -1

// A memory is the referee's labels as they stood after the last flip. The
// referee tells nobody of a Forget, so that is found by comparing the two.
type memory struct {
	held   []int // symbols, by label
	forgot []int
}

// show returns the label that the referee is about to give a symbol.
func (m *memory) show(symbol int) int {
	label := slices.Index(m.held, symbol)
	if label < 0 {
		label = slices.Index(m.held, free)
	}
	if label < 0 {
		m.held = append(m.held, symbol)
		return len(m.held) - 1
	}
	m.held[label] = symbol
	return label
}

func (m *memory) keepOnly(held []int) {
	for label, symbol := range m.held {
		if symbol != free && held[label] == free {
			m.forgot = append(m.forgot, symbol)
		}
	}
	m.held = held
}

func (m *memory) settle() *holding {
	h := &holding{forgot: m.forgot}
	m.forgot = nil
	for label, symbol := range m.held {
		if symbol != free {
			h.labels = append(h.labels, label)
			h.symbols = append(h.symbols, symbol)
		}
	}
	return h
}
