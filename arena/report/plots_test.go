package report_test

import (
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report"
	"example.com/memarena/arena/report/internal/plots"
)

// textsOf returns the texts of an SVG figure.
func textsOf(t *testing.T, svg string) []string {
	t.Helper()
	lacks(t, svg, "NaN", "Inf")
	var texts []string
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		}
		if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
			texts = append(texts, strings.TrimSpace(string(text)))
		}
	}
}

// figuresOf returns the texts of each figure on a result's page, by its name.
func figuresOf(t *testing.T, result *arena.Result) map[string][]string {
	t.Helper()
	found := map[string][]string{}
	for _, part := range strings.Split(render(t, result, "html"), `<figure id="`)[1:] {
		name, rest, _ := strings.Cut(part, `">`)
		svg, _, _ := strings.Cut(rest, "<figcaption>")
		found[name] = textsOf(t, svg)
	}
	return found
}

// plotNamed returns the full name of the plot that is drawn for a name, or "" if none is.
func plotNamed(t *testing.T, result *arena.Result, name string) string {
	t.Helper()
	var drawn strings.Builder
	if named("svg").Write(&drawn, result, report.Options{Plot: name}) != nil {
		return ""
	}
	for _, figure := range plots.Of(result, "svg") {
		var svg strings.Builder
		if figure.Write(&svg) == nil && svg.String() == drawn.String() {
			return figure.Name()
		}
	}
	return "one that is not listed"
}

func TestEveryShapeOfResultCanBeDrawn(t *testing.T) {
	for _, c := range []struct {
		line    string
		figures int
		own     string // the plot that the run asks about
	}{
		{"alex --games=100", 1, "distributions-26-pairs"},
		{"alex survey --games=100", 3, "differences-26-pairs"},
		{"alex random --games=1 --pairs=1,2", 7, "sizes"},
		{"blocks:slots=26,27 --games=30 --dealer=adversary", 4, "sweep-slots-26-pairs"},
		{"forgetful:recall=0,0.5,1 --games=30 --pairs=2,3 --confidence=0.999999", 9, "sweep-recall-3-pairs"},
		{"limited --games=1 --pairs=1,3 --memory=1,2 --dealer=uniform", 8, "memory-3-pairs"},
		{"forgetful:recall=0.3,0.30000000000000004 --pairs=3 --games=2", 4, "sweep-recall-3-pairs"},
		{"forgetful:recall=0,1e-300,1 --pairs=3 --games=2", 4, "sweep-recall-3-pairs"},
		{"alex --games=1 --shard=1/2", 0, ""},
		{"alex survey --max-turns=1", 0, ""},
	} {
		result := resultOf(t, c.line)
		for _, format := range []string{"table", "markdown", "latex", "csv", "json"} {
			if text := render(t, result, format); text == "" || strings.Contains(text, "NaN") {
				t.Errorf("%s as %s:\n%s", c.line, format, text)
			}
		}
		if drawn := figuresOf(t, result); len(drawn) != c.figures {
			t.Errorf("%s has %q", c.line, slices.Sorted(maps.Keys(drawn)))
		}
		if got := plotNamed(t, result, ""); got != c.own {
			t.Errorf("%s asks about %q", c.line, got)
		}
	}
}

