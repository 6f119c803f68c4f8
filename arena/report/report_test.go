package report_test

import (
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report"
	"example.com/memarena/arena/sheet"
	"example.com/memarena/config"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

const words = "<script>alert(1)</script> | *so* [x](http://y) \x1b[31m\nnext\u202e"

type talker struct{}

func (talker) Play(*game.Board) error { return errors.New(words) }

// resultOf plays a command line of specs and flags, each written as --name=value.
func resultOf(t *testing.T, line string, moreSpecs ...string) *arena.Result {
	t.Helper()
	sources := config.Sources{Isolated: true, Flags: map[string][]string{}, Specs: moreSpecs}
	for word := range strings.FieldsSeq(line) {
		flag, isFlag := strings.CutPrefix(word, "--")
		if isFlag {
			name, value, _ := strings.Cut(flag, "=")
			sources.Flags[name] = []string{value}
		} else {
			sources.Specs = append(sources.Specs, word)
		}
	}
	catalog := strategies.Builtin()
	if len(moreSpecs) > 0 {
		for i, name := range moreSpecs { // as alex and cautious, by turns
			catalog = append(catalog, strategies.Family{Name: name, New: catalog[i%2*2].New})
		}
		catalog = slices.DeleteFunc(catalog, func(family strategies.Family) bool { return family.Name == "# talker" })
		catalog = append(catalog, strategies.Family{Name: "# talker", New: func(strategies.Params) (strategies.Strategy, error) { return talker{}, nil }})
	}
	settings, err := config.Load(sources)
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

func render(t *testing.T, result *arena.Result, format string) string {
	t.Helper()
	return renderIn(t, result, format, report.Options{
		Replay: func(_ *arena.Result, table int, entrants []string, seed int) string {
			return fmt.Sprintf("replay %q of table %d, seed %d", entrants, table, seed)
		},
		Settings: func(*arena.Result) (file, command string) { return "games = <9>", "run again" },
	})
}

func named(format string) report.Format {
	formats := report.Formats()
	return formats[slices.IndexFunc(formats, func(f report.Format) bool { return f.Name == format })]
}

func renderIn(t *testing.T, result *arena.Result, format string, options report.Options) string {
	t.Helper()
	var text strings.Builder
	if err := named(format).Write(&text, result, options); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func has(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in\n%.3000s", want, text)
		}
	}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("%s is in\n%.3000s", part, text)
		}
	}
}

// readable are the formats whose words a test can read.
var readable = []string{"table", "markdown", "latex", "html", "svg"}

// wording is what a reader sees of a format.
func wording(t *testing.T, result *arena.Result, format string) string {
	t.Helper()
	if format == "svg" {
		return strings.Join(textsOf(t, render(t, result, format)), " ")
	}
	return render(t, result, format)
}

