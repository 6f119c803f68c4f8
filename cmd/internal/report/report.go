// Package report shows a result in each output format. All of them are drawn
// from the one arena.Result, so they cannot disagree.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"

	"example.com/memarena/arena"
)

// Style is what a report takes from its surroundings.
type Style struct {
	Program []string // the words that start memarena, for the commands shown
	Colour  bool     // the table goes to a terminal that wants it
}

// Render returns a result as a table, or as markdown, csv, json or html.
func Render(result *arena.Result, format string, style Style) ([]byte, error) {
	var out bytes.Buffer
	var err error
	switch format {
	case "table":
		err = writeTerminal(&out, result, style)
	case "markdown":
		err = writeMarkdown(&out, result, style)
	case "csv":
		err = writeCSV(&out, result)
	case "html":
		err = writeHTML(&out, result, style)
	case "json":
		encoder := json.NewEncoder(&out)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(result)
	default:
		err = fmt.Errorf("unknown format %q", format)
	}
	return out.Bytes(), err
}