func TestANameMayLeaveOutAnyPartButTheKind(t *testing.T) {
	result := resultOf(t, "limited:slots=0,1 --pairs=3,30 --memory=1,10 --games=1")
	for name, want := range map[string]string{
		"Head-To-Head":           "head-to-head-30-pairs-memory-10",
		"differences-3-pairs":    "differences-3-pairs-memory-10",
		"sweep-slots-memory-1":   "sweep-slots-30-pairs-memory-1",
		"sizes-memory-1":         "sizes-memory-1",
		"differences-3":          "",
		"distributions-4-pairs":  "",
		"memory-3-pairs-slots-1": "",
	} {
		if got := plotNamed(t, result, name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTheTimeSpacePlot(t *testing.T) {
	const line = "limited blocks --pairs=4 --memory=1,2,3 --games=50"
	has(t, wording(t, resultOf(t, line+" --dealer=uniform"), "svg"),
		"Turns against memory", "4 pairs, memory 1 to 3, 50 games, uniform seeds 0..49",
		"symbols held (log scale)", "mean turns (log scale)",
		"optimum, fair shuffles", "floor on the mean", "out of reach", "95% intervals")
	has(t, wording(t, resultOf(t, line+" --dealer=uniform --known=1"), "svg"), "floor: perfect memory")
	has(t, wording(t, resultOf(t, line+" --dealer=denier"), "svg"),
		"the denier's floor", "n(n-1)/(2K+1)", "one real deck", "out of reach")
	lacks(t, wording(t, resultOf(t, line), "svg"), "floor", "out of reach")
	adversary := wording(t, resultOf(t, line+" --dealer=adversary"), "svg")
	has(t, adversary, "the adversary is no worst case")
	lacks(t, adversary, "fair", "perfect")
}

func TestPlotsSayWhatTheyLeaveOut(t *testing.T) {
	drawn := figuresOf(t, resultOf(t, "limited:slots=0..50 --pairs=4,5 --games=2"))
	for name, want := range map[string]string{
		"sizes":                 "best 10 of 51 lines",
		"differences-5-pairs":   "first 50 of 51 rows",
		"distributions-5-pairs": "first 30 of 51 rows",
		"head-to-head-5-pairs":  "first 20 of 51 rows",
		"sweep-slots-5-pairs":   "slots (log scale beyond 1)",
	} {
		has(t, strings.Join(drawn[name], " "), want)
	}
}

func TestTheLinesThatAreKeptAreTheBest(t *testing.T) {
	// At the greatest bound blocks leads, by luck, and at the others it trails.
	result := resultOf(t, "limited blocks --pairs=8 --memory=2,4,32 --games=100 --dealer=uniform")
	if leader := result.Tables[2].Rows[0].Strategy; leader != "blocks" {
		t.Fatalf("%s leads at the greatest bound", leader)
	}
	key := figuresOf(t, result)["memory-8-pairs"]
	if !slices.Contains(key[:slices.Index(key, "blocks")], "limited") {
		t.Errorf("limited does not come first: %q", key)
	}

	// All but alex are dropped at the first look, and the worst of them has the first name.
	result = resultOf(t, "alex blocks:slots=1..10 --pairs=30,40 --until=best --dealer=uniform")
	kept := strings.Join(figuresOf(t, result)["sizes"], "|")
	has(t, kept, "best 10 of 11", "blocks:slots=9|", "blocks:slots=10|", "dropped: fewer games")
	lacks(t, kept, "blocks:slots=1|", "Beaten and dropped")
}

func TestLeadersPlayedEverySizeAndDiffer(t *testing.T) {
	result := resultOf(t, "alex scan:order=evens limited survey --pairs=4,8 --games=2000")
	has(t, strings.Join(figuresOf(t, result)["leaders"], " "), "alex", "scan:order=evens", "limited")
	last := &result.Tables[1]
	last.Rows = slices.DeleteFunc(last.Rows, func(row arena.Row) bool { return row.Strategy == "limited" })
	leaders := strings.Join(figuresOf(t, result)["leaders"], " ")
	has(t, leaders, "alex")
	lacks(t, leaders, "limited", "survey")

	if got := figuresOf(t, resultOf(t, "alex blocks:slots=99 survey --pairs=8,20 --games=50"))["leaders"]; got != nil {
		t.Errorf("two lines that coincide got a plot: %q", got)
	}
}

func TestAFamilyHasOneColour(t *testing.T) {
	// The order of the two changes with the size.
	result := resultOf(t, "limited:slots=1,2 blocks:slots=1,2 --pairs=3,40 --games=100")
	if a, b := result.Tables[0].Rows[0].Strategy, result.Tables[1].Rows[0].Strategy; a == b {
		t.Fatalf("%s leads at both sizes", a)
	}
	lastInKey := regexp.MustCompile(`(?s).*stroke:(#\w+).*?>(?:\d\. )?blocks[^<]*</text>`)
	colours := map[string]bool{}
	for _, name := range []string{"sweep-3-pairs", "sweep-40-pairs", "sizes"} {
		colours[lastInKey.FindStringSubmatch(renderIn(t, result, "svg", report.Options{Plot: name}))[1]] = true
	}
	if len(colours) != 1 {
		t.Errorf("blocks has the colours %v", colours)
	}
}

func TestLongNamesStayDistinct(t *testing.T) {
	const start, end = "a-strategy-with-a-very-long-name-", "-and-a-long-ending-to-it-as-well"
	texts := figuresOf(t, resultOf(t, "--pairs=4 --games=2", start+"one"+end, start+"two"+end))["differences-4-pairs"]
	for _, middle := range []string{"one", "two"} {
		if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, "-"+middle) }) {
			t.Errorf("no label has %q: %q", middle, texts)
		}
	}
}

func TestFilesAreTheSameEachTime(t *testing.T) {
	result := resultOf(t, "--pairs=4 --games=40", "Zoë", "李明😀")
	for _, format := range []string{"pdf", "png", "svg"} {
		if first := render(t, result, format); render(t, result, format) != first {
			t.Errorf("two %s files differ", format)
		}
	}
	pdf := render(t, result, "pdf")
	has(t, pdf, "%PDF-", "/FontFile2")
	lacks(t, pdf, "CreationDate", "ModDate")
	if image, err := png.DecodeConfig(strings.NewReader(render(t, result, "png"))); err != nil || image.Width != 1350 {
		t.Errorf("the PNG is %d wide, %v", image.Width, err)
	}
}

func TestNamesInOtherScriptsAreNotDistorted(t *testing.T) {
	result := resultOf(t, "--pairs=4 --games=40", "李小龍", "שלום")
	svg := render(t, result, "svg")
	has(t, svg, "<title>Difference from ")
	// Three wide letters of 10 points, where a space after them has no width of its own.
	if !regexp.MustCompile(`textLength="30\.0\d"[^>]*>李小龍 ?<`).MatchString(svg) {
		t.Errorf("the name is squeezed in %s", svg)
	}
	// A picture with the name spelt out is the one that the spelling itself gives.
	spelt := resultOf(t, "--pairs=4 --games=40", "李小龍", `\u05e9\u05dc\u05d5\u05dd`)
	if render(t, result, "pdf") != render(t, spelt, "pdf") {
		t.Error("the Hebrew name is not spelt out")
	}
}
