package replay

import (
	"context"
	"errors"
	"fmt"

	"example.com/memarena/arena/display"
	"example.com/memarena/arena/internal/play"
	"example.com/memarena/strategies/game"
)

// A player follows one entrant's game, and tells it as turns.
type player struct {
	Entrant
	referee    *game.Referee
	classifier *classifier
	symbols    []int   // by location, as far as they are dealt
	turn       turn    // in progress, or cut short by the end
	next       holding // as far as it is known
	score      int64
	pairsLeft  int64 // when the budget stopped it
	fault      *game.Fault
	closed     bool
	lastWords  string // the error of closing it, which for a bot is the end of its stderr
}

func (p *player) deal(g Game) (err error) {
	p.referee, err = game.NewReferee(g.Rules)
	if err != nil {
		return err
	}
	if err := g.Deal(p.referee, g.Seed); err != nil {
		return err
	}
	p.turn, p.classifier, p.symbols = turn{number: 1}, newClassifier(g.Rules, p.referee.Known()), p.referee.Deck()
	return nil
}

// play gives each turn to take as it ends. An error of take's stops the game.
func (p *player) play(ctx context.Context, take func(turn) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p.referee.OnMove = func(move game.Move) {
		if move.Forget {
			p.forget(move.Label)
		} else {
			p.flip(move)
		}
		verdict, ended := p.classifier.follow(move)
		if !ended {
			return
		}
		p.turn.verdict = verdict
		if ctx.Err() == nil {
			if err := take(p.turn); err != nil {
				stop(err)
			}
		}
		p.turn = turn{number: p.turn.number + 1}
	}
	scored, err := p.referee.Play(ctx, p.Strategy.Play)
	rules, _ := p.referee.Dealt()
	p.score, p.pairsLeft = scored, rules.PairsLeft(scored)
	p.close() // Now, so that a bot's last words come before its fault.
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if len(p.turn.flips) == 0 {
		p.turn.before = p.settle()
	}
	p.fault, _ = errors.AsType[*game.Fault](err)
	return take(p.turn)
}

func (p *player) wholeTurns() int64 { return p.turn.number - 1 }

func (p *player) summary() string {
	if p.fault != nil {
		return "Fault: " + display.Line(p.fault.Error())
	}
	if p.pairsLeft > 0 {
		return fmt.Sprintf("Stopped after %s with %s left, which scores %s.",
			display.Count(p.wholeTurns(), "turn"), display.Count(p.pairsLeft, "pair"), display.Number(p.score))
	}
	return "Done in " + display.Count(p.wholeTurns(), "turn") + "."
}

func (p *player) close() {
	if p.closed {
		return
	}
	p.closed = true
	if err := play.Close(p.Strategy); err != nil {
		p.lastWords = err.Error()
	}
}

func (p *player) flip(move game.Move) {
	if len(p.turn.flips) == 0 {
		p.turn.before = p.settle()
	}
	if move.Illegal {
		p.turn.refused = move.Location
		return
	}
	p.turn.flips = append(p.turn.flips, labelled{move.Label, move.Location})
	p.symbols[move.Location] = move.Symbol
}

// maxIgnored is how many forgets of labels that are not held a holding lists. A bot can send millions.
const maxIgnored = 100

// forget comes before the classifier has freed the label.
func (p *player) forget(label int) {
	f := forgetting{labelled{label, p.classifier.under(label)}, len(p.turn.flips) == 1}
	if f.ignored() {
		p.next.ignored++
	}
	if !f.ignored() || p.next.ignored <= maxIgnored {
		p.next.forgets = append(p.next.forgets, f)
	}
}

// settle returns what the player holds now, or nil if its memory has no bound.
func (p *player) settle() *holding {
	if !p.classifier.bounded {
		return nil
	}
	h := p.next
	p.next = holding{}
	for label, location := range p.classifier.held {
		if location != nowhere {
			h.cards = append(h.cards, labelled{label, location})
		}
	}
	return &h
}
