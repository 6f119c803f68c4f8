package replay

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/memarena/arena/display"
)

// maxColumn is the widest that the first of two entrants is padded to.
const maxColumn = 56

// A table has a line for each row, and a column for each entrant.
type table struct {
	*replay
	out *bufio.Writer

	locationsWidth, symbolsWidth, columnWidth int
}

func writeText(ctx context.Context, out *bufio.Writer, r *replay) error {
	adaptive := r.Rules.Facts().Adaptive
	fmt.Fprintln(out, r.title())
	if !adaptive {
		fmt.Fprintf(out, "deck: %s\n", spaced(r.deck()))
	}
	for _, card := range r.known() {
		fmt.Fprintf(out, "known: symbol %d at location %d\n", card.Symbol, card.Location)
	}
	fmt.Fprintln(out)

	f := &table{replay: r, out: out}
	f.measure()
	if r.paired() {
		f.writeLine("", "", func(i int) string { return display.Line(r.Entrants[i].Name) })
	}
	f.writeLine("TURN", "", func(int) string { return f.cell("LOCATIONS", "SYMBOLS", "LABELS") })
	if err := out.Flush(); err != nil {
		return err
	}
	if err := r.eachRow(ctx, f.writeRow); err != nil {
		return err
	}

	fmt.Fprintln(out)
	if adaptive {
		fmt.Fprintf(out, "deck, as the %s dealt it: %s\n", r.Rules.Dealer, spaced(r.deck()))
	}
	if !r.paired() {
		fmt.Fprintln(out, r.players[0].summary())
		return nil
	}
	for _, p := range r.players {
		fmt.Fprintf(out, "%s: %s\n", display.Line(p.Name), p.summary())
	}
	fmt.Fprintln(out, r.parting())
	return nil
}

// measure works the widths out from the rules, since the rows are not yet known.
func (f *table) measure() {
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

func (f *table) writeRow(number int64, row []turn) error {
	if f.bounded() && (number > 1 || f.Rules.Known > 0) {
		f.writeLine("", "", func(i int) string { return row[i].before.text() })
	}
	mark := ""
	if number == f.parted {
		mark = "  <- they part here"
	}
	if slices.ContainsFunc(row, func(t turn) bool { return len(t.flips) > 0 }) {
		f.writeLine(strconv.FormatInt(number, 10), mark, func(i int) string { return f.turn(row[i]) })
	}
	if f.Live && !f.paired() {
		return f.out.Flush()
	}
	_, err := f.out.Write(nil) // for the error of an earlier write
	return err
}

func (f *table) writeLine(margin, mark string, cell func(entrant int) string) {
	line := cell(0)
	if f.paired() {
		line = pad(line, f.columnWidth) + "  |  " + cell(1)
	}
	fmt.Fprintf(f.out, "%4s  %s%s\n", margin, strings.TrimRight(line, " "), mark)
}

func (f *table) cell(locations, symbols, labels string) string {
	if f.bounded() {
		symbols = pad(symbols, f.symbolsWidth+2) + labels
	}
	return pad(locations, f.locationsWidth+2) + symbols
}

func (f *table) turn(t turn) string {
	if len(t.flips) == 0 {
		return ""
	}
	first := t.flips[0]
	if !t.whole() {
		return f.cell(fmt.Sprintf("(%d,?)", first.Location), strconv.Itoa(first.Symbol), strconv.Itoa(first.label))
	}
	second := t.flips[1]
	symbols := joined(first.Symbol, " ", second.Symbol)
	if t.match() {
		symbols += " match"
	}
	return f.cell("("+joined(first.Location, ",", second.Location)+")", symbols, joined(first.label, " ", second.label))
}

// text returns "holds 0=6 2=1, forgot 3", with each label before its symbol.
func (h *holding) text() string {
	if h == nil {
		return ""
	}
	var text strings.Builder
	text.WriteString("holds")
	if len(h.Labels) == 0 {
		text.WriteString(" nothing")
	}
	for i, label := range h.Labels {
		text.WriteString(" " + joined(label, "=", h.Symbols[i]))
	}
	if len(h.Forgot) > 0 {
		text.WriteString(", forgot " + spaced(h.Forgot))
	}
	return text.String()
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-utf8.RuneCountInString(text)))
}

func joined(a int, between string, b int) string { return strconv.Itoa(a) + between + strconv.Itoa(b) }

// spaced returns symbols with spaces between them, and ? for a card never dealt.
func spaced(symbols []int) string {
	return strings.ReplaceAll(strings.Join(mapped(symbols, strconv.Itoa), " "), "-1", "?")
}
