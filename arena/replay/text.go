package replay

import (
	"bufio"
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// maxColumn is the widest that the first of two entrants is padded to.
const maxColumn = 56

// textForm writes a line for each row, with a column for each entrant.
type textForm struct {
	Game
	out  *bufio.Writer
	line []byte

	locationsWidth, symbolsWidth, columnWidth int
}

func (f *textForm) begin(deck []int, known []game.Card) error {
	fmt.Fprintln(f.out, f.title())
	if f.Rules.Dealer != game.Adversary {
		fmt.Fprintf(f.out, "deck: %s\n", Deck(deck))
	}
	for _, card := range known {
		fmt.Fprintf(f.out, "known: symbol %d at location %d\n", card.Symbol, card.Location)
	}
	fmt.Fprintln(f.out)

	f.measure()
	if f.paired() {
		f.writeLine("", "", func(text []byte, i int) []byte { return append(text, display.Line(f.Entrants[i].Name)...) })
	}
	heading := fmt.Sprintf("%-*s  SYMBOLS", f.locationsWidth, "LOCATIONS")
	if f.bounded() {
		heading = fmt.Sprintf("%-*s  %-*s  LABELS", f.locationsWidth, "LOCATIONS", f.symbolsWidth, "SYMBOLS")
	}
	f.writeLine("TURN", "", func(text []byte, _ int) []byte { return append(text, heading...) })
	return f.out.Flush()
}

// measure works the widths out from the rules, since the rows are not yet known.
func (f *textForm) measure() {
	digits := func(n int) int { return len(strconv.Itoa(n)) }
	symbol := digits(f.Rules.Pairs - 1)
	f.locationsWidth = max(len("LOCATIONS"), len("(,)")+2*digits(2*f.Rules.Pairs-1))
	f.symbolsWidth = 2*symbol + len("  match")
	width := f.locationsWidth + 2 + f.symbolsWidth
	if f.bounded() {
		held := min(f.Rules.Memory, f.Rules.Pairs)
		label := digits(held + 1)
		usualHolding := len("holds") + held*(label+symbol+len(" =")) + len(", forgot") + 2*(symbol+1)
		width = max(width+2+max(len("LABELS"), 2*label+1), usualHolding)
	}
	f.columnWidth = min(maxColumn, max(width, utf8.RuneCountInString(display.Line(f.Entrants[0].Name))))
}

func (f *textForm) row(r row) error {
	switch {
	case !r.settled:
		mark := ""
		if r.parting {
			mark = "  <- they part here"
		}
		f.writeLine(strconv.FormatInt(r.number, 10), mark, func(text []byte, i int) []byte { return f.appendTurn(text, r.steps[i].turn) })
	case r.number > 0 || f.Rules.Known > 0:
		f.writeLine("", "", func(text []byte, i int) []byte { return appendHolding(text, r.steps[i].after) })
	}
	if r.number < f.LiveTurns {
		return f.out.Flush()
	}
	_, err := f.out.Write(nil) // for the error of an earlier write
	return err
}

func (f *textForm) writeLine(margin, mark string, appendCell func(text []byte, entrant int) []byte) {
	line := pad(f.line[:0], 0, len("TURN")-len(margin))
	line = append(line, margin...)
	line = append(line, "  "...)
	start := len(line)
	line = appendCell(line, 0)
	if f.paired() {
		line = append(pad(line, start, f.columnWidth), "  |  "...)
		line = appendCell(line, 1)
	}
	line = append(bytes.TrimRight(line, " "), mark...)
	line = append(line, '\n')
	_, _ = f.out.Write(line)
	f.line = line
}

func (f *textForm) appendTurn(text []byte, t turn) []byte {
	if t.count == 0 {
		return text
	}
	first, second := t.flips[0], t.flips[1]
	if !t.whole() {
		second.Location = -1
	}
	start := len(text)
	text = append(text, '(')
	text = appendNumbers(text, []int{first.Location, second.Location}, ",", "?")
	text = append(text, ')')
	text = pad(text, start, f.locationsWidth+2)

	start = len(text)
	text = appendNumbers(text, []int{first.Symbol, second.Symbol}[:t.count], " ", "")
	if t.match() {
		text = append(text, " match"...)
	}
	if !f.bounded() {
		return text
	}
	text = pad(text, start, f.symbolsWidth+2)
	return appendNumbers(text, []int{first.label, second.label}[:t.count], " ", "")
}

// appendHolding writes "holds 0=6 2=1, forgot 3", with each label before its symbol.
func appendHolding(text []byte, h *holding) []byte {
	if h == nil {
		return text
	}
	text = append(text, "holds"...)
	if len(h.labels) == 0 {
		text = append(text, " nothing"...)
	}
	for i, label := range h.labels {
		text = appendNumbers(append(text, ' '), []int{label, h.symbols[i]}, "=", "")
	}
	if len(h.forgot) > 0 {
		text = appendNumbers(append(text, ", forgot "...), h.forgot, " ", "")
	}
	return text
}

func (f *textForm) end(o outcome) error {
	fmt.Fprintln(f.out)
	if f.Rules.Dealer == game.Adversary {
		fmt.Fprintf(f.out, "deck, as the adversary dealt it: %s\n", Deck(o.deck))
	}
	if !f.paired() {
		_, err := fmt.Fprintln(f.out, o.endings[0].summary())
		return err
	}
	for i, e := range o.endings {
		fmt.Fprintf(f.out, "%s: %s\n", display.Line(f.Entrants[i].Name), e.summary())
	}
	_, err := fmt.Fprintln(f.out, o.parting())
	return err
}

// pad adds spaces until the text from start on is so wide.
func pad(text []byte, start, width int) []byte {
	for range width - utf8.RuneCount(text[start:]) {
		text = append(text, ' ')
	}
	return text
}

// Deck returns symbols with spaces between them, and ? for a card never dealt.
func Deck(deck []int) string { return string(appendNumbers(nil, deck, " ", "?")) }

// appendNumbers writes unknown for a number below 0.
func appendNumbers(text []byte, numbers []int, between, unknown string) []byte {
	for i, number := range numbers {
		if i > 0 {
			text = append(text, between...)
		}
		if number < 0 {
			text = append(text, unknown...)
		} else {
			text = strconv.AppendInt(text, int64(number), 10)
		}
	}
	return text
}
