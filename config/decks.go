package config

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	reader := deckReader{text: text}
	s.Decks, err = game.NewDecks(reader.decks)
	switch {
	case err != nil && reader.found == 0:
		return fmt.Errorf("%s: there is no line on which a card stands twice; write a deck to a line, as in: cat dog cat dog", path)
	case err != nil:
		return fmt.Errorf("%s: line %d: %w", path, reader.line, err)
	}
	s.Decks.File = fromHere(path)
	if reader.titles > 0 {
		s.notes = append(s.notes, fmt.Sprintf("%s: nothing repeats above line %d, so %.60q is taken for a title or header", path, reader.firstDeck, reader.title))
	}
	if v.layers.layerOf("pairs") == fromDefault {
		s.Pairs = []int{s.Decks.Pairs}
	}
	if v.layers.layerOf("dealer") == fromDefault {
		s.Dealer = game.Custom
	}
	return nil
}

// A deckReader finds the decks in a file, as a person or a spreadsheet writes it.
type deckReader struct {
	text []byte

	line      int // the last one read
	found     int // decks
	firstDeck int // its line
	titles    int // lines passed over above it
	title     string
}

func (r *deckReader) decks(yield func([]string) bool) {
	for raw := range bytes.Lines(r.text) {
		r.line++
		line := strings.TrimFunc(string(raw), isBlank)
		cards, isDeck := deckIn(line)
		switch {
		case len(cards) == 0 || !isDeck && isComment(cards):
			continue
		case r.found == 0 && !repeats(cards):
			r.titles++
			r.title = cmp.Or(r.title, line)
			continue
		}
		r.found++
		r.firstDeck = cmp.Or(r.firstDeck, r.line)
		if !yield(cards) {
			return
		}
	}
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\x1a' }

// isComment is false of a line whose cards all have the mark, as in #1 #2 #1 #3.
func isComment(cards []string) bool {
	marked := func(card string) bool { return strings.HasPrefix(card, "#") || strings.HasPrefix(card, "//") }
	unmarked := func(card string) bool { return !marked(card) || strings.Trim(card, "#/") == "" }
	return marked(cards[0]) && (len(cards) == 1 || slices.ContainsFunc(cards, unmarked))
}

var trailingComment = regexp.MustCompile(`(^|[\s,;])(#|//).*`)

// deckIn returns the cards of a line, and whether they make a deck. A card may
// be any text, so a comment and letter case are overlooked only if that makes one.
func deckIn(line string) (cards []string, isDeck bool) {
	exact := cardsIn(line)
	if allTwice(exact) {
		return exact, true
	}
	bare := trailingComment.ReplaceAllString(line, "")
	for _, reading := range []string{bare, strings.ToLower(line), strings.ToLower(bare)} {
		if cards := cardsIn(reading); allTwice(cards) {
			return cards, true
		}
	}
	if len(cardsIn(bare)) > 0 {
		return cardsIn(bare), false
	}
	return exact, false
}

// cardsIn splits a line at its commas, semicolons and tabs, or else at its spaces.
func cardsIn(line string) []string {
	if list := bracketed.FindStringSubmatch(line); list != nil {
		line = list[1]
	}
	cells := cellsOf(line, func(r rune) bool { return r == ',' || r == ';' || r == '\t' })
	if len(cells) == 1 {
		cells = cellsOf(cells[0], isBlank)
	}
	if len(cells) == 1 && unquoted(cells[0]) != cells[0] { // A spreadsheet has kept the deck in one cell.
		return cardsIn(unquoted(cells[0]))
	}
	for i, cell := range cells {
		cells[i] = unquoted(cell)
	}
	return slices.DeleteFunc(cells, func(card string) bool { return card == "" })
}

// bracketed is a deck as a program prints a list.
var bracketed = regexp.MustCompile(`^[[{(]([^[\]{}()]*)[]})],?$`)

// cellsOf splits a line outside its quotes, and drops empty cells. encoding/csv
// takes only one separator, and spaces would be empty cells to it.
func cellsOf(line string, separates func(rune) bool) []string {
	var cells []string
	start, inQuotes := 0, false
	add := func(end int) {
		if cell := strings.TrimFunc(line[start:end], isBlank); cell != "" && cell != `""` {
			cells = append(cells, cell)
		}
	}
	for i, r := range line {
		switch {
		case r == '"' && (inQuotes || strings.HasPrefix(strings.TrimLeftFunc(line[start:], isBlank), `"`)):
			inQuotes = !inQuotes
		case !inQuotes && separates(r):
			add(i)
			start = i + utf8.RuneLen(r)
		}
	}
	add(len(line))
	return cells
}

func unquoted(cell string) string {
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	return strings.TrimFunc(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`), isBlank)
}

func counts(cards []string) map[string]int {
	counted := make(map[string]int, len(cards)/2)
	for _, card := range cards {
		counted[card]++
	}
	return counted
}

func repeats(cards []string) bool { return len(counts(cards)) < len(cards) }

func allTwice(cards []string) bool {
	for _, count := range counts(cards) {
		if count != 2 {
			return false
		}
	}
	return len(cards) > 0
}
