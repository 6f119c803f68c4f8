package gamelog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/memarena/strategies/parse"
)

// parseLine returns a game. If that is from elsewhere it has no deck, and the cards are returned as text.
func parseLine(text []byte) (g *Game, cards []string, err error) {
	var mark struct {
		Version int `json:"log_version"`
	}
	g = new(Game)
	switch err = json.Unmarshal(text, &mark); {
	case err != nil:
	case mark.Version > version:
		err = fmt.Errorf("its log_version is %d, and this release reads up to %d; upgrade memarena", mark.Version, version)
	case mark.Version > 0:
		err = cmp.Or(json.Unmarshal(text, g), g.checkForgets())
	default:
		cards, err = g.parseStranger(text)
	}
	if err == nil && (g.Strategy == "" || g.Deck == nil && cards == nil || g.Flips == nil) {
		err = errors.New(`a game needs "strategy", "deck" and "flips"`)
	}
	g.Strategy = strings.TrimSpace(g.Strategy)
	return g, cards, cmp.Or(explain(err), parse.Name("strategy", g.Strategy))
}

// parseStranger takes only the three fields that it needs, since any other may mean something else.
func (g *Game) parseStranger(text []byte) (cards []string, err error) {
	var needed struct {
		Strategy string
		Deck     []card
		Flips    []location
	}
	if err := json.Unmarshal(text, &needed); err != nil || needed.Deck == nil || needed.Flips == nil {
		return nil, err
	}
	g.Strategy, g.Flips, cards = needed.Strategy, []int32{}, []string{}
	for _, location := range needed.Flips {
		g.Flips = append(g.Flips, int32(location))
	}
	for _, card := range needed.Deck {
		cards = append(cards, string(card))
	}
	return cards, nil
}

func (g *Game) checkForgets() error {
	inOrder := slices.IsSortedFunc(g.Forgets, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
	isOutside := func(forget [2]int32) bool { return forget[0] < 0 || int(forget[0]) > len(g.Flips) }
	if !inOrder || slices.ContainsFunc(g.Forgets, isOutside) {
		return errors.New("its forgets must be in order, and each must have its place among the flips")
	}
	return nil
}

// explain words an error of JSON without Go's types.
func explain(err error) error {
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return fmt.Errorf("it is not one whole JSON object: %w; write one game to a line", err)
	}
	wrong, isType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isType && wrong.Field == "":
		return fmt.Errorf("it must be a JSON object, not a JSON %.40s; write one game to a line", wrong.Value)
	case isType:
		return fmt.Errorf("its %q cannot be a JSON %.40s", strings.ToLower(wrong.Field), wrong.Value)
	}
	return err
}

// A card is any text. A number stands for itself as it is written.
type card string

func (c *card) UnmarshalJSON(data []byte) error {
	switch first := data[0]; {
	case first == '"':
		return json.Unmarshal(data, (*string)(c))
	case first == '-' || first >= '0' && first <= '9':
		*c = card(data)
		return nil
	}
	return fmt.Errorf(`"deck" must be one flat list of text or numbers, but it holds %.40s`, data)
}

// A location refuses null, which an int would take for 0. One that does not fit is as far off the board as it can be.
type location int32

func (l *location) UnmarshalJSON(data []byte) error {
	n, err := strconv.ParseInt(strings.TrimSuffix(string(data), ".0"), 10, 32) // pandas may write 3 so.
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return fmt.Errorf(`"flips" must be one flat list of whole numbers, but it holds %.40s; `+
			"write -1 for a reply that named no card", data)
	}
	*l = location(n)
	return nil
}

// splitCutLine takes off a last line that has no newline, and is only the start of an object.
func splitCutLine(text []byte) (whole, cut []byte) {
	start := bytes.LastIndexByte(text, '\n') + 1
	err := json.NewDecoder(bytes.NewReader(text[start:])).Decode(new(json.RawMessage))
	if errors.Is(err, io.ErrUnexpectedEOF) && text[start] == '{' {
		return text[:start], bytes.Clone(text[start:])
	}
	return text, nil
}
