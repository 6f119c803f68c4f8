package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/sheet"
	"example.com/memarena/cmd/internal/display"
	"example.com/memarena/cmd/internal/report/plots"
)

func writeTerminal(out io.Writer, result *arena.Result, style Style) error {
	for index, table := range result.Tables {
		s := Sheet(style.Program, result, index)
		if len(table.Rows) == 1 && len(table.Dropped) == 0 && table.Games > 1 {
			bars, err := histogram(table.Rows[0])
			if err != nil {
				return err
			}
			s.Notes = slices.Concat(bars, []string{""}, s.Notes)
		}
		if index > 0 {
			fmt.Fprintln(out)
		}
		if err := s.Print(out, style.Colour); err != nil {
			return err
		}
	}
	return nil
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
		bar := strings.Repeat("#", int((bin.Games*barWidth+tallest-1)/tallest))
		rows = append(rows, []string{turns, display.Number(bin.Games), bar})
	}
	return Columns([]string{"TURNS", "GAMES", ""}, rows, 2)
}

// Columns lays out a header and rows of one-line cells, without borders. The
// columns named in left hold text; the rest are numbers, set right.
func Columns(header []string, rows [][]string, left ...int) ([]string, error) {
	return sheet.Grid{Header: header, Rows: rows, Left: left}.Lines()
}
