package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/arena/report/internal/plots"
	"example.com/memarena/arena/report/internal/sheet"
)

const (
	leaderColour = "\x1b[1;32m"
	warnColour   = "\x1b[1;33m"
	plainColour  = "\x1b[0m"
)

func writeText(out io.Writer, result *arena.Result, options Options) error {
	gap := ""
	for index := range result.Tables {
		for _, lines := range options.paragraphs(result, index) {
			if len(lines) > 0 {
				fmt.Fprint(out, gap, strings.Join(lines, "\n"), "\n")
				gap = "\n"
			}
		}
	}
	return nil
}

// paragraphs returns the lines of each part of one table.
func (o Options) paragraphs(result *arena.Result, index int) [][]string {
	table, s := result.Tables[index], o.sheet(result, index)
	paragraphs := [][]string{{s.Title}}
	if s.Partial != "" {
		paragraphs[0] = append(paragraphs[0], o.paint(warnColour, s.Partial))
	}
	for _, grid := range s.Grids {
		lines := display.Columns(grid.Header, grid.Rows, grid.Left...)
		for _, row := range grid.Leaders {
			lines[row+1] = o.paint(leaderColour, lines[row+1])
		}
		paragraphs = append(paragraphs, lines)
	}
	var details [][]string
	for _, fault := range s.Faults {
		details = append(details, []string{o.paint(warnColour, fault.Text) + commandLine(fault)})
	}
	var losses, bars []string
	for _, loss := range s.Losses {
		losses = append(losses, loss.Text+commandLine(loss))
	}
	if len(table.Rows) == 1 && len(table.Dropped) == 0 && table.Games > 1 {
		bars = histogram(table.Rows[0])
	}
	if len(details)+len(losses)+len(bars) == 0 {
		return append(paragraphs, slices.Concat(s.Answer, s.Notes))
	}
	return slices.Concat(paragraphs, [][]string{s.Answer}, details, [][]string{losses, bars, s.Notes})
}

func (o Options) paint(colour, text string) string {
	if o.Colour {
		return colour + text + plainColour
	}
	return text
}

func commandLine(remark sheet.Remark) string {
	if remark.Command == "" {
		return ""
	}
	return "\n    " + remark.Command
}

// histogram draws a row's turns as bars of text.
func histogram(row arena.Row) []string {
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
		bar := strings.Repeat("#", int((bin.Games*barWidth+tallest-1)/tallest))
		rows = append(rows, []string{turns, display.Number(bin.Games), bar})
	}
	return display.Columns([]string{"TURNS", "GAMES", ""}, rows, 2)
}
