package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"example.com/memarena/arena"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/report/plots"
)

const (
	leaderColour = "\x1b[1;32m"
	warnColour   = "\x1b[1;33m"
	plainColour  = "\x1b[0m"
)

func writeTerminal(out *bytes.Buffer, result *arena.Result, style Style) error {
	paint := func(colour, text string) string {
		if style.Colour {
			return colour + text + plainColour
		}
		return text
	}
	var paragraphs []string
	for index, table := range result.Tables {
		s := newSheet(result, index, style)
		heading := s.Title
		if s.Partial != "" {
			heading += "\n" + paint(warnColour, s.Partial)
		}
		paragraphs = append(paragraphs, heading)
		if len(s.Rows) > 0 {
			lines, err := Columns(s.Header, s.cells(), nameColumn)
			if err != nil {
				return err
			}
			for i, row := range s.Rows {
				if row.Leader {
					lines[i+1] = paint(leaderColour, lines[i+1])
				}
			}
			paragraphs = append(paragraphs, strings.Join(lines, "\n"))
		}
		if len(s.Rows) == 1 && table.Games > 1 {
			lines, err := histogram(table.Rows[0])
			if err != nil {
				return err
			}
			paragraphs = append(paragraphs, strings.Join(lines, "\n"))
		}
		for _, fault := range s.Faults {
			paragraphs = append(paragraphs, paint(warnColour, fault.Text)+"\n    "+fault.Replay)
		}
		if len(s.Notes) > 0 {
			paragraphs = append(paragraphs, strings.Join(s.Notes, "\n"))
		}
	}
	out.WriteString(strings.Join(paragraphs, "\n\n") + "\n")
	return nil
}

func (s sheet) cells() [][]string {
	cells := make([][]string, len(s.Rows))
	for i, row := range s.Rows {
		cells[i] = slices.Clone(row.Cells)
	}
	return cells
}

// histogram draws a row's turns as bars of text.
func histogram(row arena.Row) ([]string, error) {
	const barWidth = 50
	bins := plots.Bins(row, 24)
	var tallest int64
	for _, bin := range bins {
		tallest = max(tallest, bin.Games)
	}
	var rows [][]string
	for _, bin := range bins {
		turns := fmt.Sprint(bin.First)
		if bin.Last > bin.First {
			turns += fmt.Sprint("..", bin.Last)
		}
		rows = append(rows, []string{turns, display.Number(bin.Games), strings.Repeat("#", int((bin.Games*barWidth+tallest-1)/tallest))})
	}
	return Columns([]string{"TURNS", "GAMES", ""}, rows, 2)
}

// Columns lays out a header and rows of one-line cells, without borders. The
// columns named in left hold text; the rest are numbers, set right.
func Columns(header []string, rows [][]string, left ...int) ([]string, error) {
	plain := renderer.NewBlueprint(tw.Rendition{
		Borders:  tw.BorderNone,
		Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
	})
	text, err := layOut(plain, tw.Padding{Right: "  ", Overwrite: true}, header, rows, left)
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines, err
}

func layOut(style tw.Renderer, padding tw.Padding, header []string, rows [][]string, left []int) (string, error) {
	alignment := tw.MakeAlign(len(header), tw.AlignRight)
	for _, column := range left {
		alignment[column] = tw.AlignLeft
	}
	var text strings.Builder
	table := tablewriter.NewTable(&text,
		tablewriter.WithRenderer(style),
		tablewriter.WithPadding(padding),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithEastAsian(tw.Off), // or the width of ± would follow the locale
	)
	table.Header(header)
	if err := table.Bulk(rows); err != nil {
		return "", err
	}
	err := table.Render()
	return text.String(), err
}
