//go:build unix

package main

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/memarena/arena"
	"example.com/memarena/arena/report"
	"example.com/memarena/cmd/internal/command"
	"example.com/memarena/strategies"
	"example.com/memarena/strategies/game"
)

// A feature is some flags, or a way to play that a crossing knows by its name.
type feature struct {
	name  string
	kind  string // two of one kind are a single setting, and cannot meet
	flags string
	rule  func(*game.Rules) // what the flags mean to the referee
}

func (f feature) suitsReplay() bool {
	return f.rule != nil || slices.Contains([]string{"bot", "bots", "sandbox", "log"}, f.name)
}

func features() []feature {
	all := []feature{
		{name: "memory", flags: "--memory 2", rule: func(r *game.Rules) { r.Memory = 2 }},
		{name: "decks", flags: "--decks decks.txt", rule: func(r *game.Rules) {
			r.Decks, _ = game.NewDecks(slices.Values([][]string{strings.Fields("a b c d a c b d"), strings.Fields("3 0 1 2 2 1 0 3")}))
		}},
		{name: "known", flags: "--known 3", rule: func(r *game.Rules) { r.Known = 3 }},
		{name: "salt", flags: "--salt pepper", rule: func(r *game.Rules) { r.Salt = "pepper" }},
		{name: "budget", flags: "--budget 7", rule: func(r *game.Rules) { r.Budget = 7 }}, // It stops some games.
		{name: "log", flags: "--log games.jsonl"},
		{name: "bot", flags: "--bot mine=./bot --bot-dir class/ada"},
		{name: "bots", kind: "bots", flags: "--bots class/*"},
		{name: "zips", kind: "bots", flags: "--bots class/.zips/*"},
		{name: "sandbox", flags: "--sandbox"},
		{name: "until-decided", kind: "until", flags: "--until decided"},
		{name: "until-best", kind: "until", flags: "--until best"},
		{name: "against"}, {name: "resume"}, {name: "shards"}, {name: "submit"}, {name: "per-game"},
	}
	for _, dealer := range game.Dealers() {
		all = append(all, feature{string(dealer), "dealer", "--dealer " + string(dealer), func(r *game.Rules) { r.Dealer = dealer }})
	}
	for _, format := range report.Formats() {
		if format.Name != "json" { // Every crossing uses that.
			all = append(all, feature{name: format.Name, kind: "format"})
		}
	}
	return all
}

// refusals are the pairs that do not go together, by name or by kind, with their causes.
var refusals = map[[2]string]string{
	{"decks", "dealer"}:     "decks take the place of a dealer",
	{"known", "exhaustive"}: "it shows no cards before play",
	{"known", "adversary"}:  "it shows no cards before play",
	{"known", "denier"}:     "it shows no cards before play",
	{"salt", "lcg"}:         "salt cannot change the lcg deal",
	{"log", "adversary"}:    "fixes no deal",
	{"log", "denier"}:       "fixes no deal",
	{"log", "submit"}:       "log cannot go with submit",
	{"decks", "until"}:      "until cannot go with decks",
	{"bots", "shards"}:      "shard needs a salt",
	{"until", "shards"}:     "until cannot go with shard",
	{"until", "submit"}:     "until cannot go with submit",
	{"against", "shards"}:   "against cannot go with shard",
	{"against", "submit"}:   "against cannot go with submit",
	{"shards", "submit"}:    "submit makes the shards itself",
	{"submit", "per-game"}:  "per-game does not apply to submit",
}

// Each pair gives the figures of a referee that is driven by hand, or is refused before any game.
func TestFeaturesTwoByTwo(t *testing.T) {
	t.Parallel()
	inputs := handIns(t, map[string]string{
		"decks.txt": "a b c d a c b d\n3 0 1 2 2 1 0 3\n", "class/ada/bot": tryAll,
		"class/.zips/ada.zip": zipOf(t, map[string]string{"hw/bot": tryAll}),
		"slurm/sbatch":        sbatchAtOnce, "slurm/squeue": "#!/bin/sh\n", "slurm/scontrol": "#!/bin/sh\n",
	})
	all := features()
	for i, a := range all {
		for _, b := range all[i+1:] {
			if a.kind != "" && a.kind == b.kind {
				continue
			}
			t.Run(a.name+"+"+b.name, func(t *testing.T) {
				t.Parallel()
				c := newCrossing(t, inputs, a, b)
				cause := cmp.Or(refusals[[2]string{a.name, b.name}], refusals[[2]string{a.kind, b.name}], refusals[[2]string{a.name, b.kind}])
				last, text, refusal := c.play()
				if cause == "" && refusal == "" {
					c.checkFigures(text)
					c.checkFormat(last, text)
					c.checkLog(text)
					if a.suitsReplay() && b.suitsReplay() {
						c.checkAccount()
					}
				} else if cause == "" || !strings.Contains(refusal, cause) {
					t.Errorf("the refusal is %q, want %q", refusal, cause)
				}
			})
		}
	}
}

