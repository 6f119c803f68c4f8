package replay

import (
	"bufio"
	"fmt"
	"strconv"

	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies/game"
)

// A bufio.Writer keeps its first error and returns it from every later call,
// so here and in the other forms only the last write of each step is checked.
type textForm struct {
	out   *bufio.Writer
	lazy  bool // the deck is known only at the end
	width int  // of two locations in brackets
}

func (f *textForm) begin(g Game, deck []int, known []game.Card) error {
	f.lazy, f.width = g.Rules.Dealer == game.Adversary, max(len("LOCATIONS"), 3+2*len(strconv.Itoa(len(deck)-1)))
	fmt.Fprintln(f.out, g.title())
	if !f.lazy {
		fmt.Fprintf(f.out, "deck: %s\n", Deck(deck))
	}
	for _, card := range known {
		fmt.Fprintf(f.out, "known: symbol %d at location %d\n", card.Symbol, card.Location)
	}
	fmt.Fprintf(f.out, "\nTURN  %-*s  SYMBOLS\n", f.width, "LOCATIONS")
	return f.out.Flush()
}

func (f *textForm) turn(number int64, t turn) error {
	outcome := ""
	if t.match() {
		outcome = " match"
	}
	locations := fmt.Sprintf("(%d,%d)", t[0].Location, t[1].Location)
	_, err := fmt.Fprintf(f.out, "%4d  %-*s  %d %d%s\n", number, f.width, locations, t[0].Symbol, t[1].Symbol, outcome)
	return err
}

func (f *textForm) end(e ending) (err error) {
	for _, card := range e.faceUp {
		fmt.Fprintf(f.out, "%4d  %-*s  %d\n", e.turns+1, f.width, fmt.Sprintf("(%d,?)", card.Location), card.Symbol)
	}
	fmt.Fprintln(f.out)
	if f.lazy {
		fmt.Fprintf(f.out, "deck, as the adversary dealt it: %s\n", Deck(e.deck))
	}
	_, err = fmt.Fprintln(f.out, e.summary())
	return err
}

func (e ending) summary() string {
	if e.fault != nil {
		return "Fault: " + display.Line(e.fault.Error())
	}
	return "Done in " + display.Count(e.turns, "turn") + "."
}

// Deck returns symbols with spaces between them, and ? for a card never dealt.
func Deck(deck []int) string { return string(appendDeck(nil, deck, " ", "?")) }

func appendDeck(text []byte, deck []int, between, undealt string) []byte {
	for location, symbol := range deck {
		if location > 0 {
			text = append(text, between...)
		}
		if symbol < 0 {
			text = append(text, undealt...)
		} else {
			text = strconv.AppendInt(text, int64(symbol), 10)
		}
	}
	return text
}
