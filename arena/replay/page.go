package replay

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"example.com/memarena/arena/display"
	"example.com/memarena/strategies/game"
)

// A page shows the whole board. Of a longer game, it has the start and the end.
const (
	maxPagePairs = 200
	maxPageTurns = 20_000
)

var (
	//go:embed replay.html
	pageTemplate string
	//go:embed replay.css
	pageStyle string
	//go:embed replay.js
	pageScript string
)

// pageForm gathers each entrant's frames, and puts them in a page at the end.
type pageForm struct {
	Game
	out   io.Writer
	films []*film
}

// A page is what the template is given.
type page struct {
	Title               string
	Style               template.CSS
	Script              template.JS
	Sides               []side
	Notices             []notice
	Deck                []int
	Bounded, Known, Bad bool // what the key must explain
}

// A side is one entrant's part of a page.
type side struct {
	Name   string  `json:"-"`
	Suffix string  `json:"suffix"` // of its elements' ids
	Frames []frame `json:"frames"` // the deal, each turn, and the ending
}

// A notice stands above the boards. It links to a step, unless that is 0.
type notice struct {
	Text, Class string
	Step        int64
}

func (f *pageForm) begin(deck []int, known []game.Card) error {
	if f.Rules.Pairs > maxPagePairs {
		return fmt.Errorf("format html shows up to %d pairs, not %d; use --format text", maxPagePairs, f.Rules.Pairs)
	}
	for range f.Entrants {
		f.films = append(f.films, newFilm(len(deck), known, f.bounded()))
	}
	return nil
}

func (f *pageForm) row(r row) error {
	if f.bounded() && !r.settled {
		return nil
	}
	for i, s := range r.steps {
		if s.whole() || s.after != nil {
			f.films[i].add(s)
		}
	}
	return nil
}

func (f *pageForm) end(o outcome) error {
	p := page{
		Title: f.title(), Style: template.CSS(pageStyle), Script: template.JS(pageScript),
		Deck: o.deck, Bounded: f.bounded(), Known: f.Rules.Known > 0,
	}
	if f.paired() {
		p.Notices = append(p.Notices, notice{Text: o.parting(), Class: "parting"})
		if o.parted <= maxPageTurns {
			p.Notices[0].Step = o.parted
		}
	}
	var longest int64
	for i, e := range o.endings {
		s := side{Name: display.Line(f.Entrants[i].Name), Suffix: []string{"", "2"}[i], Frames: f.films[i].finish(e)}
		p.Sides = append(p.Sides, s)
		longest = max(longest, e.turns)
		if e.fault != nil {
			p.Bad = p.Bad || illegalLocation(e.fault) != nil
			text := fmt.Sprintf("%s has a fault after %s: %s.", s.Name, display.Count(e.turns, "turn"), e.fault.Kind)
			p.Notices = append(p.Notices, notice{Text: text, Class: "fault", Step: int64(len(s.Frames) - 1)})
		}
	}
	if longest > maxPageTurns {
		text := fmt.Sprintf("The page has the first %s of %s turns, and the end; --format text has them all.", display.Number(maxPageTurns), display.Number(longest))
		p.Notices = append(p.Notices, notice{Text: text, Class: "cut"})
	}
	layout, err := template.New("replay").Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(f.out, p)
}
