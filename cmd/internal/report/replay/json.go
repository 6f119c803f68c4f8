package replay

import (
	"encoding/json"
	"fmt"
	"io"

	"example.com/memarena/strategies/game"
)

// jsonForm writes the deck after the turns, since the adversary's is not known before.
type jsonForm struct{ out io.Writer }

func (f *jsonForm) begin(g Game, _ []int, known []game.Card) error {
	name, err := json.Marshal(g.Name)
	if err != nil {
		return err
	}
	fmt.Fprintf(f.out, "{\n  \"strategy\": %s,\n  \"pairs\": %d,\n  \"dealer\": %q,\n  \"seed\": %d,\n  \"known\": [", name, g.Rules.Pairs, g.Rules.Dealer, g.Seed)
	for i, card := range known {
		fmt.Fprintf(f.out, "%s\n    %s", commaUnless(i == 0), cardJSON(card))
	}
	_, err = io.WriteString(f.out, "],\n  \"turns\": [")
	return err
}

func (f *jsonForm) turn(number int64, t turn) error {
	_, err := fmt.Fprintf(f.out, "%s\n    {\"locations\": [%d, %d], \"symbols\": [%d, %d], \"match\": %t}",
		commaUnless(number == 1), t[0].Location, t[1].Location, t[0].Symbol, t[1].Symbol, t.match())
	return err
}

func (f *jsonForm) end(e ending) error {
	fault, err := json.Marshal(e.fault)
	if err != nil {
		return err
	}
	faceUp := "null"
	for _, card := range e.faceUp {
		faceUp = cardJSON(card)
	}
	_, err = fmt.Fprintf(f.out, "],\n  \"face_up\": %s,\n  \"fault\": %s,\n  \"deck\": [%s]\n}\n", faceUp, fault, appendDeck(nil, e.deck, ", ", "null"))
	return err
}

func cardJSON(card game.Card) string {
	return fmt.Sprintf(`{"location": %d, "symbol": %d}`, card.Location, card.Symbol)
}

func commaUnless(first bool) string {
	if first {
		return ""
	}
	return ","
}
