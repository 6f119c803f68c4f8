package config

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
)

const maxDecksMiB = 64

// parseDecks reads the file, whose decks then choose the dealer and the size of the board.
func parseDecks(s *Settings, v value) error {
	var path string
	if err := parsePath(&path, v); err != nil {
		return err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(v.folder, path)
	}
	text, err := readText(v.name, path, maxDecksMiB)
	if err != nil {
		return err
	}
	r := deckReader{text: text, buffer: bufio.NewReader(nil), titleWidths: map[int]int{}}
	decks, err := game.NewDecks(r.decks)
	if err = r.explain(err); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if r.title != "" {
		s.Notes = append(s.Notes, fmt.Sprintf("%s: the decks start on line %d, so %.60q is taken for a title or header",
			path, r.firstDeck, r.title))
	}
	decks.File = fromHere(path)
	s.Plan.Decks, s.Inputs[v.name] = decks, decks.File
	if v.layers.winner("pairs").from <= fromSaved {
		s.pairs = []int{decks.Pairs}
	}
	if v.layers.winner("dealer").from <= fromSaved {
		s.Plan.Dealer = game.Custom
	}
	return nil
}

// A deckReader finds the decks in a file, as a person or a spreadsheet writes it.
type deckReader struct {
	text      string
	buffer    *bufio.Reader // spares encoding/csv a new one for each line
	separator rune          // that of the first deck

	line, firstDeck int
	title           string      // the first line that was passed over
	titleWidths     map[int]int // how many such lines have each number of cells
	width           int         // of the first deck

	comments [3]int  // by its mark, the first line that was taken for a comment
	cards    [3]bool // by mark, whether a card has it
	err      error
}

// The marks that a cell may start with.
const (
	noMark    = iota
	loneMark  // as in "# a note"
	tightMark // as in "#note" and "#ff0000"
)

func markOf(text string) int {
	if !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "//") {
		return noMark
	}
	if rest := strings.TrimLeft(text, "#/"); rest == "" || strings.IndexFunc(rest, isPadding) == 0 {
		return loneMark
	}
	return tightMark
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;\ufeff\x1a", r) }

func (r *deckReader) decks(yield func([]string) bool) {
	for line := range strings.Lines(r.text) {
		r.line++
		line = strings.TrimFunc(line, isPadding)
		cards, separator := r.cardsIn(line)
		if mark := markOf(line); mark != noMark && !isDeck(cards) {
			r.comments[mark] = cmp.Or(r.comments[mark], r.line)
			cards = nil
		}
		if r.err != nil {
			return
		}
		if len(cards) == 0 {
			continue
		}
		if r.firstDeck == 0 && isTitle(cards) {
			r.title = cmp.Or(r.title, line)
			r.titleWidths[len(cards)]++
			continue
		}
		if r.firstDeck == 0 {
			r.firstDeck, r.separator, r.width = r.line, separator, len(cards)
		}
		for _, card := range cards {
			r.cards[markOf(card)] = true
		}
		if !yield(cards) {
			return
		}
	}
}

// explain adds the line and the likely cause to an error of the decks. It also
// refuses decks that are good only because a line was passed over.
func (r *deckReader) explain(err error) error {
	switch {
	case r.err != nil:
		return fmt.Errorf("line %d: %w", r.line, r.err)
	case r.width == 0 && r.titleWidths[2] > 1, r.width == 2 && (r.titleWidths[2] > 0 || err != nil):
		return fmt.Errorf("a line must hold a whole deck, with each card twice; if each line here is one pair, "+
			"its words make no difference, so give --pairs %d in place of decks", countFilledLines(r.text))
	case r.firstDeck == 0:
		return errors.New("there is no line on which each card stands twice; " +
			"write a deck to a line, as in: cat dog cat dog")
	case err != nil && r.line == r.firstDeck:
		return fmt.Errorf("line %d: %w; if the line is a title, put a # before it", r.line, err)
	case err != nil:
		return fmt.Errorf("line %d: %w (cards are split at %q, as on line %d)", r.line, err, r.separator, r.firstDeck)
	case r.titleWidths[r.width] > 1:
		return fmt.Errorf("several lines above line %d are as long as a deck, but are none; put a # before each title",
			r.firstDeck)
	}
	for mark, line := range r.comments {
		if line > 0 && r.cards[mark] {
			return fmt.Errorf("line %d starts as some cards do, so it is no comment; "+
				"each card must stand exactly twice", line)
		}
	}
	return nil
}

var trailingComment = regexp.MustCompile(`[\s,;](#+|//)(\s.*)?$`)

// cardsIn returns the cards of a line. A card may be any text, so a comment and
// letter case are overlooked only if the line is no deck with them.
func (r *deckReader) cardsIn(line string) ([]string, rune) {
	cards, separator := r.split(line)
	if isDeck(cards) {
		return cards, separator
	}
	if strings.ContainsAny(line, "#/") {
		cards, separator = r.split(trailingComment.ReplaceAllString(line, ""))
	}
	if !isDeck(cards) {
		for i, card := range cards {
			cards[i] = strings.ToLower(card)
		}
	}
	return cards, separator
}

// split takes the separator of the first deck. A line without that gets the first that parts it.
func (r *deckReader) split(line string) ([]string, rune) {
	if strings.ContainsRune(line, r.separator) {
		return r.cells(line, r.separator), r.separator
	}
	for _, separator := range ";,\t" {
		if cells := r.cells(line, separator); len(cells) > 1 {
			return cells, separator
		}
	}
	return r.cells(line, ' '), ' '
}

var plainSpaces = strings.NewReplacer("\t", " ", "\u00a0", " ")

// cells leaves out those that are empty.
func (r *deckReader) cells(line string, separator rune) []string {
	if separator == ' ' {
		line = plainSpaces.Replace(line)
	}
	if strings.Count(line, string(separator)) >= 2*shuffle.MaxPairs {
		r.err = fmt.Errorf("a deck may have up to %d pairs, and this line has more cells", shuffle.MaxPairs)
		return nil
	}
	r.buffer.Reset(strings.NewReader(line))
	reader := csv.NewReader(r.buffer)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, true
	cells, _ := reader.Read() // With lazy quotes, it fails only on an empty line.
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

func countFilledLines(text string) (count int) {
	for line := range strings.Lines(text) {
		if line = strings.TrimFunc(line, isPadding); line != "" && markOf(line) != loneMark {
			count++
		}
	}
	return count
}

// tally returns how many of the cards stand once, and how many twice.
func tally(cards []string) (once, twice int) {
	counts := make(map[string]int)
	for _, card := range cards {
		counts[card]++
	}
	for _, count := range counts {
		switch count {
		case 1:
			once++
		case 2:
			twice += 2
		}
	}
	return once, twice
}

func isDeck(cards []string) bool {
	_, twice := tally(cards)
	return twice > 0 && twice == len(cards)
}

// isTitle allows a word to recur, where a deck with a slip in it still has most of its pairs.
func isTitle(cells []string) bool {
	once, _ := tally(cells)
	return 2*once > len(cells)
}