// tryAll is the bot of the crossings, and tryAllInGo its twin.
const tryAll = `#!/bin/sh
while read word pairs known random memory; do
  while [ "$known" -gt 0 ]; do read card; known=$((known - 1)); done
  echo ready
  left="0 1 2 3 4 5 6 7"
  while [ -n "$left" ]; do
    set -- $left; first=$1 left= outcome=miss; shift
    for second; do
      if [ $outcome != miss ]; then left="$left $second"; continue; fi
      [ -z "$memory" ] || printf 'forget %d\n' 0 1 2
      echo $first; read reply; echo $second; read label outcome
      [ $outcome != miss ] || left="$left $second"
    done
  done
done
`

func tryAllInGo(b *game.Board) error {
	for first := range 8 {
		for second := first + 1; !b.Removed(first); second++ {
			if b.Removed(second) {
				continue
			}
			for label := range 3 {
				b.Forget(label)
			}
			b.Flip(first)
			b.Flip(second)
		}
	}
	return nil
}

// sbatchAtOnce stands in for Slurm, which has tests of its own.
const sbatchAtOnce = `#!/bin/sh
tasks=0
while [ "${1#-}" != "$1" ]; do case $1 in --array=*) tasks="1 2" ;; esac; shift; done
for task in $tasks; do SLURM_ARRAY_TASK_ID=$task "$@" >&2; done
echo 1
`

type crossing struct {
	*testing.T
	inputs, dir string // shared by all, and its own
	has         map[string]bool
	rules       game.Rules
	game        []string // the flags that are rules
	others      []string
	games       int64
	format      string
}

func newCrossing(t *testing.T, inputs string, pair ...feature) *crossing {
	c := &crossing{T: t, inputs: inputs, dir: t.TempDir(), games: 12, has: map[string]bool{}, rules: game.Rules{Pairs: 4}, game: []string{"--pairs", "4"}}
	for _, f := range pair {
		c.has[f.name], c.has[f.kind] = true, true
		switch {
		case f.kind == "format":
			c.format = f.name
		case f.rule != nil:
			f.rule(&c.rules)
			c.game = append(c.game, strings.Fields(f.flags)...)
		default:
			c.others = append(c.others, strings.Fields(f.flags)...)
		}
	}
	if c.has["until"] {
		c.games = 104 // Its first look is at 100.
	}
	if c.has["denier"] && !c.has["memory"] {
		c.rules.Memory, c.game = 2, append(c.game, "--memory", "2")
	}
	if c.has["salt"] && !c.has["dealer"] && !c.has["decks"] {
		c.rules.Dealer, c.game = game.Uniform, append(c.game, "--dealer", "uniform")
	}
	if c.has["bots"] && !c.has["dealer"] && !c.has["decks"] && !c.has["against"] {
		c.rules.Dealer = game.Uniform
	}
	if c.has["bots"] && c.format != "" { // Its second run must have the deals of the first.
		c.others = append(c.others, "--save", "drawn.json")
	}
	if (c.has["sandbox"] || c.has["log"]) && !c.has["bot"] && !c.has["bots"] {
		c.others = append(c.others, "--bot", "mine=./bot", "--bot-dir", "class/ada")
	}
	if c.has["sandbox"] || c.has["bots"] {
		needSandbox(t)
	}
	return c
}

