package replay

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"

	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/strategies/game"
)

// A page holds the whole game, and shows the whole board.
const (
	maxPagePairs = 200
	maxPageTurns = 20_000
)

//go:embed replay.html
var pageTemplate string

// pageForm gathers the JSON form, and puts it in a page at the end.
type pageForm struct {
	out   io.Writer
	title string
	data  bytes.Buffer
	json  jsonForm
}

func (f *pageForm) begin(g Game, deck []int, known []game.Card) error {
	if g.Rules.Pairs > maxPagePairs {
		return fmt.Errorf("format html shows up to %d pairs, not %d; use --format text", maxPagePairs, g.Rules.Pairs)
	}
	f.title, f.json.out = g.title(), &f.data
	return f.json.begin(g, deck, known)
}

func (f *pageForm) turn(number int64, t turn) error {
	if number > maxPageTurns {
		return fmt.Errorf("format html shows up to %s turns, and this game takes more; use --format text", display.Number(maxPageTurns))
	}
	return f.json.turn(number, t)
}

func (f *pageForm) end(e ending) error {
	layout, err := template.New("replay").Parse(pageTemplate)
	if err != nil {
		return err
	}
	if err := f.json.end(e); err != nil {
		return err
	}
	return layout.Execute(f.out, struct {
		Title, Summary string
		Game           json.RawMessage
	}{f.title, e.summary(), f.data.Bytes()})
}
