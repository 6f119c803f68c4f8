// Package report writes a result as a table, Markdown, LaTeX, CSV, JSON, a page
// or a plot. All are drawn from the one [arena.Result], so they cannot disagree.
//
//	err := report.FormatOf("result.csv").Write(file, result, report.Options{})
package report

import (
	"bufio"
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report/internal/sheet"
)

// A Format is one way to write a result.
type Format struct {
	Name       string
	Extensions []string
	Plot       bool // it is one plot, which [Options.Plot] chooses
	Binary     bool // it would garble a terminal

	published bool // it must hold nothing of the machine that it was played on
	write     func(io.Writer, *arena.Result, Options) error
}

// Formats lists them all, the ranked table first.
func Formats() []Format {
	return []Format{
		{Name: "table", Extensions: []string{".txt", ".log", ".out", ""}, write: writeText},
		{Name: "markdown", Extensions: []string{".md", ".markdown"}, published: true, write: writeMarkdown},
		{Name: "latex", Extensions: []string{".tex", ".latex"}, published: true, write: writeLaTeX},
		{Name: "csv", Extensions: []string{".csv"}, write: writeCSV},
		{Name: "json", Extensions: []string{".json"}, write: writeJSON},
		{Name: "html", Extensions: []string{".html", ".htm"}, published: true, write: writeHTML},
		{Name: "svg", Extensions: []string{".svg"}, Plot: true, write: plotWriter("svg")},
		{Name: "pdf", Extensions: []string{".pdf"}, Plot: true, Binary: true, write: plotWriter("pdf")},
		{Name: "png", Extensions: []string{".png"}, Plot: true, Binary: true, write: plotWriter("png")},
	}
}

// FormatOf goes by a file's extension. Any that it does not know gets the ranked table.
func FormatOf(path string) Format {
	formats, extension := Formats(), strings.ToLower(filepath.Ext(path))
	i := slices.IndexFunc(formats, func(f Format) bool { return slices.Contains(f.Extensions, extension) })
	return formats[max(i, 0)]
}

// Options are what a report takes from its surroundings. Any may be left out.
// Their functions are given the result as the format may show it.
type Options struct {
	Plot   string // a plot's name; if empty, the one that the run asks about
	Colour bool   // the ranked table goes to a terminal that wants it

	// Replay returns the command that plays some entrants on a seed of one table, or "".
	Replay func(result *arena.Result, table int, entrants []string, seed int) string
	// Account returns the command that shows where some entrants of one table spend their turns, or "".
	Account func(result *arena.Result, table int, entrants []string) string
	// Settings returns, for a page, the file of settings and the command that give the run again.
	Settings func(result *arena.Result) (file, command string)
	// Note is told of the other plots that Plot could mean.
	Note func(string)
}

// Write streams a result in the format.
func (f Format) Write(out io.Writer, result *arena.Result, options Options) error {
	if f.published {
		result = published(result)
	}
	buffer := bufio.NewWriter(out) // It keeps the first error for Flush.
	return cmp.Or(f.write(buffer, result, options), buffer.Flush())
}

func (o Options) sheet(result *arena.Result, table int) sheet.Sheet {
	s := sheet.New(result, table, func(entrants []string, seed int) string {
		if o.Replay == nil {
			return ""
		}
		return o.Replay(result, table, entrants, seed)
	})
	rows, games := result.Tables[table].Rows, result.Tables[table].Games
	if len(rows) == 2 && games > 1 && len(s.Losses) > 0 && o.Account != nil {
		if command := o.Account(result, table, []string{rows[1].Strategy, rows[0].Strategy}); command != "" {
			s.Losses = append(s.Losses, sheet.Remark{Text: "To see where the turns go:", Command: command})
		}
	}
	return s
}

func writeJSON(out io.Writer, result *arena.Result, _ Options) error {
	figures := *result
	figures.Scores, figures.PerGame, figures.Checkpoint = nil, nil, false // Only a saved run needs them.
	return figures.WriteJSON(out)
}

func mapped(cells []string, change func(string) string) []string {
	changed := make([]string, len(cells))
	for i, cell := range cells {
		changed[i] = change(cell)
	}
	return changed
}
