package config

import (
	"cmp"
	"math"
	"slices"

	"example.com/memarena/arena"
	"example.com/memarena/shuffle"
	"example.com/memarena/strategies/game"
	"example.com/memarena/strategies/parse"
)

// settings declares them all. They are read in this order, so each may look at those above it.
func settings() []setting {
	return []setting{
		{
			name: "strategies", group: groupRoster, shape: textList, example: `["limited:slots=1,2", "blocks", "random"]`,
			help:  "the strategies that play beside any bots; limited:slots=1,2 enters two (default: a standard set)",
			parse: parseStrategies,
		},
		{
			name: "against", group: groupComparing, shape: text, example: `"old.json"`,
			help:  "play the same deals as the run that --save wrote to `FILE`, and compare with it",
			parse: parseAgainst,
		},
		{
			name: "pairs", group: groupGames, shape: list, example: "[8, 26]",
			help: "board sizes, a table for each: `N`, N,N,... or N..N (default 26)",
			parse: func(s *Settings, v value) (err error) {
				s.pairs, err = parseNumbers(v, "board sizes", shuffle.MaxPairs)
				return err
			},
			rule: func(r game.Rules) []string { return unless(0, r.Pairs) },
		},
		{
			name: "memory", group: groupGames, shape: list, example: "[2, 4]",
			help: "players may remember only `K` symbols between turns; each K in a list gets its own table",
			parse: func(s *Settings, v value) (err error) {
				s.memory, err = parseNumbers(v, "bounds", shuffle.MaxPairs)
				return err
			},
			rule: func(r game.Rules) []string { return unless(0, r.Memory) },
		},
		{
			name: "games", group: groupGames, example: "10_000",
			help:     "play seeds 0 to `N`-1 (default 10000; at most 300 if a bot plays; fewer on big boards)",
			parse:    parseGames,
			recorded: func(arena.Plan, arena.TablePlan) []string { return nil }, // as seeds
		},
		{
			name: "seeds", group: groupGames, shape: list, example: `"0..99,4200"`,
			help:     "play these `SEEDS` instead: 42, 0..9999,42000 or all",
			parse:    parseSeeds,
			recorded: func(_ arena.Plan, t arena.TablePlan) []string { return unless("", t.Seeds.String()) },
		},
		{
			name: "dealer", group: groupGames, example: `"uniform"`,
			help: "`DEALER`: " + oneOf(dealerNames()) + " (default lcg; uniform in a run with --bots)",
			parse: func(s *Settings, v value) error {
				dealer, err := parse.Choice(v.name, v.text, dealerNames()...)
				s.Plan.Dealer = game.Dealer(dealer)
				return err
			},
			rule: func(r game.Rules) []string { return unless(game.Custom, r.Dealer) },
		},
		{
			name: "decks", group: groupGames, shape: text, example: `"decks.csv"`,
			help:  "deal your own decks, one to a line of `FILE`",
			parse: parseDecks,
			rule: func(r game.Rules) []string {
				if r.Decks == nil {
					return nil
				}
				return []string{r.Decks.File}
			},
		},
		{
			name: "known", group: groupGames, example: "2",
			help: "show `K` cards before play (only with lcg, uniform or decks)",
			parse: func(s *Settings, v value) (err error) {
				s.Plan.Known, err = parse.Int(v.name, v.text, 0, slices.Min(s.pairs))
				return err
			},
			rule: func(r game.Rules) []string { return unless(0, r.Known) },
		},
		{
			name: "salt", group: groupGames, shape: text, example: `"a secret"`,
			help:  "a secret `TEXT` that changes the deals (not with lcg; with --bots, random by default)",
			parse: parseSalt,
			rule:  func(r game.Rules) []string { return unless("", r.Salt) },
		},
		{
			name: "max-turns", group: groupGames, example: "100_000",
			help: "a game of over `N` turns is a fault (default 100*pairs^2, at least 10000)",
			parse: func(s *Settings, v value) (err error) {
				s.table.MaxTurns, err = parse.Int[int64](v.name, v.text, 1, math.MaxInt64)
				return err
			},
			rule: func(r game.Rules) []string {
				usual, err := game.Rules{Pairs: r.Pairs}.Resolve()
				if err != nil || r.MaxTurns == 0 {
					return nil
				}
				return unless(usual.MaxTurns, r.MaxTurns)
			},
		},
		{
			name: "budget", group: groupGames, example: "100",
			help: "stop a game after `TURNS`, and score that plus the pairs left; an illegal flip only ends the turn",
			parse: func(s *Settings, v value) (err error) {
				s.Plan.Budget, err = parse.Int[int64](v.name, v.text, 1, game.MaxBudget)
				return err
			},
			rule: func(r game.Rules) []string { return unless(0, r.Budget) },
		},
		{
			name: "fail-if-worse", group: groupComparing, shape: onOff, example: "true",
			help: "with --against, exit 1 if an entrant is clearly worse than it was in that file",
			parse: func(s *Settings, v value) (err error) {
				s.FailIfWorse, err = parseOnOff(v)
				return err
			},
		},
		{
			name: "until", group: groupComparing, example: `"best"`,
			help:     "stop early at a `GOAL`: decided (every two rows are told apart) or best (the winner is clear)",
			parse:    parseUntil,
			recorded: func(p arena.Plan, _ arena.TablePlan) []string { return unless("", p.Until) },
		},
		{
			name: "baseline", group: groupComparing, shape: text, example: `"random"`,
			help: "compare every row with `ENTRANT` (default: a lone @saved row, else alex, else the top row)",
			parse: func(s *Settings, v value) error {
				s.Plan.Baseline = v.text
				return nil
			},
			recorded: recordedBaseline,
		},
		{
			name: "confidence", group: groupComparing, example: "0.99",
			help:     "the confidence `LEVEL` of intervals and verdicts (default 0.95)",
			parse:    parseConfidence,
			recorded: func(p arena.Plan, _ arena.TablePlan) []string { return unless(0, p.Confidence) },
		},
		{
			name: "bots", group: groupBots, shape: textList, example: `["class/*"]`,
			help:     "build each folder, zip or source that matches `PATTERN`, and play it in the sandbox",
			parse:    parseBotFolders,
			recorded: recordedBotFolders,
		},
		{
			name: "sandbox", group: groupBots, shape: onOff, example: "true",
			help: "run bots in the sandbox (default: only those of --bots)",
			parse: func(s *Settings, v value) error {
				on, err := parseOnOff(v)
				s.Sandbox = &on
				return err
			},
			recorded: recordedSandbox,
		},
		{
			name: "timeout", group: groupBots, example: `"10s"`,
			help:     "a bot's `TIME` for one game (default 10ms a pair, at least 10s)",
			parse:    parseTimeout,
			recorded: recordedTimeout,
		},
		{
			name: "log", group: groupBots, shape: text, example: `"games.jsonl"`,
			help:     "record every game of a bot in `FILE`, and reuse the games that are there already",
			parse:    func(s *Settings, v value) error { return parsePath(&s.Plan.Log, v) },
			recorded: func(p arena.Plan, _ arena.TablePlan) []string { return unless("", p.Log) },
		},
		{
			name: "output", short: "o", group: groupOutput, shape: text, example: `"report.html"`,
			help: "write to `FILE`, not stdout",
			parse: func(s *Settings, v value) error {
				if v.text != "-" {
					s.Output = v.text
				}
				return nil
			},
		},
		{
			name: "format", group: groupOutput, example: `"csv"`,
			help:  "`FORMAT`: " + oneOf(formats()) + " (default: by the output's extension)",
			parse: parseFormat,
		},
		{
			name: "plot", group: groupOutput, shape: text, example: `"differences"`,
			help: "the `NAME` of the plot to draw in svg, pdf or png (default: the one that suits the run)",
			parse: func(s *Settings, v value) error {
				s.Plot = v.text
				return nil
			},
		},
		{
			name: "per-game", group: groupOutput, shape: text, example: `"games.csv"`,
			help: "also write every game's turns to the CSV `FILE`, or with - to stdout",
			parse: func(s *Settings, v value) error {
				s.PerGame = v.text
				if v.text == "-" {
					s.PerGame, s.Output = "/dev/stdout", cmp.Or(s.Output, "/dev/stderr")
				}
				return nil
			},
		},
		{
			name: "save", group: groupLongRuns, shape: text, example: `"checkpoint.json"`,
			help:  "keep a checkpoint in `FILE`; the same command resumes it",
			parse: func(s *Settings, v value) error { return parsePath(&s.Save, v) },
		},
		{
			name: "recheck", group: groupLongRuns, shape: onOff, example: "false",
			help: "refuse to resume, merge or log if an entrant's program has changed (default true)",
			parse: func(s *Settings, v value) error {
				on, err := parseOnOff(v)
				s.Runner.NoRecheck = !on
				return err
			},
		},
		{
			name: "shard", group: groupLongRuns, example: `"1/4"`,
			help:  "split the seeds into N parts and play only the K-th, given as `K/N`",
			parse: parseShard,
		},
		{
			name: "workers", group: groupLongRuns, example: "8",
			help: "at most `N` games at once (default: every core)",
			parse: func(s *Settings, v value) (err error) {
				s.Runner.Workers, err = parse.Int(v.name, v.text, 1, arena.MaxWorkers)
				return err
			},
		},
	}
}
