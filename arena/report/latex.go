package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report/internal/sheet"
)

// writeLaTeX writes text to \input. It has no float, which is the paper's to choose.
func writeLaTeX(out io.Writer, result *arena.Result, options Options) error {
	fmt.Fprintln(out, `% This needs \usepackage{booktabs}. With graphicx, a wide table shrinks to fit.`)
	for index := range result.Tables {
		s := options.sheet(result, index)
		if index > 0 {
			fmt.Fprintln(out, `\bigskip`)
		}
		fmt.Fprintln(out, `\begingroup\centering\footnotesize\setlength{\tabcolsep}{3pt}`)
		fmt.Fprintf(out, "%s\\par\\nopagebreak\n", escapeLaTeX(s.Title))
		if s.Partial != "" {
			fmt.Fprintf(out, "\\textbf{%s}\\par\\nopagebreak\n", escapeLaTeX(s.Partial))
		}
		for _, grid := range s.Grids {
			writeTabular(out, grid)
		}
		for _, sentence := range s.Answer {
			fmt.Fprintf(out, "%s\\par\n", escapeLaTeX(sentence))
		}
		for _, fault := range s.Faults {
			fmt.Fprintf(out, "%s\\par\n", escapeLaTeX(fault.Text))
		}
		for _, note := range s.Notes {
			fmt.Fprintln(out, escapeLaTeX(note))
		}
		fmt.Fprintln(out, `\par\endgroup`)
	}
	return nil
}

// A latexColumn is how the cells of one column are set.
type latexColumn string

const (
	textColumn     latexColumn = "l"
	numberColumn   latexColumn = "r"
	estimateColumn latexColumn = "r@{}l" // values and margins, which line up apart
)

func writeTabular(out io.Writer, grid sheet.Grid) {
	columns := make([]latexColumn, len(grid.Header))
	var layout strings.Builder
	for i := range columns {
		switch {
		case slices.Contains(grid.Left, i):
			columns[i] = textColumn
		case slices.ContainsFunc(grid.Rows, func(row []string) bool { return strings.Contains(row[i], "±") }):
			columns[i] = estimateColumn
		default:
			columns[i] = numberColumn
		}
		layout.WriteString(string(columns[i]))
	}
	writeRow := func(row []string) {
		cells := make([]string, len(row))
		for i, text := range row {
			cells[i] = columns[i].cell(text)
		}
		fmt.Fprintf(out, "%s \\\\\n", strings.Join(cells, " & "))
	}

	fmt.Fprintf(out, "\\smallskip\\sbox0{%%\n\\begin{tabular}{@{}%s@{}}\n\\toprule\n", layout.String())
	writeRow(mapped(grid.Header, sentenceCase))
	fmt.Fprintln(out, `\midrule`)
	for _, row := range grid.Rows {
		writeRow(row)
	}
	fmt.Fprintln(out, "\\bottomrule\n\\end{tabular}}")
	fmt.Fprintln(out, `\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi`)
	fmt.Fprintln(out, `\usebox0\par\smallskip`)
}

// sentenceCase narrows a header, whose capitals would widen its column.
func sentenceCase(header string) string {
	baseline, found := strings.CutPrefix(header, "VS ")
	if found {
		return "vs " + baseline
	}
	return header[:1] + strings.ToLower(header[1:])
}

func (column latexColumn) cell(text string) string {
	isFigure := column != textColumn && strings.IndexAny(text, "+-0123456789") == 0
	value, margin, hasMargin := strings.Cut(text, "±")
	value = "$" + strings.NewReplacer(",", "{,}", "%", `\%`).Replace(strings.TrimSpace(value)) + "$"
	switch {
	case isFigure && hasMargin:
		return value + ` & ${}\pm ` + margin + "$"
	case isFigure && column == estimateColumn:
		return value + " &"
	case isFigure:
		return value
	case column == estimateColumn:
		return `\multicolumn{2}{c}{` + escapeLaTeX(text) + "}"
	}
	return escapeLaTeX(text)
}

// latexSigns are the characters that LaTeX would act on, join to their
// neighbours or print as others, and the letters that have names of their own.
var latexSigns = map[rune]string{
	'#': `\#`, '$': `\$`, '%': `\%`, '&': `\&`, '_': `\_`, '{': `\{`, '}': `\}`,
	'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`,
	'<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'"': `\texttt{\char34}`, '\'': `\textquotesingle{}`, '`': `\textasciigrave{}`,
	'[': `{[}`, '*': `{*}`, '-': `-{}`, ',': `,{}`, '±': `$\pm$`,
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`,
	'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
}

// latexAccents are the combining marks that every font encoding has.
var latexAccents = map[rune]string{
	0x300: "`", 0x301: "'", 0x302: "^", 0x303: "~", 0x304: "=", 0x306: "u", 0x307: ".",
	0x308: `"`, 0x30a: "r", 0x30b: "H", 0x30c: "v", 0x323: "d", 0x327: "c",
}

// escapeLaTeX returns ASCII that prints a line of text. A character that
// pdflatex would stop at is written as its code point.
func escapeLaTeX(text string) string {
	var escaped strings.Builder
	for _, r := range norm.NFC.String(text) {
		parts := []rune(norm.NFD.String(string(r)))
		switch {
		case latexSigns[r] != "":
			escaped.WriteString(latexSigns[r])
		case r <= unicode.MaxASCII:
			escaped.WriteRune(r)
		case len(parts) == 2 && parts[0] <= unicode.MaxASCII && latexAccents[parts[1]] != "":
			fmt.Fprintf(&escaped, `\%s{%c}`, latexAccents[parts[1]], parts[0])
		default:
			fmt.Fprintf(&escaped, "{[%U]}", r)
		}
	}
	return strings.ReplaceAll(escaped.String(), ",{} ", ", ")
}
