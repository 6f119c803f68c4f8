// Package sheet prints a result as the ranked tables that memarena shows.
// Package report has the other formats.
package sheet

import (
	"io"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report"
)

// Print writes each table of a result as plain text, with its faults and notes.
// The wording and the layout are for people, and may change.
func Print(w io.Writer, result *arena.Result) error {
	return report.FormatOf(".txt").Write(w, result, report.Options{})
}