func TestUsersTextStaysText(t *testing.T) {
	result := resultOf(t, `--pairs=4,8 --games=40 --baseline=a,"b"|<i>`, "=1+1", `a,"b"|<i>`, "# talker")
	const spelt = `<script>alert(1)</script> | *so* [x](http://y) \x1b[31m\nnext\u202e`
	result.Tables[1].Faults[0].Kind, result.Tables[1].Faults[0].Log = game.FaultCrash, "<i>Error: line 1\x1b\n\tline 2\n"
	for format, wants := range map[string][]string{
		"table":    {"  =1+1  ", `VS a,"b"|<i>`, spelt, `    replay ["# talker"] of table 1, seed 0`},
		"markdown": {` a,"b"\|&lt;i&gt; `, `**Fault.** # talker`, `&lt;script&gt;alert(1)&lt;/script&gt; \| \*so\* \[x\](http:/\/y) \\x1b\[31m\\nnext`},
		"html":     {"<span>a,&#34;b&#34;|&lt;i&gt;</span>", html.EscapeString(spelt), "&lt;i&gt;Error: line 1\\x1b</pre>"},
		"latex":    {`\# talker is not ranked`, `\textbar{}\textless{}i\textgreater{}`},
		"json":     {`\u003cscript\u003e`},
		"svg":      {"|&lt;i&gt;"},
	} {
		text := render(t, result, format)
		has(t, text, wants...)
		lacks(t, text, "\x1b")
		if format == "markdown" { // An indented line is code, and shown as it is.
			text = regexp.MustCompile(`\n\n    .*`).ReplaceAllString(text, "")
		}
		if format != "table" {
			lacks(t, text, "<i>", "<script>a")
		}
	}
	rows := csvOf(t, result)
	if got := fmt.Sprint(rows.column("strategy")[:3], rows.column("fault")[:3]); got != `['=1+1 a,"b"|<i> # talker] [  error]` {
		t.Errorf("the CSV has %s", got)
	}
	drawn := figuresOf(t, result)
	for _, name := range []string{"sizes", "differences-8-pairs", "head-to-head-8-pairs", "distributions-8-pairs"} {
		if !slices.Contains(drawn[name], `a,"b"|<i>`) {
			t.Errorf("%s has the text %q", name, drawn[name])
		}
	}
}

func TestTheDefaultTable(t *testing.T) {
	result := resultOf(t, "")
	plain := render(t, result, "table")
	for line := range strings.Lines(plain) {
		if utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > 100 {
			t.Errorf("over 100 columns: %s", line)
		}
	}
	lacks(t, plain, "replay")
	var library strings.Builder
	if err := sheet.Print(&library, result); err != nil || library.String() != plain {
		t.Errorf("the library prints %v,\n%s", err, &library)
	}

	const green, off = "\x1b[1;32m", "\x1b[0m"
	coloured := renderIn(t, result, "table", report.Options{Colour: true})
	if strings.NewReplacer(green, "", off, "").Replace(coloured) != plain || strings.Count(coloured, green) != 1 {
		t.Errorf("in colour:\n%q", coloured)
	}
	has(t, coloured, green+"   1  scan:order=evens")
	// The leaders differ by hundredths, and random by hundreds.
	if ticks := figuresOf(t, result)["differences-26-pairs"]; !slices.Contains(ticks, "−0.1") || !slices.Contains(ticks, "100") {
		t.Errorf("the differences have the text %q", ticks)
	}
}

func TestAFaultComesBeforeTheHistogram(t *testing.T) {
	text := render(t, resultOf(t, "alex cautious --max-turns=50 --games=100"), "table")
	if fault := strings.Index(text, "cautious is not ranked"); fault < 0 || strings.Index(text, "TURNS  GAMES") < fault {
		t.Error(text)
	}
}

func TestEveryFormatMarksAPartialResult(t *testing.T) {
	for _, pairs := range []string{"4", "4,5"} {
		whole, part := resultOf(t, "alex survey --games=80 --pairs="+pairs), resultOf(t, "alex survey --games=80 --shard=1/2 --pairs="+pairs)
		for _, format := range append(readable, "csv") {
			has(t, wording(t, part, format), "partial")
			lacks(t, wording(t, whole, format), "partial")
		}
	}
}

func TestTheMemoryRuleIsShown(t *testing.T) {
	// The optimum is 6.038095, and 5.923810 with perfect memory; 41.444 is the latter at 26 pairs.
	solved, open := resultOf(t, "limited blocks --pairs=4 --memory=2 --games=40"), resultOf(t, "limited blocks --memory=2 --games=40 --dealer=uniform")
	for _, format := range readable {
		has(t, wording(t, solved, format), "4 pairs, memory 2, 40 games")
		lacks(t, wording(t, open, format), "41.44")
	}
	has(t, render(t, solved, "table"), "with memory 2 is 6.038.")
	lacks(t, render(t, solved, "html"), "is 5.92", "best play")

	text := render(t, resultOf(t, "limited --memory=2 --games=1 --dealer=adversary"), "table")
	has(t, text, "forces at least 51 turns", "no worst case", "--dealer denier")
	lacks(t, text, "best possible")

	text = render(t, resultOf(t, "limited --memory=4 --games=1 --dealer=denier"), "table")
	has(t, text, "forces at least 73 turns", "n(n-1)/(2K+1)", "one real deck, with that seed's random numbers")
	lacks(t, text, "best possible", "leader")
}

