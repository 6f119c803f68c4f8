package replay

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"

	"example.com/memarena/strategies/game"
)

type jsonCard struct {
	Location int  `json:"location"`
	Symbol   int  `json:"symbol"`
	Label    *int `json:"label,omitempty"`
}

type jsonTurn struct {
	Locations    []int  `json:"locations"` // the last is the illegal flip of such a turn, and has no symbol
	Symbols      []int  `json:"symbols"`
	Match        bool   `json:"match"`
	Kind         string `json:"kind"`
	Labels       []int  `json:"labels,omitempty"`
	*jsonHolding        // after the turn
}

type jsonHolding struct {
	Held       []int        `json:"held"`
	HeldLabels []int        `json:"held_labels"`
	Forgot     []int        `json:"forgot"`
	Forgets    []jsonForget `json:"forgets"`
	Unlisted   int          `json:"unlisted_forgets,omitempty"`
}

type jsonForget struct {
	Label   int  `json:"label"`
	Symbol  *int `json:"symbol"`
	Between bool `json:"between_flips"`
}

// writeJSON writes one field at a time, so that the turns need not be kept. The
// deck comes after them, since an adaptive dealer's is not known before.
func writeJSON(ctx context.Context, out *bufio.Writer, r *replay) error {
	field := func(name string, value []byte) { fmt.Fprintf(out, "  %q: %s,\n", name, value) }
	known := []*jsonCard{}
	for label, card := range r.known() {
		known = append(known, r.jsonCard(labelled{label, card.Location}))
	}
	fmt.Fprintln(out, "{")
	field("strategy", each(r.players, func(p *player) string { return p.Name }))
	field("pairs", marshal(r.Rules.Pairs))
	field("dealer", marshal(r.Rules.Dealer))
	field("seed", marshal(r.Seed))
	if r.bounded() {
		field("memory", marshal(r.Rules.Memory))
	}
	if r.Rules.Budget > 0 {
		field("budget", marshal(r.Rules.Budget))
	}
	field("known", marshal(known))
	if r.words != nil {
		field("words", marshal(r.wordsBySymbol()))
	}

	var last []turn // A row is written once the next has told what was held after it.
	comma := ""
	err := r.eachRow(ctx, func(number int64, row []turn) (err error) {
		if number == 1 {
			if r.bounded() {
				field("start", each(row, func(t turn) *jsonHolding { return r.jsonHolding(t.before) }))
			}
			_, err = fmt.Fprint(out, `  "turns": [`)
		} else {
			entrants := []int{0, 1}[:len(row)]
			turns := each(entrants, func(i int) *jsonTurn { return r.jsonTurn(last[i], row[i].before) })
			_, err = fmt.Fprintf(out, "%s\n    %s", comma, turns)
			comma = ","
		}
		last = row
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "],")

	if r.paired() {
		field("parted", marshal(nullUnless(r.parted.row > 0, r.parted.turn())))
		field("turn_count", each(r.players, (*player).wholeTurns))
	}
	if r.Rules.Budget > 0 {
		field("score", each(r.players, func(p *player) *int64 { return nullUnless(p.fault == nil, p.score) }))
	}
	field("face_up", each(r.players, func(p *player) *jsonCard {
		if len(p.turn.flips) == 0 {
			return nil
		}
		return r.jsonCard(p.turn.flips[0])
	}))
	field("fault", each(r.players, func(p *player) *game.Fault { return p.fault }))
	deck := mapped(r.deck(), func(symbol int) *int { return nullUnless(symbol >= 0, symbol) })
	_, err = fmt.Fprintf(out, "  \"deck\": %s\n}\n", marshal(deck))
	return err
}

func (r *replay) wordsBySymbol() []string {
	words := make([]string, r.Rules.Pairs)
	for location, word := range r.words {
		words[r.symbol(location)] = word
	}
	return words
}

func (r *replay) jsonCard(card labelled) *jsonCard {
	return &jsonCard{card.location, r.symbol(card.location), nullUnless(r.bounded(), card.label)}
}

func (r *replay) jsonTurn(t turn, after *holding) *jsonTurn {
	if !t.over() {
		return nil
	}
	written := &jsonTurn{
		Locations: t.locations(),
		Symbols:   mapped(t.flips, func(card labelled) int { return r.symbol(card.location) }),
		Match:     t.match(), Kind: t.kind.String(), jsonHolding: r.jsonHolding(after),
	}
	if after != nil {
		written.Labels = mapped(t.flips, func(card labelled) int { return card.label })
	}
	return written
}

func (r *replay) jsonHolding(h *holding) *jsonHolding {
	if h == nil {
		return nil
	}
	written := &jsonHolding{
		Held:       mapped(h.cards, func(card labelled) int { return r.symbol(card.location) }),
		HeldLabels: mapped(h.cards, func(card labelled) int { return card.label }),
		Forgot:     []int{}, Forgets: []jsonForget{}, Unlisted: max(0, h.ignored-maxIgnored),
	}
	for _, f := range h.forgets {
		forget := jsonForget{Label: f.label, Between: f.between}
		if !f.ignored() {
			forget.Symbol = new(r.symbol(f.location))
			written.Forgot = append(written.Forgot, *forget.Symbol)
		}
		written.Forgets = append(written.Forgets, forget)
	}
	return written
}

// each gives one entrant's value as it is, and those of two as a list.
func each[From, To any](entrants []From, value func(From) To) []byte {
	if len(entrants) == 1 {
		return marshal(value(entrants[0]))
	}
	return marshal(mapped(entrants, value))
}

func marshal[T any](value T) []byte {
	text, _ := json.Marshal(value) // Whole numbers and text cannot fail.
	return text
}

func nullUnless[T any](present bool, value T) *T {
	if !present {
		return nil
	}
	return &value
}
