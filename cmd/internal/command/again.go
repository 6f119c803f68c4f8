package command

import (
	"slices"
	"strconv"
	"strings"

	"example.com/memarena/arena"
	"example.com/memarena/arena/display"
	"example.com/memarena/arena/replay"
	"example.com/memarena/cmd/internal/gamelog"
	"example.com/memarena/cmd/internal/shell"
	"example.com/memarena/config"
	"example.com/memarena/strategies/game"
)

// A program is the words that start memarena, in the commands that play a game or a run again.
type program []string

// saltPlaceholder stands for a secret salt in commands, since reports get published.
var saltPlaceholder = " --salt " + shell.Variable("MEMARENA_SALT")

func hasSecretSalt(result *arena.Result) bool {
	return result.SaltHash != "" && result.Plan.DrawnSalt == ""
}

// settings is that of report.Options. A plan that a Go program made may have none, and nor has that of a log.
func (p program) settings(result *arena.Result) (file, command string) {
	text, err := config.Encode(result.Plan)
	onlyLogged := func(bot arena.Bot) bool { return !bot.Entry && len(bot.Command) == 0 }
	if err != nil || slices.ContainsFunc(result.Plan.Bots, onlyLogged) {
		return "", ""
	}
	command = shell.Command(slices.Concat(p, []string{"run", "--isolated", "--config", "run.toml"})...)
	if hasSecretSalt(result) {
		command += saltPlaceholder
	}
	return display.Lines(strings.TrimSpace(string(text))), command
}

// replay is that of report.Options. The game is the first entrant's, so without it there is no command.
func (p program) replay(result *arena.Result, table int, entrants []string, seed int) string {
	if isGone(result.Plan, entrants[0]) {
		return ""
	}
	return p.replayerOf(result, table).command(living(result.Plan, entrants), seed)
}

// account is that of report.Options.
func (p program) account(result *arena.Result, table int, entrants []string) string {
	r := p.replayerOf(result, table)
	// The account of a log is of its first games, which may be those of another run.
	games := result.Tables[table].Games
	areFirst := result.Tables[table].Seeds.String() == "0.."+strconv.FormatInt(games-1, 10)
	if r.rules.Pairs > replay.MaxAccountPairs || r.log != "" && !areFirst {
		return ""
	}
	return r.commandFor(living(result.Plan, entrants), "--games", strconv.FormatInt(games, 10))
}

func (p program) replayerOf(result *arena.Result, table int) replayer {
	plan := result.Plan
	return replayer{p, plan.Rules(plan.Tables[table]), plan.Bots, plan.Log, hasSecretSalt(result)}
}

// isGone reports whether an entrant is known only from a saved run. Its code may
// have changed since, unless it is built in.
func isGone(plan arena.Plan, name string) bool {
	isBot := slices.ContainsFunc(plan.Bots, func(bot arena.Bot) bool { return bot.Name == name })
	return plan.IsSavedSelf(name) || plan.Carries(name) && (isBot || plan.Fingerprints[name] != nil)
}

func living(plan arena.Plan, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return isGone(plan, name) })
}

// replayGame returns the command that plays one game of an entrant, which may be one of the bots.
func (p program) replayGame(name string, bots []arena.Bot, rules game.Rules, seed int) string {
	return replayer{p, rules, bots, "", rules.Salt != ""}.command([]string{name}, seed)
}

// A replayer writes the commands that play games of one table again.
type replayer struct {
	program    []string
	rules      game.Rules
	bots       []arena.Bot
	log        string // has the games of the bots, unless it is empty
	secretSalt bool
}

// command plays two entrants side by side where it can, and else only the first.
func (r replayer) command(names []string, seed int) string {
	if len(names) > 1 && r.rules.Facts().Adaptive { // Such a dealer has no one deal.
		names = names[:1]
	}
	return r.commandFor(names, "--seed", strconv.Itoa(seed))
}

// commandFor takes the flag that chooses the seeds.
func (r replayer) commandFor(names []string, flag, value string) string {
	if len(names) == 0 {
		return ""
	}
	if r.log != "" && slices.ContainsFunc(names, r.isBot) {
		return r.fromLog(names, flag, value)
	}
	who := r.contestant(names[0])
	if len(names) > 1 {
		who = who.beside(r.contestant(names[1]))
	}
	where := []string{"--pairs", strconv.Itoa(r.rules.Pairs), flag, value}
	words := slices.Concat(r.program, []string{"replay"}, who.words, who.botFlags, where, config.RuleFlags(r.rules))
	if r.rules.Salt != "" && !r.secretSalt {
		words = append(words, "--salt", r.rules.Salt)
	}
	command := shell.Command(append(words, "--isolated")...)
	if r.secretSalt {
		command += saltPlaceholder
	}
	return command
}

func (r replayer) isBot(name string) bool {
	return slices.ContainsFunc(r.bots, func(bot arena.Bot) bool { return bot.Name == name })
}

// fromLog leaves out the rules that every log holds. Only a strategy that plays anew needs the salt.
func (r replayer) fromLog(names []string, flag, value string) string {
	words := slices.Concat(r.program, []string{"replay"})
	for _, name := range names {
		if strings.HasPrefix(name, "-") { // A spec may have spaces round it, and a flag may not.
			name = " " + name
		}
		words = append(words, name)
	}
	words = append(words, "--log", r.log, "--pairs", strconv.Itoa(r.rules.Pairs), flag, value)
	needed := game.Rules{Memory: r.rules.Memory, Budget: r.rules.Budget}
	if decks := r.rules.Decks; decks != nil && decks.File != r.log { // They have the words of the cards.
		needed.Decks = decks
	}
	words = append(words, config.RuleFlags(needed)...)
	command := shell.Command(append(words, "--isolated")...)
	needsSalt := func(name string) bool { return !r.isBot(name) && gamelog.NeedsSalt(name) }
	if r.secretSalt && slices.ContainsFunc(names, needsSalt) {
		command += saltPlaceholder
	}
	return command
}

// A contestant is how a command line enters an entrant.
type contestant struct {
	words    []string
	isBot    bool
	botFlags []string // which hold for every bot of the command
}

func (r replayer) contestant(name string) contestant {
	i := slices.IndexFunc(r.bots, func(bot arena.Bot) bool { return bot.Name == name })
	if i < 0 {
		return contestant{words: []string{name}}
	}
	bot, c := r.bots[i], contestant{isBot: true}
	if bot.Entry {
		c.words = []string{"--bots", config.Pattern(bot.Dir)}
	} else { // A name in a flag ends at its first "=", and has no say in the game.
		c.words = []string{"--bot", strings.ReplaceAll(name, "=", "_") + "=" + shell.Words(bot.Command...)}
	}
	if !bot.Entry && bot.Dir != "" {
		c.botFlags = append(c.botFlags, "--bot-dir", bot.Dir)
	}
	if bot.Timeout != 0 {
		c.botFlags = append(c.botFlags, "--timeout", bot.Timeout.String())
	}
	if bot.Sandbox != bot.Entry { // Only entries are confined by default.
		c.botFlags = append(c.botFlags, "--sandbox="+strconv.FormatBool(bot.Sandbox))
	}
	return c
}

// beside adds another entrant, unless one command cannot run both as they ran.
func (c contestant) beside(other contestant) contestant {
	if c.isBot && other.isBot && !slices.Equal(c.botFlags, other.botFlags) {
		return c
	}
	c.words = slices.Concat(c.words, other.words)
	if other.isBot {
		c.botFlags = other.botFlags
	}
	return c
}
