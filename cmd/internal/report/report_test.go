package report

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/memarena/arena"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

const words = "<script>alert(1)</script> | *so* [x](http://y) \x1b[31m\nnext\u202e"

type talker struct{}

func (talker) Play(*game.Board) error { return errors.New(words) }

func resultOf(t *testing.T, flags map[string][]string, specs ...string) *arena.Result {
	t.Helper()
	catalog := strategies.Builtin()
	if len(specs) > 0 {
		catalog = append(catalog,
			strategies.Family{Name: "=1+1", New: catalog[0].New},
			strategies.Family{Name: `a,"b"|<i>`, New: catalog[2].New},
			strategies.Family{Name: "# talker", New: func(strategies.Params) (strategies.Strategy, error) { return talker{}, nil }},
		)
	}
	settings, err := config.Load(config.Sources{Isolated: true, Flags: flags, Specs: specs})
	if err != nil {
		t.Fatal(err)
	}
	run, err := settings.Resolve(catalog)
	if err != nil {
		t.Fatal(err)
	}
	result, err := run.Runner.Run(t.Context(), run.Plan)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func render(t *testing.T, result *arena.Result, format string, colour bool) string {
	t.Helper()
	text, err := Render(result, format, Style{Program: []string{"memarena"}, Colour: colour})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// figures returns the text in each SVG figure of a page, by the figure's name.
func figures(t *testing.T, page string) map[string][]string {
	t.Helper()
	found := map[string][]string{}
	for _, match := range regexp.MustCompile(`(?s)data-name="(.*?)".*?(<svg .*?</svg>)`).FindAllStringSubmatch(page, -1) {
		if strings.Contains(match[2], "NaN") || strings.Contains(match[2], "Inf") {
			t.Errorf("%s has a point that is not a number", match[1])
		}
		for decoder := xml.NewDecoder(strings.NewReader(match[2])); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%s: %v", match[1], err)
			}
			if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
				found[match[1]] = append(found[match[1]], strings.TrimSpace(string(text)))
			}
		}
	}
	return found
}

func TestUsersTextStaysText(t *testing.T) {
	result := resultOf(t, map[string][]string{"pairs": {"4,8"}, "games": {"40"}, "baseline": {`a,"b"|<i>`}}, "=1+1", `a,"b"|<i>`, "# talker")
	const spelt = `<script>alert(1)</script> | *so* [x](http://y) \x1b[31m\nnext\u202e`
	for format, wants := range map[string][]string{
		"table":    {"  =1+1  ", `VS a,"b"|<i>`, spelt, "replay '# talker' --pairs 4"},
		"markdown": {` a,"b"\|&lt;i&gt; `, `**Fault.** # talker`, `&lt;script&gt;alert(1)&lt;/script&gt; \| \*so\* \[x\](http:/\/y) \\x1b\[31m\\nnext`},
		"html":     {"<td>a,&#34;b&#34;|&lt;i&gt;</td>", html.EscapeString(spelt)},
		"json":     {`\u003cscript\u003e`},
	} {
		text := render(t, result, format, false)
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %s in\n%.3000s", format, want, text)
			}
		}
		if strings.Contains(text, "\x1b") || format != "table" && (strings.Contains(text, "<i>") || strings.Contains(text, "<script>a")) {
			t.Errorf("%s lets markup through", format)
		}
	}

	records, err := csv.NewReader(strings.NewReader(render(t, result, "csv", false))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(records[1][5:7], records[2][5], records[3][4:]); got != `['=1+1 '=1+1]a,"b"|<i>[ # talker # talker         error]` {
		t.Errorf("the CSV has %s", got)
	}
	drawn := figures(t, render(t, result, "html", false))
	for _, name := range []string{"sizes", "differences-8-pairs", "head-to-head-8-pairs", "distributions-8-pairs"} {
		if !slices.Contains(drawn[name], `a,"b"|<i>`) {
			t.Errorf("%s has the text %q", name, drawn[name])
		}
	}
}

func TestTheDefaultTable(t *testing.T) {
	result := resultOf(t, nil)
	plain := render(t, result, "table", false)
	for line := range strings.Lines(plain) {
		if utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > 100 {
			t.Errorf("over 100 columns: %s", line)
		}
	}
	coloured := render(t, result, "table", true)
	if strings.NewReplacer(leaderColour, "", plainColour, "").Replace(coloured) != plain ||
		strings.Count(coloured, leaderColour) != 1 || !strings.Contains(coloured, leaderColour+"   1  scan:order=evens") {
		t.Errorf("in colour:\n%q", coloured)
	}
	// The leaders differ by hundredths, and random by hundreds.
	if ticks := figures(t, render(t, result, "html", false))["differences-26-pairs"]; !slices.Contains(ticks, "−0.1") || !slices.Contains(ticks, "100") {
		t.Errorf("the differences have the text %q", ticks)
	}
}

func TestEveryShapeOfResultCanBeDrawn(t *testing.T) {
	var slots []string
	for i := range 50 {
		slots = append(slots, fmt.Sprint(i))
	}
	for _, c := range []struct {
		flags   map[string][]string
		specs   string
		figures int
	}{
		{map[string][]string{"games": {"100"}}, "alex", 1},
		{map[string][]string{"games": {"1"}, "pairs": {"1,2"}}, "alex random", 8},
		{map[string][]string{"games": {"30"}, "dealer": {"adversary"}}, "blocks:slots=26,27", 4},
		{map[string][]string{"games": {"30"}, "pairs": {"2,3"}, "confidence": {"0.999999"}}, "forgetful:recall=0,0.5,1", 10},
		{map[string][]string{"games": {"30"}}, "limited:slots=" + strings.Join(slots, ","), 4},
		{map[string][]string{"games": {"1"}, "shard": {"1/2"}}, "alex", 0},
		{map[string][]string{"max-turns": {"1"}}, "alex survey", 0},
	} {
		result := resultOf(t, c.flags, strings.Fields(c.specs)...)
		for _, format := range []string{"table", "markdown", "csv", "json"} {
			if text := render(t, result, format, false); text == "" || strings.Contains(text, "NaN") {
				t.Errorf("%+v as %s:\n%s", c, format, text)
			}
		}
		if drawn := figures(t, render(t, result, "html", false)); len(drawn) != c.figures {
			t.Errorf("%+v has %d figures", c, len(drawn))
		}
	}
}
