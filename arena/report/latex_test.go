package report_test

import (
	"testing"

	"example.com/memarena/arena/report"
)

func TestLaTeXPrintsTextAsItIs(t *testing.T) {
	for text, want := range map[string]string{
		`a_b%#&$\{}~^`: `a\_b\%\#\&\$\textbackslash{}\{\}\textasciitilde{}\textasciicircum{}`,
		"[1]* a--b ?`": `{[}1]{*} a-{}-{}b ?\textasciigrave{}`,
		"Zoë Łuk, é":   `Zo\"{e} \L{}uk, \'{e}`,
		"李":            `{[U+674E]}`,
	} {
		if got := report.EscapeLaTeX(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestLaTeXSetsFiguresAsMath(t *testing.T) {
	has(t, render(t, resultOf(t, "scan:order=evens", "-1_a"), "latex"),
		`\begin{tabular}{@{}rlr@{}lr@{}lrrr@{}}`,
		`$1$ & scan:order=evens & $41.241$ & ${}\pm 0.020$ & \multicolumn{2}{c}{baseline} &  & $38$ & $45$ \\`,
		`$2$ & -{}1\_a & $41.335$ & ${}\pm 0.021$ & $+0.095$ & `,
		`with 95\% confidence.`)
}
