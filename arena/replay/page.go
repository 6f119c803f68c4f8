package replay

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"html/template"

	"example.com/memarena/arena/display"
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

// A page is what the template is given.
type page struct {
	Title               string
	Style               template.CSS
	Script              template.JS
	Sides               []side
	Notices             []notice
	Deck                []string
	Kinds               []kindKey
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

func writePage(ctx context.Context, out *bufio.Writer, r *replay) error {
	if r.Rules.Pairs > maxPagePairs {
		return fmt.Errorf("format html shows up to %d pairs, not %d; use --format text", maxPagePairs, r.Rules.Pairs)
	}
	films := mapped(r.players, func(*player) *film { return newFilm(r) })
	err := r.eachRow(ctx, func(_ int64, row []turn) error {
		for i, t := range row {
			if t.number > 0 {
				films[i].add(t)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	layout, err := template.New("replay").Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(out, newPage(r, films))
}

func newPage(r *replay, films []*film) page {
	p := page{
		Title: r.title(), Style: template.CSS(pageStyle), Script: template.JS(pageScript),
		Deck: r.everyCard(r.face), Kinds: kindsUnder(r.Rules),
		Bounded: r.bounded(), Known: r.Rules.Known > 0, Bad: r.Rules.Budget > 0,
	}
	if r.paired() {
		p.Notices = append(p.Notices, notice{Text: r.parting(), Class: "parting"})
		if r.parted.turn() <= maxPageTurns {
			p.Notices[0].Step = r.parted.turn()
		}
	}
	var longest int64
	for i, entrant := range r.players {
		s := side{Name: display.Line(entrant.Name), Suffix: []string{"", "2"}[i], Frames: films[i].finish(entrant)}
		p.Sides = append(p.Sides, s)
		turns, fault := entrant.wholeTurns(), entrant.fault
		longest = max(longest, turns)
		if fault != nil {
			p.Bad = p.Bad || illegalLocation(fault) != nil
			text := fmt.Sprintf("%s has a fault after %s: %s.", s.Name, display.Count(turns, "turn"), fault.Kind)
			p.Notices = append(p.Notices, notice{Text: text, Class: "fault", Step: int64(len(s.Frames) - 1)})
		}
	}
	if longest > maxPageTurns {
		text := fmt.Sprintf("The page has the first %s of %s turns, and the end; --format text has them all.",
			display.Number(maxPageTurns), display.Number(longest))
		p.Notices = append(p.Notices, notice{Text: text, Class: "cut"})
	}
	return p
}
