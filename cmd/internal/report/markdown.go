package report

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"example.com/memarena/arena"
)

func writeMarkdown(out *bytes.Buffer, result *arena.Result, style Style) error {
	var paragraphs []string
	for index := range result.Tables {
		s := newSheet(result, index, style)
		paragraphs = append(paragraphs, "## "+s.Title)
		if s.Partial != "" {
			paragraphs = append(paragraphs, "**"+s.Partial+"**")
		}
		if len(s.Rows) > 0 {
			rows := s.cells()
			for _, cells := range append(rows, s.Header) {
				for i, cell := range cells {
					cells[i] = escapeMarkdown(cell)
				}
			}
			table, err := layOut(renderer.NewMarkdown(), tw.PaddingDefault, s.Header, rows, []int{nameColumn})
			if err != nil {
				return err
			}
			paragraphs = append(paragraphs, strings.TrimSuffix(table, "\n"))
		}
		for _, fault := range s.Faults {
			// The label keeps a name from starting the line, where it could be a heading or a list.
			paragraphs = append(paragraphs, "**Fault.** "+escapeMarkdown(fault.Text), "    "+fault.Replay)
		}
		if len(s.Notes) > 0 {
			paragraphs = append(paragraphs, escapeMarkdown(strings.Join(s.Notes, "\n")))
		}
	}
	out.WriteString(strings.Join(paragraphs, "\n\n") + "\n")
	return nil
}

// markup is what means something inside a line, with the starts of links that need no brackets.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]|~$@]|://|(?i:www)\\.")

func escapeMarkdown(text string) string {
	text = markup.ReplaceAllStringFunc(text, func(found string) string {
		return found[:len(found)-1] + `\` + found[len(found)-1:]
	})
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}
