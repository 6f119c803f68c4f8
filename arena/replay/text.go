package replay

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"example.com/memarena/arena/display"
)

// maxColumn is the widest that the first of two entrants is padded to, for its name or what it holds.
const maxColumn = 64

// A table has a line for each row, and a column for each entrant.
type table struct {
	*replay
	out *bufio.Writer

	locationsWidth, symbolsWidth, labelsWidth, columnWidth int

	// The key explains what the table has had.
	had        [len(kinds)]bool
	relabelled bool
}

func writeText(ctx context.Context, out *bufio.Writer, r *replay) error {
	adaptive := r.Rules.Facts().Adaptive
	fmt.Fprintln(out, r.title())
	if !adaptive {
		fmt.Fprintf(out, "deck: %s\n", strings.Join(r.everyCard(r.name), " "))
	}
	if r.words != nil && !r.bounded() {
		fmt.Fprintf(out, "symbols, as the player got them: %s\n",
			strings.Join(r.everyCard(func(location int) string { return strconv.Itoa(r.symbol(location)) }), " "))
	}
	for _, card := range r.known() {
		fmt.Fprintf(out, "known: symbol %s at location %d\n", r.name(card.Location), card.Location)
	}
	fmt.Fprintln(out)

	f := &table{replay: r, out: out}
	f.measure()
	if r.paired() {
		f.writeLine("", "", func(i int) string { return display.Line(r.Entrants[i].Name) })
	}
	f.writeLine("TURN", "", func(int) string { return f.cell("LOCATIONS", "SYMBOLS", "LABELS", "KIND") })
	if err := out.Flush(); err != nil {
		return err
	}
	if err := r.eachRow(ctx, f.writeRow); err != nil {
		return err
	}

	fmt.Fprintln(out)
	f.writeKey()
	if adaptive {
		fmt.Fprintf(out, "deck, as the %s dealt it: %s\n", r.Rules.Dealer, strings.Join(r.everyCard(r.name), " "))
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
	if f.words != nil {
		symbol = min(maxColumn/2, slices.Max(mapped(f.everyCard(f.name), width)))
	}
	held := min(f.Rules.Memory, f.Rules.Pairs)
	label := digits(held + 1)
	f.locationsWidth = max(len("LOCATIONS"), len("(,)")+2*digits(2*f.Rules.Pairs-1))
	f.symbolsWidth, f.labelsWidth = max(len("SYMBOLS"), 2*symbol+1), max(len("LABELS"), 2*label+1)
	widest := width(display.Line(f.Entrants[0].Name))
	if f.bounded() {
		widest = max(widest, len("holds, forgot")+(held+2)*(label+symbol+len(" =")))
	}
	f.columnWidth = max(min(maxColumn, widest), len(f.cell("", "", "", ruleOut.String())))
}

func (f *table) writeRow(number int64, row []turn) error {
	mark := func(inMemory bool) string {
		if f.parted == (parting{number, inMemory}) {
			return "  <- they part here"
		}
		return ""
	}
	hasNews := func(t turn) bool { return t.before != nil && len(t.before.cards)+len(t.before.forgets) > 0 }
	if f.bounded() && (number > 1 || slices.ContainsFunc(row, hasNews)) {
		f.writeLine("", mark(true), func(i int) string { return f.holding(row[i].before) })
	}
	if slices.ContainsFunc(row, func(t turn) bool { return len(t.flips) > 0 || t.over() }) {
		f.writeLine(strconv.FormatInt(number, 10), mark(false), func(i int) string { return f.turn(row[i]) })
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

func (f *table) cell(locations, symbols, labels, kind string) string {
	if f.bounded() {
		kind = pad(labels, f.labelsWidth) + "  " + kind
	}
	return pad(locations, f.locationsWidth) + "  " + pad(symbols, f.symbolsWidth) + "  " + kind
}

func (f *table) turn(t turn) string {
	if t.kind == illegal {
		return f.illegalTurn(t)
	}
	if len(t.flips) == 0 {
		return ""
	}
	first := t.flips[0]
	if !t.whole() {
		return f.cell(fmt.Sprintf("(%d,?)", first.location), f.name(first.location), strconv.Itoa(first.label), "")
	}
	second := t.flips[1]
	f.had[t.kind], f.relabelled = true, f.relabelled || t.relabelled()
	return f.cell("("+joined(first.location, ",", second.location)+")",
		f.name(first.location)+" "+f.name(second.location), joined(first.label, " ", second.label), t.kind.String())
}

// illegalTurn has a dash for the card that did not show.
func (f *table) illegalTurn(t turn) string {
	f.had[illegal] = true
	if len(t.flips) == 0 {
		return f.cell(fmt.Sprintf("(%d)", t.refused), "-", "-", illegal.String())
	}
	first := t.flips[0]
	return f.cell("("+joined(first.location, ",", t.refused)+")",
		f.name(first.location)+" -", strconv.Itoa(first.label)+" -", illegal.String())
}

func (f *table) writeKey() {
	if !slices.Contains(f.had[:], true) {
		return
	}
	for k, had := range f.had {
		if had {
			fmt.Fprintf(f.out, "%-8s  %s\n", kinds[k].Name, kinds[k].Meaning)
		}
	}
	if f.bounded() {
		fmt.Fprintln(f.out, "What is held or forgotten is written LABEL=SYMBOL.")
	}
	if f.relabelled {
		fmt.Fprintln(f.out, whyTwoLabels)
	}
	fmt.Fprintln(f.out)
}

const whyTwoLabels = "A pair shows two labels when the first is forgotten between the flips."

// holding returns "holds 0=6 2=1, forgot 1=3", with each label before its symbol.
func (r *replay) holding(h *holding) string {
	if h == nil {
		return ""
	}
	text := func(card labelled) string { return strconv.Itoa(card.label) + "=" + r.name(card.location) }
	holds := "holds " + cmp.Or(strings.Join(mapped(h.cards, text), " "), "nothing")
	if len(h.forgets) == 0 {
		return holds
	}
	forgets := mapped(h.forgets, func(f forgetting) string {
		switch {
		case f.ignored():
			return strconv.Itoa(f.label) + " (ignored: not held)"
		case f.between:
			return text(f.labelled) + " (between the flips)"
		}
		return text(f.labelled)
	})
	if h.ignored > maxIgnored {
		forgets = append(forgets, "and "+display.Number(h.ignored-maxIgnored)+" more that were ignored")
	}
	return holds + ", forgot " + strings.Join(forgets, " ")
}

// width is that on a terminal, whatever the locale.
func width(text string) int {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return len(text) // Nearly every cell is so, and the library is slow.
	}
	return twwidth.WidthWithOptions(text, twwidth.Options{})
}

func pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-width(text)))
}

func joined(a int, between string, b int) string { return strconv.Itoa(a) + between + strconv.Itoa(b) }