// memarena returns what a command that succeeds prints, or the message of one
// that is refused. Only submit gets a process, since a thousand would be slow.
func (c *crossing) memarena(words []string) (stdout, refusal string) {
	words = slices.Clone(words)
	for i, word := range words {
		switch {
		case word == "decks.txt" || strings.HasPrefix(word, "class/"):
			words[i] = filepath.Join(c.inputs, word)
		case word == "job" || strings.Contains(word, ".json") || strings.HasSuffix(word, ".csv"):
			words[i] = filepath.Join(c.dir, word)
		}
	}
	var out, errs strings.Builder
	var status int
	if words[0] == "submit" {
		cmd := exec.CommandContext(c.Context(), "memarena", words...)
		cmd.Stdout, cmd.Stderr = &out, &errs
		cmd.Env = append(os.Environ(), "PATH="+filepath.Join(c.inputs, "slurm")+":"+os.Getenv("PATH"))
		status = statusOf(cmd.Run())
	} else {
		status = command.Execute(c.Context(), append([]string{"memarena"}, words...), command.Streams{Out: &out, Err: &errs}, nil)
	}
	switch {
	case status == 2 && out.Len() == 0:
		return "", errs.String()
	case status != 0:
		c.Fatalf("%q: status %d\n%s\n%s", words, status, &out, &errs)
	}
	return out.String(), ""
}

// play runs its command lines in order, up to one that is refused. It returns the last, and its JSON.
func (c *crossing) play() (last []string, text, refusal string) {
	lines := c.lines()
	last = lines[len(lines)-1]
	lines[len(lines)-1] = slices.Concat(last, []string{"--format", "json"})
	for _, line := range lines {
		text, refusal = c.memarena(line)
		if refusal != "" {
			break
		}
	}
	return last, text, refusal
}

func (c *crossing) lines() (lines [][]string) {
	words := strings.Fields
	games := []string{"--games", fmt.Sprint(c.games)}
	settings := slices.Concat(words("limited:slots=2 random"), games, c.game, c.others)
	if c.has["against"] {
		lines = append(lines, slices.Concat(words("run random --save old.json"), games, c.game))
		settings = slices.Concat(words("limited:slots=2 --against old.json"), c.others)
		if c.has["salt"] {
			settings = append(settings, "--salt", "pepper")
		}
	}
	parts, merge := []string{""}, words("report 0.json 1.json")
	if c.has["shards"] {
		parts = []string{"--shard 1/2", "--shard 2/2"}
	}
	for i, part := range parts {
		line := slices.Concat(words("run"), settings, words(part))
		if c.has["per-game"] {
			line = append(line, "--per-game", fmt.Sprint("games-", i, ".csv"))
		}
		switch {
		case c.has["submit"]:
			line, merge = slices.Concat(words("submit job --shards 2"), line[1:]), words("report job/result.json")
		case c.has["resume"] || c.has["shards"]:
			line = append(line, "--save", fmt.Sprint(i, ".json"))
		}
		switch {
		case c.has["resume"] && (c.has["against"] || c.has["shards"] || c.has["submit"]): // These fix the seeds.
			lines = append(lines, line)
		case c.has["resume"]:
			lines = append(lines, slices.Concat(line, words("--games 5")))
		}
		lines = append(lines, line)
	}
	if c.has["shards"] || c.has["submit"] {
		lines = append(lines, merge)
	}
	return lines
}

func (c *crossing) checkFigures(text string) {
	result, err := arena.ParseResult([]byte(text))
	if err != nil {
		c.Fatal(err)
	}
	drawn := result.Plan.DrawnSalt
	if (drawn != "") != (c.has["bots"] && !c.has["salt"] && !c.has["lcg"] && !c.has["against"]) {
		c.Fatalf("the drawn salt is %q", drawn)
	}
	c.rules.Salt = cmp.Or(c.rules.Salt, drawn)
	table, perGame := result.Tables[0], c.perGameTotals()
	entrants := slices.Clone(table.Dropped)
	for _, row := range table.Rows {
		entrants = append(entrants, arena.Drop{Strategy: row.Strategy, Games: table.Games, TotalTurns: row.TotalTurns})
	}
	wanted := 2
	for _, word := range c.others {
		if word == "--bot" || word == "--bots" {
			wanted++
		}
	}
	if !result.Complete || len(entrants) != wanted || table.Games != c.games && (!c.has["until"] || table.Games != 100) {
		c.Fatalf("got %s", text)
	}
	for _, e := range entrants {
		want := c.byHand(e.Strategy, e.Games)
		if e.TotalTurns != want || c.has["per-game"] && perGame[e.Strategy] != want {
			c.Errorf("%s took %d turns, and %d in the per-game file; want %d", e.Strategy, e.TotalTurns, perGame[e.Strategy], want)
		}
	}
}

