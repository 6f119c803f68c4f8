package replay

import (
	"fmt"
	"slices"
	"strings"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// A look is how the page draws a card: its class in replay.css.
type look string

const (
	unseen    look = "unseen"
	known     look = "known"
	seen      look = "seen"
	held      look = "held"      // its symbol has been held ever since this card was last seen
	forgotten look = "forgotten" // seen, but not held since
	gone      look = "gone"
	up        look = "up"
	matched   look = "match"
)

// A frame is one step of the page, for one entrant.
type frame struct {
	Status  string       `json:"status"`
	Why     string       `json:"why,omitempty"`     // what forgetting cost in this turn
	Holding string       `json:"holding,omitempty"` // after the turn
	Changes map[int]look `json:"changes,omitempty"` // by location, since the frame before
	Mates   []int        `json:"mates,omitempty"`   // the forgotten mates of the cards that are up
	Bad     []int        `json:"bad,omitempty"`     // the location of an illegal flip
}

// A place is what one entrant has learnt of a location.
type place struct {
	look        look
	forgottenOn int64 // the turn
}

// A film turns an entrant's steps into frames.
type film struct {
	bounded   bool
	places    []place
	seenAt    map[int][]int // the locations where each symbol has shown
	pairsLeft int
	drawn     []look // as of the last frame
	frames    []frame
	turns     []string // what happened in each frame after the deal; its status also needs their total
	holding   *holding
}

func newFilm(cards int, shown []game.Card, bounded bool) *film {
	f := &film{
		bounded: bounded, places: slices.Repeat([]place{{look: unseen}}, cards), seenAt: map[int][]int{},
		pairsLeft: cards / 2, drawn: make([]look, cards),
	}
	for _, card := range shown {
		f.see(card)
		f.places[card.Location].look = known
	}
	if !bounded { // Otherwise turn 0 is a step.
		f.add(step{})
	}
	return f
}

// add takes a whole turn, or turn 0. It follows the board even past the turns that a page has.
func (f *film) add(s step) {
	var next frame
	if f.bounded && s.whole() && !s.match() && s.number <= maxPageTurns {
		next.Why, next.Mates = f.explain(s.turn)
	}
	f.follow(s)
	if s.number > maxPageTurns {
		return
	}
	next.Status = "The deal. Step with the buttons or the arrow keys."
	if s.whole() {
		f.turns = append(f.turns, f.describe(s.turn))
	}
	f.draw(next, s.turn)
}

func (f *film) follow(s step) {
	for _, card := range s.flips[:s.count] {
		f.see(card.Card)
	}
	if s.match() {
		f.pairsLeft--
		f.places[s.flips[0].Location].look = gone
		f.places[s.flips[1].Location].look = gone
	}
	f.holding = s.after
	if s.after == nil {
		return
	}
	for _, symbol := range s.after.forgot {
		for _, location := range f.seenAt[symbol] {
			p := &f.places[location]
			// A symbol that was forgotten between the flips is held anew if the second showed it.
			heldAnew := s.whole() && location == s.flips[1].Location && slices.Contains(s.after.symbols, symbol)
			if p.look != gone && p.look != forgotten && !heldAnew {
				p.look, p.forgottenOn = forgotten, s.number
			}
		}
	}
}

func (f *film) see(card game.Card) {
	p := &f.places[card.Location]
	if p.look == unseen {
		f.seenAt[card.Symbol] = append(f.seenAt[card.Symbol], card.Location)
	}
	p.look = seen
	if f.bounded {
		p.look = held
	}
}

func (f *film) describe(t turn) string {
	first, second := t.flips[0], t.flips[1]
	labels, result := "", "a miss"
	if f.bounded {
		labels = fmt.Sprintf(" (labels %d and %d)", first.label, second.label)
	}
	if t.match() {
		result = "a match"
	}
	return fmt.Sprintf("locations %d and %d show %d and %d%s, %s. Pairs left: %d.",
		first.Location, second.Location, first.Symbol, second.Symbol, labels, result, f.pairsLeft)
}

// explain says what the player had seen before a miss, and forgotten.
func (f *film) explain(t turn) (why string, mates []int) {
	var reasons []string
	for _, card := range t.flips {
		i := slices.IndexFunc(f.seenAt[card.Symbol], func(location int) bool {
			return location != card.Location && f.places[location].look == forgotten
		})
		switch own := f.places[card.Location]; {
		case i >= 0:
			mate := f.seenAt[card.Symbol][i]
			mates = append(mates, mate)
			reasons = append(reasons, fmt.Sprintf("The other %d, at %d, was %s.", card.Symbol, mate, f.places[mate].history()))
		case own.look == forgotten:
			reasons = append(reasons, fmt.Sprintf("This %d was %s.", card.Symbol, own.history()))
		}
	}
	return strings.Join(reasons, " "), mates
}

func (p place) history() string {
	if p.forgottenOn == 0 {
		return "forgotten before turn 1"
	}
	return "forgotten on turn " + display.Number(p.forgottenOn)
}

// draw adds a frame of the board as it stands, with a turn's cards face up.
func (f *film) draw(next frame, t turn) {
	next.Holding = string(appendHolding(nil, f.holding))
	next.Changes = map[int]look{}
	for location, p := range f.places {
		isUp := slices.ContainsFunc(t.flips[:t.count], func(card flip) bool { return card.Location == location })
		switch {
		case isUp && t.match():
			p.look = matched
		case isUp:
			p.look = up
		}
		if p.look != f.drawn[location] {
			next.Changes[location], f.drawn[location] = p.look, p.look
		}
	}
	f.frames = append(f.frames, next)
}

// finish returns the frames, the last of which is the ending.
func (f *film) finish(e ending) []frame {
	for i, happened := range f.turns {
		f.frames[i+1].Status = fmt.Sprintf("Turn %s of %s: %s", display.Number(i+1), display.Number(e.turns), happened)
	}
	f.draw(frame{Status: e.summary(), Bad: illegalLocation(e.fault)}, e.faceUp)
	return f.frames
}

// illegalLocation reads the location from the fault, which has it only in its message.
func illegalLocation(fault *game.Fault) []int {
	if fault == nil || fault.Kind != game.FaultIllegalFlip {
		return nil
	}
	var number int64
	var location int
	if _, err := fmt.Sscanf(fault.Message, "turn %d flipped location %d", &number, &location); err != nil {
		return nil
	}
	return []int{location}
}