func TestATableSaysHowFarItsLeaderIsFromTheBestPossible(t *testing.T) {
	// The floor is 60.519749 at 26 pairs and memory 4. At 4 pairs and memory 1, the optimum is 6.933333.
	const floor, fair = "is not known, but is at least 60.52.\n", "blocks limited --games=40 --dealer=uniform "
	for _, c := range []struct {
		line   string
		leader float64
		want   string
	}{
		{fair + "--memory=4", 70.52, floor + "The leader's mean is 10.0 above that.\n"},
		{fair + "--memory=4", 60.5, floor + "The leader's mean is 0.0 above that.\n"},
		{fair + "--memory=4", 60, floor + "On these deals the leader's mean is 0.5 below that.\n"},
		{fair + "--memory=1 --pairs=4", 7, "is 6.933.\nThe leader's mean is 0.07 above that.\n"},
		{fair + "--memory=4 --known=1", 70, "with memory 4 is not known.\n"},
		{fair, 70, "on fair shuffles is 41.444.\n"},
		{"blocks --games=40 --memory=4", 70, floor + game.Rules{Dealer: game.LCG}.Facts().Note + "\n"},
		{"blocks --games=1 --dealer=uniform --memory=99 --pairs=301", 500,
			"at least 485.21, as with perfect memory.\nThe leader's mean is 15 above that.\n"},
	} {
		result := resultOf(t, c.line)
		result.Tables[0].Rows[0].Mean = c.leader
		if text := render(t, result, "table"); !strings.HasSuffix(text, c.want) {
			t.Errorf("%s: want an end of\n%sgot\n%s", c.line, c.want, text)
		}
	}
}

func TestCustomDecksGetNoClaimsAboutShuffles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "decks.txt")
	if err := os.WriteFile(path, []byte("a b c a b c\na a b c c b\na b c c a b\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"limited:slots=1,2", "limited blocks --memory=1,2"} {
		result := resultOf(t, line+" --decks="+path)
		for _, format := range readable {
			text := wording(t, result, format)
			has(t, text, "3 games, 3 custom decks, seeds 0..2", "only the decks")
			lacks(t, text, "fair", "floor")
		}
		lacks(t, render(t, result, "html"), filepath.Dir(path))
	}
}

func TestEveryFormatShowsWhoWasDropped(t *testing.T) {
	result := resultOf(t, "limited:slots=1,2,12 --dealer=uniform --until=best")
	for _, format := range readable {
		has(t, wording(t, result, format), "limited:slots=2", "Decided after 100 of 10,")
	}
	if !regexp.MustCompile(`limited:slots=2 +1\d\d\.\d+ +100  limited:slots=12\nlimited:slots=1 `).MatchString(render(t, result, "table")) {
		t.Error(render(t, result, "table"))
	}
	rows := csvOf(t, result)
	if got := fmt.Sprint(rows.column("rank"), rows.column("beaten_by"), rows.column("decided")); got != "[1  ] [ limited:slots=12 limited:slots=12] [true true true]" {
		t.Errorf("the CSV has %s", got)
	}
}

func TestJSONCarriesNoScores(t *testing.T) {
	result := resultOf(t, "alex --games=5")
	want := render(t, result, "json")
	result.Scores = new(arena.Scores)
	if got := render(t, result, "json"); got != want || result.Scores == nil {
		t.Errorf("got\n%s", got)
	}
}
