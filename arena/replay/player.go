package replay

import (
	"context"
	"errors"
	"io"
	"slices"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// A player follows one entrant's game, and tells it as turns.
type player struct {
	Entrant
	referee *game.Referee
	turn    turn    // in progress, or cut short by the end
	memory  *memory // nil if it has no bound
	revised bool    // its dealer may change the symbol of a card that has shown
	fault   *game.Fault
	closed  bool
}

func (p *player) deal(rules game.Rules, seed int) (err error) {
	p.referee, err = game.NewReferee(rules)
	if err != nil {
		return err
	}
	if err := p.referee.Deal(seed); err != nil {
		return err
	}
	p.turn, p.revised = turn{number: 1}, rules.Facts().Revises
	if rules.Memory > 0 {
		p.memory = &memory{shownAt: map[int]int{}}
		for _, card := range p.referee.Known() {
			p.memory.held = append(p.memory.held, card.Symbol)
		}
	}
	return nil
}

// play gives each turn to take as it ends. An error of take's stops the game.
func (p *player) play(ctx context.Context, take func(turn) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p.referee.OnFlip = func(card game.Card) {
		p.reviewMemory()
		p.flip(card)
		if !p.turn.whole() {
			return
		}
		if ctx.Err() == nil {
			if err := take(p.turn); err != nil {
				stop(err)
			}
		}
		p.turn = turn{number: p.turn.number + 1}
	}
	_, err := p.referee.Play(ctx, p.Strategy.Play)
	p.close() // Now, so that a bot's last words come before its fault.
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	p.reviewMemory()
	p.fault, _ = errors.AsType[*game.Fault](err)
	return take(p.turn)
}

func (p *player) wholeTurns() int64 { return p.turn.number - 1 }

func (p *player) summary() string {
	if p.fault != nil {
		return "Fault: " + display.Line(p.fault.Error())
	}
	return "Done in " + display.Count(p.wholeTurns(), "turn") + "."
}

func (p *player) close() {
	closer, ok := p.Strategy.(io.Closer)
	if ok && !p.closed {
		p.closed = true
		closer.Close()
	}
}

func (p *player) flip(card game.Card) {
	shown := flip{Card: card}
	if p.memory != nil {
		shown.label = p.memory.show(card.Symbol)
		p.memory.shownAt[shown.label] = card.Location
	}
	if p.revised && len(p.turn.flips) == 1 { // A match must be told by two symbols of one deck.
		p.turn.flips[0].Symbol = p.referee.Deck()[p.turn.flips[0].Location]
	}
	p.turn.flips = append(p.turn.flips, shown)
	if p.memory != nil && p.turn.match() {
		p.memory.held[shown.label] = free
	}
}

// reviewMemory finds what has been forgotten since the last flip.
func (p *player) reviewMemory() {
	if p.memory == nil {
		return
	}
	p.memory.keepOnly(p.referee.Held())
	if len(p.turn.flips) == 0 {
		p.turn.before = p.memory.settle()
	}
}

// free is the symbol of a label that is not in use, as Referee.Held gives it.
const free = -1

// A memory is the referee's labels as they stood after the last flip. The
// referee tells nobody of a Forget, so that is found by comparing the two.
type memory struct {
	held             []int       // symbols, by label
	shownAt          map[int]int // by label: the location that last showed it
	forgot, forgotAt []int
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
			m.forgot, m.forgotAt = append(m.forgot, symbol), append(m.forgotAt, m.shownAt[label])
		}
	}
	m.held = held
}

func (m *memory) settle() *holding {
	h := &holding{Symbols: []int{}, Labels: []int{}, Forgot: append([]int{}, m.forgot...)} // JSON has no null here.
	h.forgotAt, m.forgot, m.forgotAt = m.forgotAt, nil, nil
	for label, symbol := range m.held {
		if symbol != free {
			h.Labels = append(h.Labels, label)
			h.Symbols = append(h.Symbols, symbol)
		}
	}
	return h
}
