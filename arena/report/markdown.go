package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report/internal/sheet"
)

func writeMarkdown(out io.Writer, result *arena.Result, options Options) error {
	for index := range result.Tables {
		s := options.sheet(result, index)
		if index > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "## %s\n", s.Title)
		if s.Partial != "" {
			fmt.Fprintf(out, "\n**%s**\n", s.Partial)
		}
		for _, grid := range s.Grids {
			fmt.Fprintln(out)
			if err := writeMarkdownGrid(out, grid); err != nil {
				return err
			}
		}
		// The marks keep a name from starting the line, where it could be a heading or a list.
		for _, sentence := range s.Answer {
			fmt.Fprintf(out, "\n**%s**\n", escapeMarkdown(strings.TrimSpace(sentence)))
		}
		writeMarkdownRemarks(out, "**Fault.** ", s.Faults)
		writeMarkdownRemarks(out, "", s.Losses)
		if len(s.Notes) > 0 {
			fmt.Fprintf(out, "\n%s\n", escapeMarkdown(strings.Join(s.Notes, "\n")))
		}
	}
	return nil
}

func writeMarkdownGrid(out io.Writer, grid sheet.Grid) error {
	alignment := tw.MakeAlign(len(grid.Header), tw.AlignRight)
	for _, column := range grid.Left {
		alignment[column] = tw.AlignLeft
	}
	table := tablewriter.NewTable(out,
		tablewriter.WithRenderer(renderer.NewMarkdown()),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithEastAsian(tw.Off),
	)
	table.Header(mapped(grid.Header, escapeMarkdown))
	for _, row := range grid.Rows {
		if err := table.Append(mapped(row, escapeMarkdown)); err != nil {
			return err
		}
	}
	return table.Render()
}

func writeMarkdownRemarks(out io.Writer, label string, remarks []sheet.Remark) {
	for _, remark := range remarks {
		fmt.Fprintf(out, "\n%s%s\n", label, escapeMarkdown(remark.Text))
		if remark.Command != "" {
			fmt.Fprintf(out, "\n    %s\n", remark.Command)
		}
	}
}

// markup is what means something inside a line, with the starts of links that need no brackets.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]|~$@]|://|(?i:www)\\.")

func escapeMarkdown(text string) string {
	text = markup.ReplaceAllStringFunc(text, func(found string) string {
		return found[:len(found)-1] + `\` + found[len(found)-1:]
	})
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}
