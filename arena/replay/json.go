package replay

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strconv"

	"example.com/memarena/strategies/game"
)

// jsonForm writes the deck after the turns, since the adversary's is not known before.
type jsonForm struct {
	Game
	out *bufio.Writer
}

// each returns a value that is an entrant's own. For two entrants it is a list of both.
func (f *jsonForm) each(value func(entrant int) string) string {
	if !f.paired() {
		return value(0)
	}
	return "[" + value(0) + ", " + value(1) + "]"
}

func (f *jsonForm) begin(_ []int, known []game.Card) error {
	names := f.each(func(i int) string { return marshal(f.Entrants[i].Name) })
	fmt.Fprintf(f.out, "{\n  \"strategy\": %s,\n  \"pairs\": %d,\n  \"dealer\": %q,\n  \"seed\": %d,\n", names, f.Rules.Pairs, f.Rules.Dealer, f.Seed)
	if f.bounded() {
		fmt.Fprintf(f.out, "  \"memory\": %d,\n", f.Rules.Memory)
	}
	fmt.Fprint(f.out, `  "known": [`)
	for label, card := range known {
		fmt.Fprintf(f.out, "%s\n    %s", commaUnless(label == 0), f.card(flip{card, label}))
	}
	_, err := fmt.Fprint(f.out, "],\n")
	if !f.bounded() { // Otherwise the start comes first.
		_, err = fmt.Fprint(f.out, `  "turns": [`)
	}
	return err
}

func (f *jsonForm) row(r row) error {
	if r.number == 0 {
		start := f.each(func(i int) string { return "{" + string(appendHoldingJSON(nil, r.steps[i].after)) + "}" })
		_, err := fmt.Fprintf(f.out, "  \"start\": %s,\n  \"turns\": [", start)
		return err
	}
	anyWhole := r.steps[0].whole() || r.steps[len(r.steps)-1].whole()
	if !anyWhole || f.bounded() && !r.settled {
		return nil
	}
	line := append(f.out.AvailableBuffer(), commaUnless(r.number == 1)...)
	line = append(line, "\n    "...)
	if f.paired() {
		line = appendTurnJSON(append(line, '['), r.steps[0])
		line = appendTurnJSON(append(line, ", "...), r.steps[1])
		line = append(line, ']')
	} else {
		line = appendTurnJSON(line, r.steps[0])
	}
	_, err := f.out.Write(line)
	return err
}

func (f *jsonForm) end(o outcome) error {
	fmt.Fprint(f.out, "],\n")
	if f.paired() {
		parted := "null"
		if o.parted > 0 {
			parted = strconv.FormatInt(o.parted, 10)
		}
		fmt.Fprintf(f.out, "  \"parted\": %s,\n  \"turn_count\": [%d, %d],\n", parted, o.endings[0].turns, o.endings[1].turns)
	}
	faceUp := f.each(func(i int) string {
		if o.endings[i].faceUp.count == 0 {
			return "null"
		}
		return f.card(o.endings[i].faceUp.flips[0])
	})
	fault := f.each(func(i int) string { return marshal(o.endings[i].fault) })
	_, err := fmt.Fprintf(f.out, "  \"face_up\": %s,\n  \"fault\": %s,\n  \"deck\": %s\n}\n", faceUp, fault, appendList(nil, "", o.deck...))
	return err
}

func (f *jsonForm) card(card flip) string {
	if f.bounded() {
		return fmt.Sprintf(`{"location": %d, "symbol": %d, "label": %d}`, card.Location, card.Symbol, card.label)
	}
	return fmt.Sprintf(`{"location": %d, "symbol": %d}`, card.Location, card.Symbol)
}

func appendTurnJSON(text []byte, s step) []byte {
	if !s.whole() {
		return append(text, "null"...)
	}
	first, second := s.flips[0], s.flips[1]
	text = appendList(text, `{"locations": `, first.Location, second.Location)
	text = appendList(text, `, "symbols": `, first.Symbol, second.Symbol)
	text = append(text, `, "match": `...)
	text = strconv.AppendBool(text, s.match())
	if s.after != nil {
		text = appendList(text, `, "labels": `, first.label, second.label)
		text = appendHoldingJSON(append(text, ", "...), s.after)
	}
	return append(text, '}')
}

func appendHoldingJSON(text []byte, h *holding) []byte {
	text = appendList(text, `"held": `, h.symbols...)
	text = appendList(text, `, "held_labels": `, h.labels...)
	return appendList(text, `, "forgot": `, h.forgot...)
}

// appendList does without fmt, which would take most of a long replay's time.
func appendList(text []byte, before string, numbers ...int) []byte {
	text = append(text, before...)
	text = appendNumbers(append(text, '['), numbers, ", ", "null")
	return append(text, ']')
}

func marshal[T string | *game.Fault](value T) string {
	text, _ := json.Marshal(value) // Neither type can fail.
	return string(text)
}

func commaUnless(first bool) string {
	if first {
		return ""
	}
	return ","
}
