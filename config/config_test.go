package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"

	"example.com/memarena/config"
	"example.com/memarena/strategies"
)

type flags = map[string][]string

// load reads a file of settings, as sub/run.toml in a folder of its own.
func load(t *testing.T, text string, sources config.Sources) (config.Settings, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	sources.File = "sub/run.toml"
	if err := os.Mkdir("sub", 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(sources.File, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return config.Load(sources)
}

// commandLine returns the sources of a command with some flags and specs, and a --bot for each of the bots.
func commandLine(t *testing.T, command, words string, bots ...string) config.Sources {
	t.Helper()
	var sources config.Sources
	set := pflag.NewFlagSet(command, pflag.ContinueOnError)
	sources.AddFlags(set, command)
	args := strings.Fields(words)
	for _, bot := range bots {
		args = append(args, "--bot", bot)
	}
	if err := set.Parse(args); err != nil {
		t.Fatal(err)
	}
	sources.Specs = set.Args()
	return sources
}

// resolve stands Alex in for each bot.
func resolve(t *testing.T, text string, sources config.Sources, extra ...string) (config.Run, error) {
	t.Helper()
	settings, err := load(t, text, sources)
	if err != nil {
		return config.Run{}, err
	}
	for _, bot := range settings.Plan.Bots {
		extra = append(extra, bot.Name)
	}
	catalog := strategies.Builtin()
	for _, name := range extra {
		catalog = append(catalog, strategies.Family{Name: name, New: catalog[0].New})
	}
	return settings.Resolve(catalog)
}

func TestEachLayerBeatsTheOneBelow(t *testing.T) {
	const file = "pairs = 5\nknown = 1\nworkers = 1\nseeds = [7, '9..10']"
	t.Setenv("MEMARENA_KNOWN", "2")
	t.Setenv("MEMARENA_WORKERS", "2")
	t.Setenv("MEMARENA_MAX_TURNS", "1e3")
	t.Setenv("MEMARENA_HOME", "a script's own")
	check := func(sources config.Sources, want string) {
		t.Helper()
		s, err := load(t, file, sources)
		if err != nil {
			t.Fatal(err)
		}
		var pairs []int
		for _, table := range s.Plan.Tables {
			pairs = append(pairs, table.Pairs)
		}
		table := s.Plan.Tables[0]
		if got := fmt.Sprintln(pairs, s.Plan.Known, s.Runner.Workers, table.MaxTurns, table.Seeds); got != want+"\n" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	check(config.Sources{Flags: flags{"workers": {"9", "3"}}}, "[5] 2 3 1000 7,9..10")
	t.Setenv("MEMARENA_GAMES", "010")
	check(config.Sources{Flags: flags{"pairs": {"26, 8", "8", "3"}}}, "[3 8 26] 2 2 1000 0..9")
	check(config.Sources{Flags: flags{"seeds": {"5", "100"}}}, "[5] 2 2 1000 5,100")
	check(config.Sources{Flags: flags{"Seeds": {"5"}, "MAX_turns": {"7"}}}, "[5] 2 2 7 5")
	check(config.Sources{Isolated: true}, "[5] 1 1 0 7,9..10")

	for name, want := range map[string]string{
		"MEMARENA_PAIR":  "unknown variable MEMARENA_PAIR; did you mean MEMARENA_PAIRS?",
		"MEMARENA_PAIRS": `MEMARENA_PAIRS: pairs must be a whole number from 1 to 1000000, not "0"`,
		"MEMARENA_SLAT":  "did you mean MEMARENA_SALT?",
		"MEMARENA_GMAES": "did you mean MEMARENA_GAMES?",
		"MEMARENA_SEEDS": "give only one",
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, "0")
			if _, err := load(t, file, config.Sources{}); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "pairs = [26]\ngames = 10\nmax-turns = 10000\ndealer = \"uniform\"\n[[bot]]\nname = \"Zoë\"\ncommand = [\"run\", \"my bot\"]\n"
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	forms := []string{
		"\ufeff" + clean, strings.TrimSpace(clean), "# caf\xe9\n\n" + clean,
		utf16(unicode.LittleEndian, unicode.UseBOM), utf16(unicode.BigEndian, unicode.UseBOM),
	}
	top, _, _ := strings.Cut(clean, "[[bot]]")
	forms = append(forms, top+"bot = [{\n  name = 'Zoë',\n  command = ['run', 'my bot'],\n}]\n") // TOML 1.1
	for _, change := range [][2]string{
		{"\n", "\r\n"}, {"\n", "\r"}, {"\n", " # note\n\n"}, {"max-turns", "MAX_Turns"}, {"name", "Name"}, {"[[bot]]", "[[BOT]]"}, {"[[bot]]", "[bot]"},
		{"uniform", "Uniform"}, {"[26]", "26"}, {"[26]", `"26, 26"`}, {"10000", "10_000"}, {"10000", "1e4"}, {"10000", `"10000"`},
		{"= 10\n", "= '010'\n"}, {"games = 10", `seeds = "0-6, 3..9"`}, {`["run", "my bot"]`, `"run 'my bot'"`},
	} {
		forms = append(forms, strings.ReplaceAll(clean, change[0], change[1]))
	}
	want, err := load(t, clean, config.Sources{})
	if err != nil || want.Plan.Tables[0].Seeds.Count() != 10 || want.Plan.Bots[0].Dir != "sub" {
		t.Fatalf("the clean file gives %+v, %v", want, err)
	}
	for _, form := range forms {
		if got, err := load(t, form, config.Sources{}); err != nil || !reflect.DeepEqual(got.Run, want.Run) {
			t.Errorf("%q: got %+v, %v", form, got, err)
		}
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	const bot = "[[bot]]\nname = 'a'\ncommand = 'b'\n"
	var sizes []string
	for pairs := range 65 {
		sizes = append(sizes, fmt.Sprint(pairs+1))
	}
	var keys string
	for key := range 2001 {
		keys += fmt.Sprintf("k%d = 1\n", key)
	}
	for text, want := range map[string]string{
		keys: "over the limit of 2000 keys",
		"pairs = " + strings.Repeat("[", 500_000): "nest",
		"p\x00a\x00":                        "save it as UTF-8",
		"pairs = [8, 1.000]":                "line 1: 1.000 is unclear",
		"seeds = [10.000]":                  "10.000 is unclear",
		`"games" = 10.000`:                  "10.000 is unclear",
		"pairs = '1..65'":                   "up to 64 board sizes, not the 65 of 1..65",
		"pairs = '1..9'\nmemory = '1..8'":   "up to 64 tables, not 72",
		"memory = 0":                        `memory must be a whole number from 1 to 1000000, not "0"`,
		"memory = 2\nstrategies = ['alex']": `"alex" cannot play under memory = 2`,
		"memory = [2, 8]\nstrategies = ['blocks:slots=4']": "under memory = 2: it has 4 slots",
		"until = 'bets'":           `did you mean "best"?`,
		"sandbox = 'maybe'":        `sandbox must be true or false, not "maybe"`,
		"against = 'missing.json'": "against: open missing.json",
		"decks = 'missing.txt'":    "decks: open sub/missing.txt",
		"pairs = 0":                `sub/run.toml: pairs must be a whole number from 1 to 1000000, not "0"`,
		"pairs = 26.5":             `not "26.5"`,
		"pairs = true":             `not "true"`,
		"pairs = 1000001":          `not "1000001"`,
		"pairs = 1e30":             `not "1e+30"`,
		"pairs = nan":              `not "NaN"`,
		"pairs = []":               "pairs is empty",
		"pairs = [[8]]":            "pairs cannot be a table, or hold a list there; write it as in pairs = [8, 26]",
		"pairs = '1,024'":          `"1,024" is unclear`,
		"pairs = [" + strings.Join(sizes, ",") + "]": "up to 64 board sizes, not 65",
		"seeds = -1":                             `seeds must be numbers from 0 to 2147483647`,
		"seeds = 2147483648":                     `not "2147483648"`,
		"seeds = '9..3'":                         `not "9..3"`,
		"seeds = 0..9":                           `line 1, "seeds = 0..9"`,
		"games = 0":                              `games must be a whole number from 1 to 2147483648, not "0"`,
		"games = 10.000":                         "10.000 is unclear",
		"games = 10,000":                         "write a number as 10, 10000",
		"games = '10,000'":                       "write it with no comma",
		"games = [1, 2]":                         "write it as in games = 10_000",
		"games = 1\nseeds = 2":                   "give only one",
		"confidence = 95":                        `from 0.5 to 0.999999, not "95"; did you mean 0.95?`,
		"confidence = '99.9%'":                   "did you mean 0.999?",
		"workers = 1025":                         "from 1 to 1024",
		"timeout = 10":                           `with its unit, such as 500ms, 10s or 2m, not "10"`,
		"shard = '0/4'":                          `K from 1 to N, as in 2/8, not "0/4"`,
		"shard = '5/4'":                          `not "5/4"`,
		"known = 27":                             `known must be a whole number from 0 to 26, not "27"`,
		"dealer = 'unifrom'":                     `unknown dealer "unifrom"; did you mean "uniform"?`,
		"dealer = uniform":                       "text needs quotes",
		"format = 'jsn'":                         `did you mean "json"?`,
		"salt = 'x'":                             "salt cannot change the lcg deal",
		"salt = ''":                              "salt is empty",
		"salt = secret":                          `line 1, "salt = ..."`,
		"salt = 'caf\xe9'":                       "save the file as UTF-8",
		"output = true":                          "output must be text in quotes",
		`output = "C:\games"`:                    "single quotes",
		"baseline = 'alx'":                       `unknown baseline "alx"; did you mean "alex"?`,
		"dealer = 'exhaustive'":                  "from 1 to 9 with the exhaustive dealer, not 26",
		"dealer='exhaustive'\npairs=3\ngames=16": "only the seeds 0..14",
		"games = 010":                            "write a number as 10, 10000",
		"salt = 0xdeadbeef":                      "salt must be text in quotes",
		"salt = 1_000":                           "salt must be text in quotes",
		"salt = 007":                             "in straight quotes",
		"[arena]\npairs = 8":                     "[arena] is a section",
		"max-turns = 8\nmax_turns = 9":           "max-turns is set twice",
		"strategies = 'alex, cautious'":          `in a file ["alex", "cautious"]`,
		"[[strategies]]\nname = 'limited'\nslots = 4": `write it as in strategies = ["limited:slots=1,2", "blocks", "random"]`,
		bot + "Name = 'c'":                            "name is set twice",
		bot + "[[BOT]]":                               "bot is set twice",
		"bot = [{name = 'a', NAME = 'b'}]":            "name is set twice",
		"pair = 8":                                    `unknown setting "pair"; did you mean "pairs"?`,
		"[run]":                                       "[run] is a section, and settings have none",
		"[pairs]":                                     "pairs cannot be a table",
		"pairs = 8\nPairs = 9":                        "pairs is set twice",
		"pairs = 8\npairs = 9":                        "pairs is already defined; keep one",
		"pairs = 8\n\ngames = = 3":                    "line 3",
		"dealer = “lcg”":                              "not curly ones",
		"strategies = []":                             "an empty roster",
		"strategies = ['alex', 'Alex']":               `"alex" is in the roster twice`,
		"strategies = [1]":                            "strategies must be text",
		bot + "games = 3":                             "move it above the first [[bot]]",
		bot + "comand = 'c'":                          `did you mean "command"?`,
		bot + bot:                                     `"a" is taken twice`,
		"[[bot]]\nname = 'a'":                         `bot 1: "a" has no command`,
		"[[bot]]\nname = \"\\u001b\"":                 "control character",
		"[[bot]]\nname='a'\ncommand='b \"c'":          "unterminated",
		"[[bot]]\nname='a'\ncommand='b “c d”'":        "curly quotes",
		"#" + strings.Repeat("x", 1<<20):              "over the limit of 1 MiB",
	} {
		if _, err := resolve(t, text, config.Sources{}); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.50q: got %v, want %s", text, err, want)
		}
	}
}

func TestASaltIsNeverRewritten(t *testing.T) {
	const lines, odd = "a\nk = 007\nn = 10.000\n", "a,\"b\"\r\n[c]"
	if s, err := load(t, "salt = '''\n"+lines+"'''", config.Sources{}); err != nil || s.Plan.Salt != lines {
		t.Errorf("from a file: got %q, %v", s.Plan.Salt, err)
	}
	if s, err := load(t, "", config.Sources{Flags: flags{"salt": {odd}}}); err != nil || s.Plan.Salt != odd {
		t.Errorf("from a flag: got %q, %v", s.Plan.Salt, err)
	}
}

func TestEachCommandTakesItsPartOfAFile(t *testing.T) {
	const file = "known = 2\nuntil = 'best'\nstrategies = ['survey']\n[[bot]]\nname = 'Ada'\ncommand = 'a'\n"
	for line, want := range map[string]string{
		"run": "Ada survey best", "check": "Ada", "check --bot Cy=c": "Cy",
		"replay": "alex", "replay --memory 2": "tracker", "replay ada": "Ada", "replay --bot Cy=c": "Cy",
	} {
		command, words, _ := strings.Cut(line, " ")
		run, err := resolve(t, file, commandLine(t, command, words))
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if got := strings.TrimSpace(rosterOf(run) + " " + string(run.Plan.Until)); got != want || run.Plan.Known != 2 {
			t.Errorf("%s: got %s with known = %d, want %s", line, got, run.Plan.Known, want)
		}
	}
}

func TestWhoPlays(t *testing.T) {
	const bots = "[[bot]]\nname = 'Ada'\ncommand = 'a'\n[[bot]]\nname = 'Bob'\ncommand = 'b'\n"
	const usual = "alex cautious limited:slots=8 mine random scan:order=evens scan:order=reverse survey"
	for _, c := range []struct{ file, specs, bot, want string }{
		{"", "", "", usual},
		{"pairs = 100", "", "", usual},
		{"pairs = 101", "", "", "alex cautious mine scan:order=evens scan:order=reverse survey"},
		{"memory = 3\npairs = 101", "", "", "blocks limited mine random tracker"},
		{"memory = 3\npairs = 2001", "", "", "blocks limited mine random"},
		{"pairs = 101", "random", "", "random"},
		{bots, "", "Cy=c", "Ada Bob Cy " + usual},
		{"strategies = 'alex'\n" + bots, "", "", "Ada Bob alex"},
		{"strategies = ['bob']\n" + bots, "", "", "Ada Bob"},
		{"strategies = ['alex']\n" + bots, "survey bob", "Cy=c --x=1", "Bob Cy survey"},
		{"", "cy", "Cy=c", "Cy"},
	} {
		sources := commandLine(t, "run", c.specs)
		if c.bot != "" {
			sources = commandLine(t, "run", c.specs, c.bot)
		}
		run, err := resolve(t, c.file, sources, "mine")
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		noted := len(run.Notes) > 0 && strings.Contains(run.Notes[0], "leaves ")
		if got := rosterOf(run); got != c.want || noted != (c.specs == "" && c.file == "pairs = 101" || strings.Contains(c.file, "2001")) {
			t.Errorf("%+v: got %s, with the notes %q", c, got, run.Notes)
		}
	}
}

func TestOwnNamesThatAreAlsoBuiltIn(t *testing.T) {
	const (
		student = "[[bot]]\nname = 'Alex'\ncommand = 'a'\n"
		usual   = "cautious limited:slots=8 random scan:order=evens scan:order=reverse survey"
		noted   = ` means your own here`
		both    = "built-in strategy that is also in the roster"
	)
	for _, c := range []struct{ file, specs, bot, family, want string }{
		{"", "cautious", "Alex=a", "", `Alex cautious; "Alex"` + noted},
		{"", "alex", "random=a", "", `alex random; "random"` + noted},
		{"", "alex Blocks", "Blocks=a", "", `Blocks alex; "Blocks"` + noted},
		{"", "", "", "blocks", "alex blocks " + usual + `; "blocks"` + noted},
		{"", "alex random", "", "random", `alex random; "random"` + noted},
		{student, "alex", "", "", `Alex; "Alex"` + noted},
		{student, "survey", "", "", "survey; ."},
		{student, "", "", "", `"Alex" is also the name of a built-in strategy in the default roster`},
		{"", "", "", "scan", `"scan" is also the name of a built-in strategy in the default roster`},
		{"strategies = 'alex'\n" + student, "", "", "", both},
		{"", "alex", "alex=a", "", both},
		{"", "blocks:slots=2", "blocks=a", "", both},
	} {
		run, err := resolve(t, c.file, commandLine(t, "run", c.specs, strings.Fields(c.bot)...), strings.Fields(c.family)...)
		got := fmt.Sprint(err)
		if err == nil {
			got = rosterOf(run) + "; " + strings.Join(run.Notes, " ") + "."
		}
		if !strings.Contains(got, c.want) || err == nil && !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func rosterOf(run config.Run) string {
	var names []string
	for _, entrant := range run.Plan.Tables[0].Roster {
		names = append(names, entrant.Name)
	}
	return strings.Join(names, " ")
}

func TestDefaultsFollowTheBoard(t *testing.T) {
	for text, want := range map[string]string{
		"pairs = [1, 1000, 2000, 1000000]":                  "0..9999 10000, 0..9999 100000000, 0..4999 400000000, 0..29 100000000000000, ",
		"pairs = [26, 100, 1000]\nmemory = 2":               "0..9999 67600, 0..999 1000000, 0..29 100000000, ",
		"pairs = [3, 8]\ndealer = 'exhaustive'":             "0..14 10000, 0..2027024 10000, ",
		"pairs = 3\ndealer = 'exhaustive'\nseeds = \"all\"": "0..14 10000, ",
	} {
		run, err := resolve(t, text, config.Sources{})
		got := ""
		for _, table := range run.Plan.Tables {
			got += fmt.Sprint(table.Seeds, " ", table.MaxTurns, ", ")
		}
		if got != want || err != nil {
			t.Errorf("%q: got %s%v, want %s", text, got, err, want)
		}
	}
}

func TestWorkersAreLoweredWithANote(t *testing.T) {
	var class []string
	for student := range 25 {
		class = append(class, fmt.Sprint(student, "=bot"))
	}
	run, err := resolve(t, "workers = 64", commandLine(t, "run", "", class...))
	if want := "workers lowered from 64 to 10, to stay within 256 bot processes"; err != nil || run.Runner.Workers != 10 || run.Notes[0] != want {
		t.Errorf("25 bots: got %v, %q", err, run.Notes)
	}
	run, err = resolve(t, "workers = 1024\npairs = 1000000", config.Sources{})
	if err != nil || run.Runner.Workers < 8 || run.Runner.Workers > 32 || !strings.Contains(run.Notes[1], "2 GiB") {
		t.Errorf("a million pairs: got %v, %q", err, run.Notes)
	}
}

func TestNothingIsReadOrIgnoredInSilence(t *testing.T) {
	t.Setenv("MEMARENA_HOME", "a script's own")
	t.Setenv("MEMARENA_STRATEGIES", "cautious limited:slots=2,4")
	run, err := resolve(t, "strategies = ['alex']", config.Sources{})
	want := "[the variable MEMARENA_HOME is no setting, and is ignored]"
	if err != nil || fmt.Sprint(run.Notes) != want || rosterOf(run) != "cautious limited:slots=2 limited:slots=4" {
		t.Errorf("got %v, %s and the notes %q", err, rosterOf(run), run.Notes)
	}
	if _, err := load(t, "seeds = 5", config.Sources{Flags: flags{"Games": {"x"}}}); !strings.HasPrefix(fmt.Sprint(err), "games must be") {
		t.Errorf("a bad flag: got %v", err)
	}
}

func TestAFilesPatternsStartFromItsFolder(t *testing.T) {
	settings, err := load(t, "bots = ['a,b/*', '/c']", config.Sources{})
	if got := fmt.Sprint(settings.BotFolders); got != "[sub/a,b/* /c]" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	const odd = `a[1]*?\b`
	if matched, err := filepath.Match(config.Pattern(odd), odd); !matched || err != nil {
		t.Errorf("%s does not match its own folder: %v", config.Pattern(odd), err)
	}
}

// Whatever loads and resolves can be written again.
func FuzzSettings(f *testing.F) {
	f.Add("pairs = [8, '2..3']\nmemory = 2\ngames = 010\nstrategies = ['limited']\n[[bot]]\nname = 'a'\ncommand = 'b \"c\"'\n")
	f.Add("seeds = [1.000, '0-9']\r\nbot = [{name = 'a', command = ['b'],}]\nsandbox = true")
	f.Fuzz(func(t *testing.T, text string) {
		if lower := strings.ToLower(text); strings.Contains(lower, "decks") || strings.Contains(lower, "against") {
			t.Skip("it could name any file")
		}
		run, err := resolve(t, text, config.Sources{})
		if err != nil {
			return
		}
		if _, err := config.Encode(run.Plan); err != nil {
			t.Errorf("its plan cannot be written: %v", err)
		}
	})
}
