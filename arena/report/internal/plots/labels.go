package plots

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"example.com/memarena/arena/display"
)

// printable returns text as the album's format can show it. SVG borrows the
// reader's fonts. The others have one, and spell out what it lacks, as \u674e,
// and what runs from right to left, which they would draw backwards.
func (a *album) printable(words string) string {
	words = strings.Join(strings.Fields(display.Line(words)), " ")
	if a.format == "svg" {
		return words
	}
	face := plot.DefaultTextHandler.Cache().Lookup(sans(fontSize), fontSize).Face
	var spelt strings.Builder
	for _, r := range words {
		glyph, _ := face.GlyphIndex(nil, r)
		if glyph != 0 && !unicode.In(r, unicode.Hebrew, unicode.Arabic) {
			spelt.WriteRune(r)
		} else {
			spelt.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return spelt.String()
}

// labels fits names into some room, and keeps them distinct.
func (a *album) labels(names []string, room vg.Length) []string {
	wholes := make([][]rune, len(names))
	labels := make([]string, len(names))
	alike := map[string][]int{}
	for i, name := range names {
		wholes[i] = []rune(a.printable(name))
		labels[i] = shorten(wholes[i], room)
		alike[labels[i]] = append(alike[labels[i]], i)
	}

	uses := map[string]int{}
	for i, label := range labels {
		shared := 0 // the longest start that it has in common with a name of the same label
		for _, other := range alike[label] {
			if other != i {
				shared = max(shared, commonStart(wholes[i], wholes[other]))
			}
		}
		if shared > 8 && label != string(wholes[i]) {
			label = shorten([]rune(string(wholes[i][:3])+"…"+string(wholes[i][shared-2:])), room)
		}
		uses[label]++
		if uses[label] > 1 {
			label = fmt.Sprintf("%s (%d)", label, uses[label])
		}
		labels[i] = label
	}
	return labels
}

// shorten keeps both ends, since the entrants of a sweep differ only in their last characters.
func shorten(name []rune, room vg.Length) string {
	style := lettering(fontSize, ink, text.XLeft)
	fitted := string(name)
	for keep := min(len(name)/2, 30); keep > 0 && style.Width(fitted) > room; keep-- {
		fitted = string(name[:keep]) + "…" + string(name[len(name)-keep:])
	}
	return fitted
}

func commonStart(a, b []rune) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// label is labels for a name in a sentence.
func (a *album) label(name string) string { return shorten([]rune(a.printable(name)), inner/2) }

// wrap breaks text into lines that fit the figure.
func wrap(words string, style text.Style) []string {
	var lines []string
	for word := range strings.FieldsSeq(words) {
		last := len(lines) - 1
		switch {
		case last >= 0 && style.Width(lines[last]+" "+word) <= inner:
			lines[last] += " " + word
		case style.Width(word) <= inner:
			lines = append(lines, word)
		default:
			lines = append(lines, shorten([]rune(word), inner*0.8))
		}
	}
	return lines
}
