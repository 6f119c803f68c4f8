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

// A film turns an entrant's turns into frames.
type film struct {
	bounded   bool
	places    []place
	seenAt    map[int][]int // the locations where each symbol has shown
	pairsLeft int
	drawn     []look // as of the last frame
	frames    []frame
	turns     []string // what happened in each frame after the deal; its status also needs their total
	last      turn     // it is drawn once the next has told what was held after it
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
	return f
}

// add draws the turn before the one given, or the deal. It follows the board even past the turns that a page has.
func (f *film) add(following turn) {
	t := f.last
	f.last = following
	var next frame
	if f.bounded && t.whole() && !t.match() && t.number <= maxPageTurns {
		next.Why, next.Mates = f.explain(t)
	}
	f.follow(t, following.before)
	if t.number > maxPageTurns {
		return
	}
	next.Status = "The deal. Step with the buttons or the arrow keys."
	if t.whole() {
		f.turns = append(f.turns, f.describe(t))
	}
	f.draw(next, t)
}

func (f *film) follow(t turn, after *holding) {
	for _, card := range t.flips {
		f.see(card.Card)
	}
	if t.match() {
		f.pairsLeft--
		f.places[t.flips[0].Location].look = gone
		f.places[t.flips[1].Location].look = gone
	}
	if after == nil {
		return
	}
	for _, symbol := range after.Forgot {
		for _, location := range f.seenAt[symbol] {
			p := &f.places[location]
			// A symbol that was forgotten between the flips is held anew if the second showed it.
			heldAnew := t.whole() && location == t.flips[1].Location && slices.Contains(after.Symbols, symbol)
			if p.look != gone && p.look != forgotten && !heldAnew {
				p.look, p.forgottenOn = forgotten, t.number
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
			history := f.places[mate].history()
			reasons = append(reasons, fmt.Sprintf("The other %d, at %d, was %s.", card.Symbol, mate, history))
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
	next.Holding = f.last.before.text()
	next.Changes = map[int]look{}
	for location, p := range f.places {
		isUp := slices.ContainsFunc(t.flips, func(card flip) bool { return card.Location == location })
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
func (f *film) finish(p *player) []frame {
	total := display.Number(p.wholeTurns())
	for i, happened := range f.turns {
		f.frames[i+1].Status = fmt.Sprintf("Turn %s of %s: %s", display.Number(i+1), total, happened)
	}
	f.draw(frame{Status: p.summary(), Bad: illegalLocation(p.fault)}, p.turn)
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
