package sheet

import (
	"io"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"example.com/memarena/arena"
)

const (
	leaderColour = "\x1b[1;32m"
	warnColour   = "\x1b[1;33m"
	plainColour  = "\x1b[0m"
)

// Print writes each table of a result as plain text, with its faults and notes.
func Print(w io.Writer, result *arena.Result) error {
	for index := range result.Tables {
		if index > 0 {
			if _, err := io.WriteString(w, "\n"); err != nil {
				return err
			}
		}
		if err := New(result, index).Print(w, false); err != nil {
			return err
		}
	}
	return nil
}

// Print writes the sheet as text, in a terminal's colours if asked.
func (s Sheet) Print(w io.Writer, colour bool) error {
	paint := func(code, text string) string {
		if colour {
			return code + text + plainColour
		}
		return text
	}
	heading := []string{s.Title}
	if s.Partial != "" {
		heading = append(heading, paint(warnColour, s.Partial))
	}
	paragraphs := [][]string{heading}
	for _, grid := range []Grid{s.Ranked, s.Dropped} {
		if len(grid.Rows) == 0 {
			continue
		}
		lines, err := grid.Lines()
		if err != nil {
			return err
		}
		for _, row := range grid.Leaders {
			lines[row+1] = paint(leaderColour, lines[row+1])
		}
		paragraphs = append(paragraphs, lines)
	}
	for _, fault := range s.Faults {
		paragraphs = append(paragraphs, []string{paint(warnColour, fault.Text) + fault.commandLine()})
	}
	var losses []string
	for _, loss := range s.Losses {
		losses = append(losses, loss.Text+loss.commandLine())
	}

	var blocks []string
	for _, lines := range append(paragraphs, losses, s.Notes) {
		if len(lines) > 0 {
			blocks = append(blocks, strings.Join(lines, "\n")+"\n")
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func (r Remark) commandLine() string {
	if r.Command == "" {
		return ""
	}
	return "\n    " + r.Command
}

// A Grid is a header and rows of one-line cells.
type Grid struct {
	Header  []string
	Rows    [][]string
	Left    []int // the columns that hold text; the rest are numbers, set right
	Leaders []int // the rows that stand out
}

// Lines lays out the header and the rows in columns, without borders.
func (g Grid) Lines() ([]string, error) {
	alignment := tw.MakeAlign(len(g.Header), tw.AlignRight)
	for _, column := range g.Left {
		alignment[column] = tw.AlignLeft
	}
	var text strings.Builder // Render drops the errors of its writer.
	table := tablewriter.NewTable(&text,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Right: "  ", Overwrite: true}),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithEastAsian(tw.Off), // or the width of ± would follow the locale
	)
	table.Header(g.Header)
	if err := table.Bulk(g.Rows); err != nil {
		return nil, err
	}
	if err := table.Render(); err != nil {
		return nil, err
	}
	var lines []string
	for line := range strings.Lines(text.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return lines, nil
}