// checkFormat holds the last command's output to what report makes of the checked JSON.
func (c *crossing) checkFormat(last []string, text string) {
	if c.format == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(c.dir, "checked.json"), []byte(text), 0o666); err != nil {
		c.Fatal(err)
	}
	got, refusal := c.memarena(slices.Concat(last, []string{"--format", c.format}))
	want, _ := c.memarena([]string{"report", "checked.json", "--format", c.format})
	if got == "" || got != want {
		c.Errorf("%sgot\n%.2000s\nwant\n%.2000s", refusal, got, want)
	}
}

// checkLog holds the report of the log to the checked JSON.
func (c *crossing) checkLog(text string) {
	if !c.has["log"] {
		return
	}
	again, refusal := c.memarena(strings.Fields("report games.jsonl --format json"))
	if refusal != "" {
		c.Fatal(refusal)
	}
	ran, logged := parse(c.T, text), parse(c.T, again)
	if len(logged.Plan.Bots) != len(ran.Plan.Bots) || logged.SaltHash != ran.SaltHash {
		c.Fatalf("got %s", again)
	}
	for _, bot := range ran.Plan.Bots {
		got, _ := logged.Tables[0].Row(bot.Name)
		want, ranked := ran.Tables[0].Row(bot.Name)
		got.Rank = want.Rank // The other rows differ.
		droppedRight := !ranked && got.TotalTurns == c.byHand(bot.Name, logged.Tables[0].Games)
		if !droppedRight && !reflect.DeepEqual(got, want) {
			c.Errorf("the log gives %+v, want %+v", got, want)
		}
	}
}

// checkAccount follows checkFigures, which has found the salt.
func (c *crossing) checkAccount() {
	words := slices.Concat(strings.Fields("replay --games 12 --format json"), c.game, c.others)
	if c.has["log"] { // It needs no bot, and no rules.
		words = strings.Fields("replay --games 12 --format json --log games.jsonl")
		words = append(words, map[bool]string{false: "mine", true: "ada"}[c.has["bots"]])
	}
	if !c.has["bot"] || !c.has["bots"] {
		words = append(words, "limited:slots=2")
	}
	if c.rules.Salt != "" {
		words = append(words, "--salt", c.rules.Salt)
	}
	if c.rules.Dealer != "" {
		words = append(words, "--dealer", string(c.rules.Dealer))
	}
	text, refusal := c.memarena(words)
	var got struct {
		Account []struct {
			Strategy string
			Turns    float64
			Score    float64
		}
	}
	if err := json.Unmarshal([]byte(text), &got); err != nil || len(got.Account) == 0 {
		c.Fatalf("%q: %s%s", words, text, refusal)
	}
	for _, e := range got.Account {
		if want := float64(c.byHand(e.Strategy, 12)) / 12; cmp.Or(e.Score, e.Turns) != want {
			c.Errorf("the account gives %s %v turns, want %v", e.Strategy, e.Turns, want)
		}
	}
}

func (c *crossing) byHand(name string, games int64) (total int64) {
	play := tryAllInGo
	if roster, err := strategies.Builtin().Expand(name); err == nil {
		strategy, _ := strategies.Builtin().New(roster[0])
		play = strategy.Play
	}
	referee, err := game.NewReferee(c.rules)
	for seed := 0; seed < int(games) && err == nil; seed++ {
		var turns int64
		if err = referee.Deal(seed); err == nil {
			turns, err = referee.Play(c.Context(), play)
		}
		total += turns
	}
	if err != nil {
		c.Fatal(err)
	}
	return total
}

func (c *crossing) perGameTotals() map[string]int64 {
	totals := map[string]int64{}
	paths, _ := filepath.Glob(filepath.Join(c.dir, "games-*.csv"))
	for _, path := range paths {
		rows, err := csv.NewReader(strings.NewReader(read(c, path))).ReadAll()
		if err != nil {
			c.Fatal(err)
		}
		for _, row := range rows[1:] {
			turns, _ := strconv.ParseInt(row[3], 10, 64)
			totals[row[2]] += turns
		}
	}
	return totals
}
