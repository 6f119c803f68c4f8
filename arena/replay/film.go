package replay

import (
	"cmp"
	"fmt"
	"regexp"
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
	Kind    string       `json:"kind,omitempty"`
	Why     string       `json:"why,omitempty"`     // what the player knew, and what forgetting cost in this turn
	Holding string       `json:"holding,omitempty"` // after the turn
	Changes map[int]look `json:"changes,omitempty"` // by location, since the frame before
	Mates   []int        `json:"mates,omitempty"`   // the forgotten mates of the cards that are up
	Knew    []int        `json:"knew,omitempty"`    // the cards that a pass or a wasted turn had no need to learn of
	Log     string       `json:"log,omitempty"`     // a fault's stack, or the end of its stderr
	Bad     []int        `json:"bad,omitempty"`     // the location of an illegal flip
}

// A place is what one entrant has learnt of a location.
type place struct {
	look        look
	forgottenOn int64 // the turn
}

// A film turns an entrant's turns into frames.
type film struct {
	*replay
	places    []place
	seenAt    map[int][]int // the locations where each symbol has shown
	pairsLeft int
	drawn     []look // as of the last frame
	frames    []frame
	turns     []string // what happened in each frame after the deal; its status also needs their total
	last      turn     // it is drawn once the next has told what was held after it
}

func newFilm(r *replay) *film {
	cards := 2 * r.Rules.Pairs
	f := &film{
		replay: r, places: slices.Repeat([]place{{look: unseen}}, cards), seenAt: map[int][]int{},
		pairsLeft: cards / 2, drawn: make([]look, cards),
	}
	for _, card := range r.known() {
		f.see(card.Location)
		f.places[card.Location].look = known
	}
	return f
}

// add draws the turn before the one given, or the deal. It follows the board even past the turns that a page has.
func (f *film) add(following turn) {
	t := f.last
	f.last = following
	var next frame
	switch {
	case t.kind == illegal:
		next = frame{Kind: t.kind.String(), Bad: []int{t.refused}}
	case t.whole() && t.number <= maxPageTurns:
		next = f.explain(t)
	}
	f.follow(t, following.before)
	if t.number > maxPageTurns {
		return
	}
	next.Status = "The deal. Step with the buttons or the arrow keys."
	if t.over() {
		f.turns = append(f.turns, f.describe(t))
	}
	f.draw(next, t)
}

func (f *film) follow(t turn, after *holding) {
	for _, card := range t.flips {
		f.see(card.location)
	}
	if t.match() {
		f.pairsLeft--
		f.places[t.flips[0].location].look = gone
		f.places[t.flips[1].location].look = gone
	}
	for forget := range after.effects() {
		for _, location := range f.seenAt[f.symbol(forget.location)] {
			p := &f.places[location]
			// A symbol that was forgotten between the flips is held anew if the second showed it.
			heldAnew := t.whole() && location == t.flips[1].location && slices.Contains(after.cards, t.flips[1])
			if p.look != gone && p.look != forgotten && !heldAnew {
				p.look, p.forgottenOn = forgotten, t.number
			}
		}
	}
}

func (f *film) see(location int) {
	p := &f.places[location]
	if symbol := f.symbol(location); p.look == unseen {
		f.seenAt[symbol] = append(f.seenAt[symbol], location)
	}
	p.look = seen
	if f.bounded() {
		p.look = held
	}
}

func (f *film) describe(t turn) string {
	if t.kind == illegal {
		return fmt.Sprintf("location %d cannot be flipped, which ends the turn. Pairs left: %d.", t.refused, f.pairsLeft)
	}
	first, second := t.flips[0], t.flips[1]
	labels, result := "", "a miss"
	if f.bounded() {
		labels = fmt.Sprintf(" (labels %d and %d)", first.label, second.label)
	}
	if t.match() {
		result = "a match"
	}
	return fmt.Sprintf("locations %d and %d show %s and %s%s, %s. Pairs left: %d.",
		first.location, second.location, f.name(first.location), f.name(second.location), labels, result, f.pairsLeft)
}

// explain says what the player knew before a turn, and what it had seen and forgotten.
func (f *film) explain(t turn) frame {
	next := frame{Kind: t.kind.String()}
	var reasons []string
	say := func(format string, a, b int) { reasons = append(reasons, fmt.Sprintf(format, a, b)) }
	switch first, second := t.flips[0].location, t.flips[1].location; {
	case t.relabelled():
		reasons = append(reasons, whyTwoLabels)
	case t.kind == pass:
		say("It had been shown that the mate of location %d is at %d.", first, t.knew)
		next.Knew = []int{t.knew}
	case t.kind == wasted && t.knew != nowhere:
		say("It had been shown that the mate of location %d is at %d.", second, t.knew)
		next.Knew = []int{second, t.knew}
	case t.kind == wasted:
		say("It already knew that locations %d and %d differ, and it compared them with nothing new.", first, second)
		next.Knew = []int{second}
	}
	for _, card := range t.flips {
		name, seenAt := f.name(card.location), f.seenAt[f.symbol(card.location)]
		i := slices.IndexFunc(seenAt, func(location int) bool {
			return location != card.location && f.places[location].look == forgotten
		})
		switch own := f.places[card.location]; {
		case t.match():
		case i >= 0:
			mate := seenAt[i]
			next.Mates = append(next.Mates, mate)
			reasons = append(reasons, fmt.Sprintf("The other %s, at %d, was %s.", name, mate, f.places[mate].history()))
		case own.look == forgotten:
			reasons = append(reasons, fmt.Sprintf("This %s was %s.", name, own.history()))
		}
	}
	next.Why = strings.Join(reasons, " ")
	return next
}

func (p place) history() string {
	if p.forgottenOn == 0 {
		return "forgotten before turn 1"
	}
	return "forgotten on turn " + display.Number(p.forgottenOn)
}

// draw adds a frame of the board as it stands, with a turn's cards face up.
func (f *film) draw(next frame, t turn) {
	next.Holding = f.holding(f.last.before)
	next.Changes = map[int]look{}
	for location, p := range f.places {
		isUp := slices.ContainsFunc(t.flips, func(card labelled) bool { return card.location == location })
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
	f.draw(frame{Status: withoutFolders(p.summary()), Bad: illegalLocation(p.fault), Log: p.log()}, p.turn)
	return f.frames
}

// log returns what a fault left behind, as a page may publish it.
func (p *player) log() string {
	if p.fault == nil {
		return ""
	}
	log := cmp.Or(p.fault.Detail, p.fault.Log) + "\n" + p.lastWords
	return withoutFolders(display.Lines(strings.TrimSpace(log)))
}

// folders runs to a line's last separator, since the name of a folder may hold anything. It spares a division.
var folders = regexp.MustCompile(`(^|[\s"'(\[=,‘]|file://)(/+[^\s/]|[A-Za-z]:\\).*[/\\]`)

func withoutFolders(text string) string { return folders.ReplaceAllString(text, "$1.../") }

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
